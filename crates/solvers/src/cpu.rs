//! Gives a search, and the game's code that is inlined into it, the instructions of the CPU at hand.
//!
//! A plain build must assume a CPU that cannot even count bits. Hot functions are therefore compiled twice.

#![allow(unsafe_code)]

/// Calls `work`, which must be an `#[inline(always)]` closure, compiled for AVX2 and BMI2 if the CPU has them.
#[inline(always)]
pub fn tuned<T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn portable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline(never)]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        static IS_MODERN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
        });
        if *IS_MODERN {
            // SAFETY: the CPU has every feature that `modern` enables.
            return unsafe { modern(work) };
        }
    }
    portable(work)
}
