//! Run-time dispatch on CPU features.
//!
//! A default x86-64 build cannot even assume `popcnt`. Hot code, and above all the code that calls
//! the game, is therefore compiled twice, and the version is chosen at run time.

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

/// A token that proves that the CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// Like [`with_cpu_features`], for a step that uses intrinsics where it may.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline]
pub fn with_avx2<T, F: FnOnce(Option<Avx2>) -> T>(step: F) -> T {
    match_target! {
        "x86_64+avx2" => step(Some(Avx2(()))),
        _ => step(None),
    }
}

/// Calls `step` in a stack frame of its own.
#[inline(never)]
pub fn out_of_line<T>(step: impl FnOnce() -> T) -> T {
    step()
}
