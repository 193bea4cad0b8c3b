//! The operations that SIMD speeds up, and their definitions in plain Rust.

use crate::board::scanner::WORD;

/// Readings are processed in *groups* of this many.
pub const LANES: usize = 64;
/// The units of the hidden layer.
pub const UNITS: usize = 128;

/// A number for each reading of a group.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes(pub [u16; LANES]);

/// A number for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Row<T = i16>(pub [T; UNITS]);

/// All arithmetic wraps, unless it is said to saturate.
pub trait Simd: Copy {
    /// A bit for each cell that differs.
    fn differences(self, old: &[u8; WORD], new: &[u8; WORD]) -> u64;

    /// `sums += lanes * factor` for each term, lane-wise.
    fn add_products<'a>(self, sums: &mut Lanes, terms: impl Iterator<Item = (&'a Lanes, u16)>);

    /// `sums += new - old` for each pair of rows. Returns `Σ output * max(0, sums + gain * h / 2^16)`,
    /// where the inner sum saturates.
    fn activate<'a>(
        self,
        sums: &mut Row,
        swaps: impl Iterator<Item = (&'a Row, &'a Row)>,
        gain_and_h: (&Row, i16),
        output: &Row,
    ) -> i32;
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn differences(self, old: &[u8; WORD], new: &[u8; WORD]) -> u64 {
        let differs: [u8; WORD] = std::array::from_fn(|cell| u8::from(old[cell] != new[cell]));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080)) >> 56;
        let bytes = differs.as_chunks().0.iter().rev();
        bytes.fold(0, |bits, &eight| bits << 8 | gather(eight))
    }

    #[inline(always)]
    fn add_products<'a>(self, sums: &mut Lanes, terms: impl Iterator<Item = (&'a Lanes, u16)>) {
        for (lanes, factor) in terms {
            for (sum, lane) in sums.0.iter_mut().zip(lanes.0) {
                *sum = sum.wrapping_add(lane.wrapping_mul(factor));
            }
        }
    }

    // Inlined into its caller, the arrays would be taken apart into scalars.
    #[inline(never)]
    fn activate<'a>(
        self,
        sums: &mut Row,
        swaps: impl Iterator<Item = (&'a Row, &'a Row)>,
        (gain, h): (&Row, i16),
        output: &Row,
    ) -> i32 {
        for (old, new) in swaps {
            for ((sum, old), new) in sums.0.iter_mut().zip(&old.0).zip(&new.0) {
                *sum = sum.wrapping_add(new.wrapping_sub(*old));
            }
        }
        let units = sums.0.iter().zip(&gain.0).zip(&output.0);
        units.fold(0, |total, ((sum, &gain), &output)| {
            let input = sum.saturating_add(((i32::from(gain) * i32::from(h)) >> 16) as i16);
            total.wrapping_add(i32::from(input.max(0)) * i32::from(output))
        })
    }
}

/// Evaluates `$work` with `$simd` bound to the best [`Simd`] of this CPU.
macro_rules! with_simd {
    (|$simd:ident| $work:expr) => {
        game_support::cpu::with_avx2(
            #[inline(always)]
            |avx2| match avx2 {
                #[cfg(target_arch = "x86_64")]
                Some($simd) => $work,
                _ => {
                    let $simd = $crate::network::simd::Portable;
                    $work
                }
            },
        )
    };
}
pub(crate) use with_simd;
