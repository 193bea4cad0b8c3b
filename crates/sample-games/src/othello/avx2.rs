//! Move generation and flips in AVX2, with one of the four line directions in each lane.
//!
//! Compilers do not reliably find this code by themselves.

#![allow(unsafe_code)]

#[allow(clippy::wildcard_imports, reason = "intrinsics carry their own prefix")]
use std::arch::x86_64::*;

use super::cpu::Cpu;
use super::lines::{CROSSABLE, RAYS, STEPS};

/// `None` on a CPU without AVX2.
#[inline(always)]
pub fn placements(own: u64, opponent: u64) -> Option<u64> {
    if !is_x86_feature_detected!("avx2") {
        return None;
    }
    // SAFETY: the CPU has AVX2.
    Some(unsafe { vector_placements(own, opponent) })
}

/// `None` on a CPU without AVX2.
#[inline(always)]
pub fn flips(cell: u8, own: u64, opponent: u64) -> Option<u64> {
    if !is_x86_feature_detected!("avx2") {
        return None;
    }
    // SAFETY: the CPU has AVX2.
    Some(unsafe { vector_flips(cell, own, opponent) })
}

/// A token that proves that the CPU has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }
}

impl Cpu for Avx2 {
    #[inline(always)]
    fn placements(self, own: u64, opponent: u64) -> u64 {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { vector_placements(own, opponent) }
    }

    #[inline(always)]
    fn flips(self, cell: u8, own: u64, opponent: u64) -> u64 {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { vector_flips(cell, own, opponent) }
    }

    #[inline(always)]
    fn call(self, step: impl FnOnce() -> i32) -> i32 {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn call(step: impl FnOnce() -> i32) -> i32 {
            step()
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { call(step) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn vector_placements(own: u64, opponent: u64) -> u64 {
    let one = lanes(STEPS);
    let two = _mm256_add_epi64(one, one);
    let from = _mm256_set1_epi64x(own as i64);
    let discs = _mm256_and_si256(_mm256_set1_epi64x(opponent as i64), lanes(CROSSABLE));
    macro_rules! beyond_runs {
        ($shift:ident) => {{
            let pairs = _mm256_and_si256(discs, $shift(discs, one));
            let extend =
                |run, over, step| _mm256_or_si256(run, _mm256_and_si256(over, $shift(run, step)));
            let run = _mm256_and_si256(discs, $shift(from, one));
            $shift(
                extend(extend(extend(run, discs, one), pairs, two), pairs, two),
                one,
            )
        }};
    }
    let cells = _mm256_or_si256(
        beyond_runs!(_mm256_sllv_epi64),
        beyond_runs!(_mm256_srlv_epi64),
    );
    union(cells) & !(own | opponent)
}

#[inline]
#[target_feature(enable = "avx2")]
fn vector_flips(cell: u8, own: u64, opponent: u64) -> u64 {
    let [up, down] = &RAYS[usize::from(cell)];
    let [up, down] = [lanes(*up), lanes(*down)];
    let own = _mm256_set1_epi64x(own as i64);
    let opponent = _mm256_set1_epi64x(opponent as i64);

    // A ray's `ends` are its cells without an opponent disc. Towards higher bits, `ends - 1`
    // borrows up to the first end.
    let ends = _mm256_andnot_si256(opponent, up);
    let borrowed = _mm256_sub_epi64(ends, _mm256_set1_epi64x(1));
    let own_end = _mm256_andnot_si256(borrowed, _mm256_and_si256(up, own));
    let is_open = _mm256_cmpeq_epi64(own_end, _mm256_setzero_si256());
    let above = _mm256_andnot_si256(
        is_open,
        _mm256_and_si256(borrowed, _mm256_and_si256(up, opponent)),
    );

    // Towards lower bits, the ends are smeared over the rest of the ray. The first end is the
    // highest bit, so it is the mover's if `own & ends > !own & ends`.
    let ends = _mm256_andnot_si256(opponent, down);
    let smear = |cells, times: u64| {
        _mm256_or_si256(
            cells,
            _mm256_srlv_epi64(cells, lanes([times, 7 * times, 8 * times, 9 * times])),
        )
    };
    let run = _mm256_andnot_si256(smear(smear(smear(ends, 1), 2), 4), down);
    let is_closed = _mm256_cmpgt_epi64(_mm256_and_si256(own, ends), _mm256_andnot_si256(own, ends));
    union(_mm256_or_si256(above, _mm256_and_si256(run, is_closed)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn union(sets: __m256i) -> u64 {
    let pair = _mm_or_si128(
        _mm256_castsi256_si128(sets),
        _mm256_extracti128_si256::<1>(sets),
    );
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}
