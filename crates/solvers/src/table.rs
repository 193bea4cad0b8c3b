//! The transposition table: what searches have learnt about positions, shared by threads without locks.
//!
//! An entry holds a whole key, so it is never mistaken for another position's.
//! Its two words are kept consistent by a version number, as in a seqlock.

use std::fmt;
use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use game_core::{Bounds, Key, Score};

use crate::budget::Budget;
use crate::memory::{MemoryError, Zeroed, prefetch};

const WAYS: usize = 2;
/// A table that grows starts this small, so that tiny games pay for no more.
const FIRST_BYTES: usize = 16 << 10;
const CORNER_BYTES: usize = 1 << 20;
const GROWTH: usize = 8;
pub const DEFAULT_BYTES: usize = 64 << 20;

// An entry's control word, from the top: version (20 bits), age (4), worth (8), data (32).
// The version is odd while a writer is at work. An empty entry's word is 0.
const VERSION: u64 = 1 << 44;
const AGE_SHIFT: u32 = 40;
const AGES: u8 = 16;
const WORTH_SHIFT: u32 = 32;
/// The worth that an entry loses each time the table ages.
const AGE_PENALTY: i32 = 2;

/// A mixed key, then the control word.
type Entry = [AtomicU64; 2];

/// A key, prepared for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// For each `high`, a one-to-one function of the key's low half.
    pub hash: u64,
    high: u64,
}

/// What the table holds for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub data: u32,
    /// How much it cost to find. Costly records outlive cheap ones. At least 1.
    pub worth: u8,
}

pub struct Table {
    buckets: Zeroed<[Entry; WAYS]>,
    /// The keys' high halves, entry by entry, if the game's keys are wide. A miss never touches them.
    highs: Zeroed<[AtomicU64; WAYS]>,
    /// The size now, and the size that it may grow to.
    bytes: usize,
    most_bytes: usize,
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
            holds_hashes: false,
            is_shared: false,
            corner_offset: None,
            age: 0,
            stores_this_age: 0,
            corner_age: 0,
        }
    }

    pub fn fixed(bytes: usize) -> Result<Self, MemoryError> {
        let mut table = Self { most_bytes: bytes, ..Self::growing() };
        table.allocate(bytes, false).map_err(|_| MemoryError { bytes })?;
        // Touch every page now, rather than within some search's time limit.
        table.clear();
        Ok(table)
    }

    fn allocate(&mut self, bytes: usize, wide: bool) -> Result<(), MemoryError> {
        let len = bytes / (size_of::<[Entry; WAYS]>() + usize::from(wide) * size_of::<[AtomicU64; WAYS]>());
        (self.buckets, self.highs) = (Zeroed::new(len)?, Zeroed::new(if wide { len } else { 0 })?);
        self.bytes = bytes;
        Ok(())
    }

    /// Gets ready for a search from a position with key `root`.
    pub fn begin(&mut self, root: Option<Key>, is_shared: bool) {
        self.is_shared = is_shared || self.corner_offset.is_some();
        let Some(root) = root else { return };
        if self.bytes == 0 || root.is_wide() && self.highs.is_empty() || root.is_exact() == self.holds_hashes
        {
            let bytes = self.bytes.max(FIRST_BYTES.min(self.most_bytes));
            self.holds_hashes = !root.is_exact();
            // A search is right without a table, so a refusal here only costs time.
            if self.allocate(bytes, root.is_wide()).is_err() {
                (self.buckets, self.highs) = (Zeroed::EMPTY, Zeroed::EMPTY);
            }
        }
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
        Self { buckets: self.buckets.clone(), highs: self.highs.clone(), corner_offset: Some(nth), ..*self }
    }

    pub fn clear(&mut self) {
        for word in self.buckets.iter().flatten().flatten() {
            word.store(0, Relaxed);
        }
    }

    /// The nodes that a search may spend before the table should grow; `None` if it will not.
    pub fn grows_after(&self) -> Option<u64> {
        (self.bytes > 0 && self.bytes < self.most_bytes).then(|| (2 * WAYS * self.buckets.len()) as u64)
    }

    /// Grows if the search has outgrown the table. Fresh memory is slow, so this too watches the limits.
    pub fn grow_to_fit(&mut self, budget: &Budget) {
        const BUCKETS_BETWEEN_CHECKS: usize = 1024;
        while self.grows_after().is_some_and(|most| budget.nodes() >= most) {
            let mut grown = Self { buckets: Zeroed::EMPTY, highs: Zeroed::EMPTY, ..*self };
            if grown.allocate((self.bytes * GROWTH).min(self.most_bytes), !self.highs.is_empty()).is_err() {
                self.most_bytes = self.bytes;
                return;
            }
            for (index, bucket) in self.buckets.iter().enumerate() {
                if index % BUCKETS_BETWEEN_CHECKS == 0 && budget.is_spent() {
                    return;
                }
                for (way, [hash, _]) in bucket.iter().enumerate() {
                    let slot = Slot { hash: hash.load(Relaxed), high: self.whole().high(index, way) };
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
        fits.then(|| Slot { hash: mix(low ^ mix(high)), high })
    }

    #[inline(always)]
    pub fn whole(&self) -> Shelf<'_> {
        Shelf { buckets: &self.buckets, highs: &self.highs, is_shared: self.is_shared, age: self.age }
    }

    /// A part of the table for one thread, small enough to stay in the CPU's cache. A small table is all corner.
    pub fn corner(&self, thread: usize) -> Shelf<'_> {
        let len = CORNER_BYTES / size_of::<[Entry; WAYS]>();
        let Some(nth) = (thread + self.corner_offset.unwrap_or(0)).checked_rem(self.buckets.len() / len)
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

/// The table, or a part of it that serves as a smaller one.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    buckets: &'a [[Entry; WAYS]],
    highs: &'a [[AtomicU64; WAYS]],
    is_shared: bool,
    age: u8,
}

impl Shelf<'_> {
    #[inline(always)]
    fn index(self, slot: Slot) -> usize {
        ((u128::from(slot.hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn high(self, index: usize, way: usize) -> u64 {
        self.highs.get(index).map_or(0, |highs| highs[way].load(Relaxed))
    }

    #[inline(always)]
    pub fn prefetch(self, slot: Slot) {
        prefetch(self.buckets.as_ptr().wrapping_add(self.index(slot)));
    }

    #[inline(always)]
    pub fn get(self, slot: Slot) -> Option<Record> {
        let (record, is_hit) = self.peek(slot);
        is_hit.then_some(record)
    }

    /// A record, and whether it is the position's. Hits cannot be predicted, so this does not branch on them.
    #[inline(always)]
    pub fn peek(self, slot: Slot) -> (Record, bool) {
        let index = self.index(slot);
        let bucket = &self.buckets[index];
        let way = usize::from(bucket[1][0].load(Relaxed) == slot.hash);
        let [hash, control] = &bucket[way];
        let before = control.load(Acquire);
        let mut is_hit = hash.load(Relaxed) == slot.hash;
        is_hit &= if !self.highs.is_empty() && is_hit { self.high(index, way) } else { 0 } == slot.high;
        fence(Acquire);
        is_hit &= (before != 0) & (before & VERSION == 0) & (control.load(Relaxed) == before);
        (Record { data: before as u32, worth: (before >> WORTH_SHIFT) as u8 }, is_hit)
    }

    /// Stores `record` over the position's old one, or else over the bucket's least valuable.
    #[inline(always)]
    pub fn put(self, slot: Slot, record: Record) {
        let index = self.index(slot);
        let bucket = &self.buckets[index];
        let value = |[hash, control]: &Entry| {
            let control = control.load(Relaxed);
            let ages_ago = self.age.wrapping_sub((control >> AGE_SHIFT) as u8) % AGES;
            let value = i32::from((control >> WORTH_SHIFT) as u8) - AGE_PENALTY * i32::from(ages_ago);
            let value = select_unpredictable(control == 0, i32::MIN + 1, value);
            select_unpredictable(hash.load(Relaxed) == slot.hash, i32::MIN, value)
        };
        let way = usize::from(value(&bucket[1]) < value(&bucket[0]));
        let [hash, control] = &bucket[way];

        let old = control.load(Relaxed);
        let mut version = old & !(VERSION - 1);
        if self.is_shared {
            // An entry whose version would wrap stays as it is, so no reader can be fooled.
            let Some(next) = version.checked_add(2 * VERSION) else { return };
            if old & VERSION != 0 || control.compare_exchange(old, old | VERSION, Acquire, Relaxed).is_err() {
                return;
            }
            fence(Release);
            version = next;
        }
        hash.store(slot.hash, Relaxed);
        if let Some(highs) = self.highs.get(index) {
            highs[way].store(slot.high, Relaxed);
        }
        let stamp = u64::from(self.age) << AGE_SHIFT | u64::from(record.worth.max(1)) << WORTH_SHIFT;
        control.store(version | stamp | u64::from(record.data), Release);
    }
}

#[inline(always)]
pub fn pack_bounds(bounds: Bounds) -> u32 {
    u32::from(bounds.lower().rank() as u16) | u32::from(bounds.upper().rank() as u16) << 16
}

#[inline(always)]
pub fn unpack_bounds(data: u32) -> Bounds {
    Bounds::new(Score::from_rank(data as i16), Score::from_rank((data >> 16) as i16))
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} bytes", self.bytes, self.most_bytes)
    }
}
