//! The operations of [`Simd`] in AVX2. Auto-vectorisation does not find these instructions.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_cmpeq_epi8, _mm256_movemask_epi8, _mm256_mullo_epi16,
    _mm256_set1_epi16,
};
use std::mem::transmute;

use game_support::cpu::Avx2;

use crate::indices::{LANES, Lanes, Simd};

impl Simd for Avx2 {
    #[inline(always)]
    fn differences(self, old: &[u8; LANES], new: &[u8; LANES]) -> u64 {
        // SAFETY: `self` proves AVX2, and any 64 bytes are two vectors.
        unsafe {
            let old: [__m256i; 2] = transmute(*old);
            let new: [__m256i; 2] = transmute(*new);
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(old[0], new[0])) as u32;
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(old[1], new[1])) as u32;
            !(u64::from(high) << 32 | u64::from(low))
        }
    }

    #[inline(always)]
    fn add_products<'a>(self, sums: &mut Lanes, terms: impl Iterator<Item = (&'a Lanes, u16)>) {
        // SAFETY: `self` proves AVX2, and any 128 bytes are both 64 numbers and four vectors.
        unsafe {
            let mut vectors: [__m256i; 4] = transmute(sums.0);
            for (lanes, factor) in terms {
                let lanes: [__m256i; 4] = transmute(lanes.0);
                let factor = _mm256_set1_epi16(factor as i16);
                for (sum, lanes) in vectors.iter_mut().zip(lanes) {
                    *sum = _mm256_add_epi16(*sum, _mm256_mullo_epi16(lanes, factor));
                }
            }
            sums.0 = transmute::<[__m256i; 4], [u16; LANES]>(vectors);
        }
    }
}
