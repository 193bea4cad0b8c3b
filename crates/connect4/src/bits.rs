//! Sets of cells: one in an integer, or several side by side in a vector register.
//!
//! Hot code is written once, over [`Lanes`] and without branches. It then runs
//! on vectors where the CPU has them and on plain integers elsewhere, with the same result.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use game_core::Key;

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

/// One or more integers of type `B`. A *mask* has all bits set in some lanes, and none in the others.
pub trait Lanes<B>:
    Copy
    + Ops<Self>
    + Ops<B>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const LEN: usize;

    fn splat(value: B) -> Self;
    /// The same small number in every lane.
    fn number(value: i32) -> Self;
    /// Reads the first [`Self::LEN`] items.
    fn load(items: &[B]) -> Self;
    /// Writes the first [`Self::LEN`] items.
    fn store(self, items: &mut [B]);

    /// The mask of the lanes that are zero.
    fn if_none(self) -> Self;
    fn counts(self) -> Self;
    /// Adds `factor` times each of `numbers`. Only the low 32 bits of the result are meaningful.
    fn plus_times(self, numbers: Self, factor: i32) -> Self;
    /// Shifts each lane left by its own amount; to nothing, if that is its width or more.
    fn shifted(self, amounts: Self) -> Self;
    fn without_first(self) -> Self;

    /// The mask of the lanes that are not zero.
    #[inline(always)]
    fn if_any(self) -> Self {
        !self.if_none()
    }

    /// Where `self`, a mask, is set: `then`. Elsewhere: `otherwise`.
    #[inline(always)]
    fn choose(self, then: Self, otherwise: Self) -> Self {
        (self & then) | (!self & otherwise)
    }

    /// `self` if `keep`, else nothing.
    #[inline(always)]
    fn when(self, keep: bool) -> Self {
        self & Self::number(-i32::from(keep))
    }
}

/// Work that can run on any kind of lanes.
pub trait Kernel<B> {
    type Output;

    /// Must be `#[inline(always)]`, like all that it calls, to be compiled for the lanes' instructions.
    fn run<L: Lanes<B>>(self) -> Self::Output;
}

/// A single set of cells.
pub trait Bits: Lanes<Self> + From<u64> + Ord + Hash + Debug + Send + Sync {
    const ZERO: Self;
    const ONE: Self;

    fn count(self) -> u32;
    /// The number of the lowest cell.
    fn first(self) -> usize;
    fn low_word(self) -> u64;
    fn key(self) -> Key;
    /// Runs `kernel` on the widest lanes that this CPU has.
    fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }
}

macro_rules! bits {
    ($($int:ty => $key:path, $dispatch:path;)*) => {$(
        impl Ops<Self> for $int {}

        impl Lanes<Self> for $int {
            const LEN: usize = 1;

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }
            #[inline(always)]
            fn number(value: i32) -> Self {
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
            fn if_none(self) -> Self {
                Self::from(self == 0).wrapping_neg()
            }
            #[inline(always)]
            fn counts(self) -> Self {
                self.count_ones().into()
            }
            #[inline(always)]
            fn plus_times(self, numbers: Self, factor: i32) -> Self {
                Self::number(self as i32 + numbers as i32 * factor)
            }
            #[inline(always)]
            fn shifted(self, amounts: Self) -> Self {
                self.unbounded_shl(amounts as u32)
            }
            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }

        impl Bits for $int {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }
            #[inline(always)]
            fn low_word(self) -> u64 {
                self as u64
            }
            #[inline(always)]
            fn key(self) -> Key {
                $key(self)
            }
            #[inline(always)]
            fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output {
                $dispatch(kernel)
            }
        }
    )*};
}

#[cfg(not(target_arch = "x86_64"))]
bits! {
    u64 => Key::exact, portable;
    u128 => Key::exact_wide, portable;
}

#[cfg(target_arch = "x86_64")]
bits! {
    u64 => Key::exact, crate::avx2::on_vectors;
    u128 => Key::exact_wide, crate::avx2::on_integers;
}

/// Runs `kernel` one lane at a time, on any CPU.
#[inline(never)]
pub fn portable<B: Bits, K: Kernel<B>>(kernel: K) -> K::Output {
    kernel.run::<B>()
}
