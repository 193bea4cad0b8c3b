//! Big arrays of atomics, straight from the operating system.
//!
//! A failed allocation is then an error instead of an abort, and huge pages save TLB misses on
//! table probes.

#![allow(unsafe_code)]

mod growth;

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

pub use game_support::memory::{HUGE_PAGE, can_allocate};
use game_support::memory::{Pages, has_room_for, zeroed};
use thiserror::Error;

pub use self::growth::{GrowthWatch, capacity_bytes, heap_bytes, reserve};

static GROWING: Mutex<()> = Mutex::new(());

/// A table or tree of the size asked for cannot be allocated.
///
/// ```
/// let solver = solvers::Exact::<tictactoe::TicTacToe>::new();
/// assert_eq!(solver.table_bytes(usize::MAX).unwrap_err().bytes, usize::MAX);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("cannot allocate {} MiB of memory", bytes.div_ceil(1 << 20))]
#[non_exhaustive]
pub struct MemoryError {
    /// The size asked for.
    pub bytes: usize,
}

/// A type that may live in a [`ZeroedArray`].
///
/// # Safety
/// It must consist of atomic integers alone, so that any bytes are a valid value.
pub unsafe trait Zeroable: Sync {}

// SAFETY: any bytes are a valid integer, and an atomic has the layout of its integer.
unsafe impl Zeroable for AtomicU64 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicU32 {}
// SAFETY: an array is its items and nothing else.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// Declares a [`Zeroable`] struct of `AtomicU32` fields.
macro_rules! atomic_struct {
    ($(#[$doc:meta])* pub struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: AtomicU32,)*
    }) => {
        $(#[$doc])*
        pub struct $name {
            $($(#[$field_doc])* $field: std::sync::atomic::AtomicU32,)*
        }

        #[allow(unsafe_code)]
        // SAFETY: every field is an atomic integer.
        unsafe impl $crate::machinery::memory::Zeroable for $name {}
    };
}
pub(crate) use atomic_struct;

/// An array that starts as zeros, aligned to a cache line. Clones share their items.
pub struct ZeroedArray<T> {
    start: *const T,
    len: usize,
    map: Option<Arc<Pages>>,
    items: PhantomData<T>,
}

// SAFETY: the array keeps its mapping alive, and gives out only shared references to `Sync` items.
unsafe impl<T: Zeroable> Send for ZeroedArray<T> {}
// SAFETY: as above.
unsafe impl<T: Zeroable> Sync for ZeroedArray<T> {}

impl<T: Zeroable> ZeroedArray<T> {
    pub const EMPTY: Self = Self {
        start: std::ptr::dangling(),
        len: 0,
        map: None,
        items: PhantomData,
    };

    /// As many items as fit in `bytes`.
    pub fn with_bytes(bytes: usize) -> Result<Self, MemoryError> {
        let len = bytes / size_of::<T>();
        if len == 0 {
            return Ok(Self::EMPTY);
        }
        let mut map = zeroed(bytes).ok_or(MemoryError { bytes })?;
        Ok(Self {
            start: map.as_mut_ptr().cast_const().cast(),
            len,
            map: Some(Arc::new(map)),
            items: PhantomData,
        })
    }

    /// Like [`Self::with_bytes`], for growth that a search can do without.
    pub fn if_room(bytes: usize) -> Option<Self> {
        if bytes <= HUGE_PAGE {
            return Self::with_bytes(bytes).ok();
        }
        // Searches that ask at the same time must not each be promised the same memory.
        let _turn = GROWING.lock();
        has_room_for(bytes).then(|| Self::with_bytes(bytes).ok())?
    }

    /// Keeps the first `len` items, and returns the memory of the rest as items of another type.
    pub fn split_off<U: Zeroable>(&mut self, len: usize) -> ZeroedArray<U> {
        const { assert!(align_of::<U>() == align_of::<T>()) };
        let rest = &self[len..];
        let tail = ZeroedArray {
            start: rest.as_ptr().cast(),
            len: size_of_val(rest) / size_of::<U>(),
            map: self.map.clone(),
            items: PhantomData,
        };
        self.len = len;
        tail
    }
}

impl<T> Clone for ZeroedArray<T> {
    fn clone(&self) -> Self {
        Self {
            map: self.map.clone(),
            ..*self
        }
    }
}

impl<T: Zeroable> Deref for ZeroedArray<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned, and points at `len` items that are valid whatever their
        // bytes and stay mapped as long as `self` lives.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// Starts to fetch `item` into the cache.
#[inline]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address has no visible effect.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
