//! Four 64-bit lanes, for x86-64 CPUs on which AVX2 is detected at run time.

#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports, reason = "intrinsics carry their own prefix")]
use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use multiversion::multiversion;
use multiversion::target::match_target;

use crate::lanes::{Kernel, Lanes, Ops};

/// Runs `kernel` on vectors if the CPU allows.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn on_vectors<K: Kernel<u64>>(kernel: K) -> K::Output {
    match_target! {
        "x86_64+avx2" => kernel.run::<Vector>(),
        _ => crate::lanes::portable(kernel),
    }
}

/// Runs `kernel` one lane at a time, with the bit-counting instructions if the CPU allows.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn on_integers<B: Lanes<B>, K: Kernel<B>>(kernel: K) -> K::Output {
    match_target! {
        "x86_64+avx2" => kernel.run::<B>(),
        _ => crate::lanes::portable(kernel),
    }
}

/// Its methods need AVX2. It is private, and only named in the version of `on_vectors` that runs
/// once AVX2 has been detected.
#[derive(Clone, Copy)]
struct Vector(__m256i);

/// Wraps the result of intrinsics that touch no memory.
macro_rules! vector {
    ($intrinsics:expr) => {
        // SAFETY: the CPU has AVX2; see `Vector`.
        Vector(unsafe { $intrinsics })
    };
}

macro_rules! operators {
    ($($op:ident $method:ident $intrinsic:ident;)*) => {$(
        impl $op for Vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                vector!($intrinsic(self.0, other.0))
            }
        }

        impl $op<u64> for Vector {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: u64) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}

operators! {
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    BitXor bitxor _mm256_xor_si256;
    Add add _mm256_add_epi64;
    Sub sub _mm256_sub_epi64;
}

impl Ops<Self> for Vector {}
impl Ops<u64> for Vector {}

impl Not for Vector {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl Shl<usize> for Vector {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        vector!(_mm256_sll_epi64(self.0, _mm_cvtsi64_si128(bits as i64)))
    }
}

impl Shr<usize> for Vector {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        vector!(_mm256_srl_epi64(self.0, _mm_cvtsi64_si128(bits as i64)))
    }
}

impl Lanes<u64> for Vector {
    const LEN: usize = 4;

    #[inline(always)]
    fn splat(value: u64) -> Self {
        vector!(_mm256_set1_epi64x(value as i64))
    }

    #[inline(always)]
    fn splat_i32(value: i32) -> Self {
        Self::splat(value as u64)
    }

    #[inline(always)]
    fn load(items: &[u64]) -> Self {
        // SAFETY: the CPU has AVX2, and the slice is checked to be as long as a vector.
        Self(unsafe { _mm256_loadu_si256(items[..Self::LEN].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, items: &mut [u64]) {
        // SAFETY: the CPU has AVX2, and the slice is checked to be as long as a vector.
        unsafe { _mm256_storeu_si256(items[..Self::LEN].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn zero_mask(self) -> Self {
        vector!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))
    }

    /// Looks up each nibble's popcount with `pshufb`, then sums the bytes of each lane.
    #[inline(always)]
    fn popcount(self) -> Self {
        const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        const BITS_OF_0_TO_7: u64 = 0x0302_0201_0201_0100;
        const BITS_OF_8_TO_15: u64 = 0x0403_0302_0302_0201;
        let table = Self::load(&[
            BITS_OF_0_TO_7,
            BITS_OF_8_TO_15,
            BITS_OF_0_TO_7,
            BITS_OF_8_TO_15,
        ]);
        let low = self & NIBBLES;
        let high = (self >> 4) & NIBBLES;
        let bytes = vector!(_mm256_shuffle_epi8(table.0, low.0))
            + vector!(_mm256_shuffle_epi8(table.0, high.0));
        vector!(_mm256_sad_epu8(bytes.0, _mm256_setzero_si256()))
    }

    #[inline(always)]
    fn add_product(self, numbers: Self, factor: i32) -> Self {
        self + vector!(_mm256_mul_epu32(numbers.0, _mm256_set1_epi32(factor)))
    }

    #[inline(always)]
    fn shl_each(self, amounts: Self) -> Self {
        vector!(_mm256_sllv_epi64(self.0, amounts.0))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }
}
