//! A small portable SIMD abstraction: one bitboard in an integer, or several in a vector register.
//!
//! Hot code is written once, over [`Lanes`] and without branches. It then runs on vectors where
//! the CPU has them and on plain integers elsewhere, with the same result.
//!
//! A function gets the CPU features of a [`Kernel`] only if it is inlined into it. That is why
//! everything that a kernel calls, here and in other modules, is `#[inline(always)]`.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The lane-wise operators, with `Rhs` on the right.
pub trait Ops<Rhs>:
    Sized
    + BitAnd<Rhs, Output = Self>
    + BitOr<Rhs, Output = Self>
    + BitXor<Rhs, Output = Self>
    + Add<Rhs, Output = Self>
    + Sub<Rhs, Output = Self>
{
}

/// One or more integers of type `B`. Each lane of a *mask* has all its bits set, or none.
pub trait Lanes<B>:
    Copy
    + Ops<Self>
    + Ops<B>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const LEN: usize;

    /// The same value in every lane.
    fn splat(value: B) -> Self;
    /// The same small number in every lane.
    fn splat_i32(value: i32) -> Self;
    /// Reads the first [`Self::LEN`] items.
    fn load(items: &[B]) -> Self;
    /// Writes the first [`Self::LEN`] items.
    fn store(self, items: &mut [B]);

    /// The mask of the lanes that are zero.
    fn zero_mask(self) -> Self;
    /// The number of set bits in each lane.
    fn popcount(self) -> Self;
    /// Adds `factor` times each of `numbers`. Only the low 32 bits of the result are meaningful.
    fn add_product(self, numbers: Self, factor: i32) -> Self;
    /// Shifts each lane left by its own amount. A shift of the lane's width or more gives 0.
    fn shl_each(self, amounts: Self) -> Self;
    /// Clears the lowest set bit of each lane.
    fn without_lowest(self) -> Self;
    /// Lane-wise addition that wraps on overflow.
    fn wrapping_add(self, other: Self) -> Self;

    /// The mask of the lanes that are not zero.
    #[inline(always)]
    fn nonzero_mask(self) -> Self {
        !self.zero_mask()
    }

    /// Blends by the mask `self`: `then` where it is set, and `otherwise` elsewhere.
    #[inline(always)]
    fn select(self, then: Self, otherwise: Self) -> Self {
        (self & then) | (!self & otherwise)
    }

    /// `self` if `keep`, else 0.
    #[inline(always)]
    fn keep_if(self, keep: bool) -> Self {
        self & Self::splat_i32(-i32::from(keep))
    }
}

/// Work that can run on any kind of lanes.
pub trait Kernel<B> {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls.
    fn run<L: Lanes<B>>(self) -> Self::Output;
}

/// Runs `kernel` one lane at a time, on any CPU.
#[inline(never)]
#[allow(dead_code, reason = "a build for CPUs with AVX2 has no use for it")]
pub fn portable<B: Lanes<B>, K: Kernel<B>>(kernel: K) -> K::Output {
    kernel.run::<B>()
}

macro_rules! single_lane {
    ($($int:ty),*) => {$(
        impl Ops<Self> for $int {}

        impl Lanes<Self> for $int {
            const LEN: usize = 1;

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }
            #[inline(always)]
            fn splat_i32(value: i32) -> Self {
                value as Self
            }
            #[inline(always)]
            fn load(items: &[Self]) -> Self {
                items[0]
            }
            #[inline(always)]
            fn store(self, items: &mut [Self]) {
                items[0] = self;
            }
            #[inline(always)]
            fn zero_mask(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }
            #[inline(always)]
            fn popcount(self) -> Self {
                self.count_ones().into()
            }
            #[inline(always)]
            fn add_product(self, numbers: Self, factor: i32) -> Self {
                Self::splat_i32(self as i32 + numbers as i32 * factor)
            }
            #[inline(always)]
            fn shl_each(self, amounts: Self) -> Self {
                self.unbounded_shl(amounts as u32)
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                <$int>::wrapping_add(self, other)
            }
        }
    )*};
}

single_lane!(u64, u128);
