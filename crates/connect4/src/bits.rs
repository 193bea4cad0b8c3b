//! Bitboards: a set of cells in one integer, `u64` or `u128`.

use std::fmt::Debug;
use std::hash::Hash;

use game_core::Key;
use game_simd::{Kernel, Lanes, on_integers, on_vectors};

/// A single set of cells.
pub trait Bits: Lanes<Self> + From<u64> + Into<u128> + Ord + Hash + Debug + Send + Sync {
    const ZERO: Self;
    const ONE: Self;

    /// The low bits of `bits`.
    fn truncate(bits: u128) -> Self;
    fn count(self) -> u32;
    /// The index of the lowest set bit.
    fn lowest(self) -> usize;
    fn low_word(self) -> u64;
    fn key(self) -> Key;
    /// Runs `kernel` on the widest lanes that this CPU has.
    fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output;
}

macro_rules! bits {
    ($($int:ty => $key:path, $dispatch:path;)*) => {$(
        impl Bits for $int {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            fn truncate(bits: u128) -> Self {
                bits as Self
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn lowest(self) -> usize {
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
            // Inlined, this would compile the kernel again in each codegen unit that calls it.
            fn dispatch<K: Kernel<Self>>(kernel: K) -> K::Output {
                $dispatch(kernel)
            }
        }
    )*};
}

bits! {
    u64 => Key::exact, on_vectors;
    u128 => Key::exact_wide, on_integers;
}
