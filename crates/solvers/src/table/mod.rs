//! The transposition table: what searches have learnt about positions. This half owns its memory.

mod shelf;

use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use game_core::{Bounds, Key, Score};

use self::shelf::{AGES, Bucket, WAYS};
pub use self::shelf::{Record, Shelf, Slot};
use crate::budget::Budget;
use crate::memory::{MemoryError, Zeroed};

/// A table that grows starts this small, so that tiny games pay for no more.
const FIRST_BYTES: usize = 16 << 10;
const CORNER_BYTES: usize = 1 << 20;
const GROWTH: usize = 8;
pub const DEFAULT_BYTES: usize = 64 << 20;

pub struct Table {
    buckets: Zeroed<Bucket>,
    /// The keys' high halves, entry by entry, if the game's keys are wide. A miss never touches them.
    highs: Zeroed<[AtomicU64; WAYS]>,
    /// The size now, and the size that it may grow to.
    bytes: usize,
    most_bytes: usize,
    is_used: bool,
    holds_hashes: bool,
    is_shared: bool,
    /// If other solvers use the same entries, which corner is this one's.
    corner_offset: Option<usize>,
    age: u8,
    stores_this_age: u64,
    /// Corners turn over so fast that they age with every search.
    corner_age: u8,
}

impl Table {
    /// A table that allocates nothing yet, and grows with the work up to [`DEFAULT_BYTES`].
    pub const fn growing() -> Self {
        Self {
            buckets: Zeroed::EMPTY,
            highs: Zeroed::EMPTY,
            bytes: 0,
            most_bytes: DEFAULT_BYTES,
            is_used: false,
            holds_hashes: false,
            is_shared: false,
            corner_offset: None,
            age: 0,
            stores_this_age: 0,
            corner_age: 0,
        }
    }

    pub fn fixed(bytes: usize) -> Result<Self, MemoryError> {
        let mut table = Self {
            most_bytes: bytes,
            ..Self::growing()
        };
        table
            .allocate(bytes, false)
            .map_err(|_| MemoryError { bytes })?;
        // Touch every page now, rather than within some search's time limit.
        table.clear();
        Ok(table)
    }

    fn allocate(&mut self, bytes: usize, is_wide: bool) -> Result<(), MemoryError> {
        (self.buckets, self.highs) = (Zeroed::new(bytes / size_of::<Bucket>())?, Zeroed::EMPTY);
        self.bytes = bytes;
        if is_wide {
            self.widen();
        }
        Ok(())
    }

    /// Gives the last third of an empty table to the keys' high halves.
    fn widen(&mut self) {
        self.highs = self.buckets.split_off(self.buckets.len() / 3 * 2);
    }

    /// Gets ready for a search from a position with key `root`.
    pub fn begin(&mut self, root: Option<Key>, is_shared: bool) {
        self.is_shared = is_shared || self.corner_offset.is_some();
        let Some(root) = root else { return };
        if self.bytes == 0 {
            // A search is right without a table, so a refusal here only costs time.
            let _ = self.allocate(FIRST_BYTES.min(self.most_bytes), false);
        }
        let must_widen = root.is_wide() && self.highs.is_empty();
        if self.is_used && (must_widen || root.is_exact() == self.holds_hashes) {
            self.clear();
        }
        if must_widen {
            self.widen();
        }
        (self.is_used, self.holds_hashes) = (true, !root.is_exact());
    }

    /// Notes that a search made about `stores` stores. Entries age as the table turns over.
    pub fn end(&mut self, stores: u64) {
        self.corner_age = (self.corner_age + 1) % AGES;
        self.stores_this_age += stores;
        if self.stores_this_age >= (WAYS * self.buckets.len()) as u64 {
            (self.age, self.stores_this_age) = ((self.age + 1) % AGES, 0);
        }
    }

    /// A view of the same entries for the `nth` of several solvers. The table must have begun, and not grow.
    pub fn share(&self, nth: usize) -> Self {
        Self {
            buckets: self.buckets.clone(),
            highs: self.highs.clone(),
            corner_offset: Some(nth),
            ..*self
        }
    }

    pub fn clear(&mut self) {
        for word in self.buckets.iter().flatten().flatten() {
            word.store(0, Relaxed);
        }
    }

    /// The nodes that a search may spend before the table should grow; `None` if it will not.
    pub fn grows_after(&self) -> Option<u64> {
        (self.bytes > 0 && self.bytes < self.most_bytes)
            .then(|| (2 * WAYS * self.buckets.len()) as u64)
    }

    /// Grows if the search has outgrown the table. Fresh memory is slow, so this too watches the limits.
    pub fn grow_to_fit(&mut self, budget: &Budget) {
        const BUCKETS_BETWEEN_CHECKS: usize = 1024;
        while self
            .grows_after()
            .is_some_and(|most| budget.nodes() >= most)
        {
            let mut grown = Self {
                buckets: Zeroed::EMPTY,
                highs: Zeroed::EMPTY,
                ..*self
            };
            if grown
                .allocate(
                    (self.bytes * GROWTH).min(self.most_bytes),
                    !self.highs.is_empty(),
                )
                .is_err()
            {
                self.most_bytes = self.bytes;
                return;
            }
            for (index, bucket) in self.buckets.iter().enumerate() {
                if index % BUCKETS_BETWEEN_CHECKS == 0 && budget.is_spent() {
                    return;
                }
                for (way, [hash, _]) in bucket.iter().enumerate() {
                    let slot = Slot {
                        hash: hash.load(Relaxed),
                        high: self.whole().high(index, way),
                    };
                    if let Some(record) = self.whole().get(slot) {
                        grown.whole().put(slot, record);
                    }
                }
            }
            *self = grown;
        }
    }

    /// `None` if the table has no room, or holds another kind of key.
    #[inline(always)]
    pub fn slot(&self, key: Key) -> Option<Slot> {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(ODD);
        let (low, high) = (key.bits() as u64, (key.bits() >> 64) as u64);
        let fits = !self.buckets.is_empty()
            && key.is_exact() != self.holds_hashes
            && (high == 0 || !self.highs.is_empty());
        fits.then(|| Slot {
            hash: mix(low ^ mix(high)),
            high,
        })
    }

    #[inline(always)]
    pub fn whole(&self) -> Shelf<'_> {
        Shelf {
            buckets: &self.buckets,
            highs: &self.highs,
            is_shared: self.is_shared,
            age: self.age,
        }
    }

    /// A part of the table for one thread, small enough to stay in the CPU's cache. A small table is all corner.
    pub fn corner(&self, thread: usize) -> Shelf<'_> {
        let len = CORNER_BYTES / size_of::<Bucket>();
        let Some(nth) =
            (thread + self.corner_offset.unwrap_or(0)).checked_rem(self.buckets.len() / len)
        else {
            return self.whole();
        };
        let range = nth * len..(nth + 1) * len;
        Shelf {
            buckets: &self.buckets[range.clone()],
            highs: self.highs.get(range).unwrap_or_default(),
            age: self.corner_age,
            ..self.whole()
        }
    }
}

#[inline(always)]
pub fn pack_bounds(bounds: Bounds) -> u32 {
    u32::from(bounds.lower().rank() as u16) | u32::from(bounds.upper().rank() as u16) << 16
}

#[inline(always)]
pub fn unpack_bounds(data: u32) -> Bounds {
    Bounds::new(
        Score::from_rank(data as i16),
        Score::from_rank((data >> 16) as i16),
    )
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} bytes", self.bytes, self.most_bytes)
    }
}
