//! Big arrays of atomics, straight from the operating system.
//!
//! Their pages cost nothing until touched, a refusal is an error instead of an
//! abort, and huge pages spare a table probe its address-translation misses.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::MmapMut;
use thiserror::Error;

/// A table or tree of the size asked for cannot be allocated.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("cannot allocate {} MiB of memory", bytes.div_ceil(1 << 20))]
#[non_exhaustive]
pub struct MemoryError {
    /// The size asked for.
    pub bytes: usize,
}

/// A type that may live in a [`Zeroed`] array.
///
/// # Safety
/// It must consist of atomic integers alone, so that any bytes are a valid value.
pub unsafe trait Zeroable: Sync {}

// SAFETY: zero is a valid integer, and an atomic has the layout of its integer.
unsafe impl Zeroable for AtomicU64 {}
// SAFETY: as above.
unsafe impl Zeroable for AtomicU32 {}
// SAFETY: an array is its items and nothing else.
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// An array that starts as zeros, aligned to a page. Clones share their items.
pub struct Zeroed<T> {
    start: *const T,
    len: usize,
    map: Option<Arc<MmapMut>>,
    items: PhantomData<T>,
}

// SAFETY: the array keeps its mapping alive, and gives out only shared references to `Sync` items.
unsafe impl<T: Zeroable> Send for Zeroed<T> {}
// SAFETY: as above.
unsafe impl<T: Zeroable> Sync for Zeroed<T> {}

impl<T: Zeroable> Zeroed<T> {
    pub const EMPTY: Self = Self {
        start: std::ptr::dangling(),
        len: 0,
        map: None,
        items: PhantomData,
    };

    pub fn new(len: usize) -> Result<Self, MemoryError> {
        if len == 0 {
            return Ok(Self::EMPTY);
        }
        let bytes = len.saturating_mul(size_of::<T>());
        let mut map = MmapMut::map_anon(bytes).map_err(|_| MemoryError { bytes })?;
        // Only advice: without huge pages the array works all the same.
        #[cfg(target_os = "linux")]
        let _ = (bytes >= 2 << 20).then(|| map.advise(memmap2::Advice::HugePage));
        Ok(Self {
            start: map.as_mut_ptr().cast_const().cast(),
            len,
            map: Some(Arc::new(map)),
            items: PhantomData,
        })
    }

    /// Keeps the first `len` items, and returns the memory of the rest as items of another type.
    pub fn split_off<U: Zeroable>(&mut self, len: usize) -> Zeroed<U> {
        const { assert!(align_of::<U>() == align_of::<T>()) };
        let rest = &self[len..];
        let tail = Zeroed {
            start: rest.as_ptr().cast(),
            len: size_of_val(rest) / size_of::<U>(),
            map: self.map.clone(),
            items: PhantomData,
        };
        self.len = len;
        tail
    }
}

impl<T> Clone for Zeroed<T> {
    fn clone(&self) -> Self {
        Self {
            map: self.map.clone(),
            ..*self
        }
    }
}

impl<T: Zeroable> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned, and points at `len` items that are valid whatever their bytes and
        // stay mapped as long as `self` lives.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

/// Starts to fetch `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch of any address has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
