//! Run-time dispatch on CPU features, for the code that calls the game.
//!
//! A default x86-64 build cannot even assume `popcnt`. The steps of a search that call the game are
//! therefore compiled twice, and the version is chosen at run time.

use multiversion::multiversion;
use multiversion::target::match_target;

/// Calls `step`, compiled for AVX2 and BMI2 if the CPU has them.
///
/// Only code that is inlined into `step` gains, so mark the closure `#[inline(always)]`. The step
/// is not inlined into its caller, which keeps a game's temporaries, however large, out of the
/// stack frames of a recursive search.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline]
pub fn with_cpu_features<T, F: FnOnce() -> T>(step: F) -> T {
    match_target! {
        "x86_64+avx2" => step(),
        _ => out_of_line(step),
    }
}

/// Calls `step` in a stack frame of its own.
#[inline(never)]
pub fn out_of_line<T>(step: impl FnOnce() -> T) -> T {
    step()
}
