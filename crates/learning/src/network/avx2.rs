//! The operations of [`Simd`] in AVX2. Auto-vectorisation does not find these instructions.

#![allow(unsafe_code)]

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_adds_epi16, _mm256_cmpeq_epi8,
    _mm256_madd_epi16, _mm256_max_epi16, _mm256_movemask_epi8, _mm256_mulhi_epi16,
    _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_setzero_si256, _mm256_sub_epi16,
};
use std::mem::transmute;

use game_support::cpu::Avx2;

use super::simd::{LANES, Lanes, Row, Simd, UNITS};
use crate::board::scanner::WORD;

impl Simd for Avx2 {
    #[inline(always)]
    fn differences(self, old: &[u8; WORD], new: &[u8; WORD]) -> u64 {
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

    #[inline(always)]
    fn activate<'a>(
        self,
        sums: &mut Row,
        swaps: impl Iterator<Item = (&'a Row, &'a Row)>,
        (gain, h): (&Row, i16),
        output: &Row,
    ) -> i32 {
        type Vectors = [__m256i; UNITS / 16];
        // SAFETY: `self` proves AVX2, and any 32 bytes are both a vector and numbers.
        unsafe {
            let mut vectors: Vectors = transmute(sums.0);
            for (old, new) in swaps {
                let old: Vectors = transmute(old.0);
                let new: Vectors = transmute(new.0);
                for at in 0..vectors.len() {
                    vectors[at] = _mm256_sub_epi16(_mm256_add_epi16(vectors[at], new[at]), old[at]);
                }
            }
            sums.0 = transmute::<Vectors, [i16; UNITS]>(vectors);

            let gain: Vectors = transmute(gain.0);
            let output: Vectors = transmute(output.0);
            let (h, zero) = (_mm256_set1_epi16(h), _mm256_setzero_si256());
            let mut totals = zero;
            for at in 0..vectors.len() {
                let input = _mm256_adds_epi16(vectors[at], _mm256_mulhi_epi16(gain[at], h));
                let products = _mm256_madd_epi16(_mm256_max_epi16(input, zero), output[at]);
                totals = _mm256_add_epi32(totals, products);
            }
            let totals: [i32; 8] = transmute(totals);
            totals.into_iter().fold(0, i32::wrapping_add)
        }
    }
}
