//! The table's entries, which threads share without locks.
//!
//! An entry holds a whole key, so it is never mistaken for another position's. A version number
//! keeps its words consistent, as in a seqlock (Boehm, "Can seqlocks get along with programming
//! language memory models?", 2012).

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::machinery::memory::prefetch;

/// The entries in a bucket.
pub const WAYS: usize = 2;

// An entry's control word, which is 0 if the entry is empty:
//
//   63      44 43 40 39   32 31           0
//   | version | age | work  |     data     |
//
// The version is odd during a write. It wraps, so a torn read could pass only if the reader stalls
// for an exact multiple of 2^19 writes to its entry, the last of which restores the age, work and
// data.
const VERSION: u64 = 1 << 44;
const AGE_SHIFT: u32 = 40;
const WORK_SHIFT: u32 = 32;
/// The number of table generations, after which the 4-bit age wraps.
pub const AGES: u8 = 16;
/// In replacement, an entry's work is reduced by this much for each generation of age.
const AGE_PENALTY: i32 = 2;

/// A [`TableKey::hash`], then the control word.
type Words = [AtomicU64; 2];
pub type Bucket = [Words; WAYS];
/// The high halves of a bucket's keys, if the game's keys are wide.
pub type HighHalves = [AtomicU64; WAYS];

/// A game's key, with its bits mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableKey {
    /// For each `high`, a one-to-one function of the key's low half.
    pub hash: u64,
    pub(super) high: u64,
}

/// What the table holds for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub data: u32,
    /// What it cost to find, as a depth or the logarithm of a node count. At least 1.
    pub work: u8,
}

/// The table, or a part of it that serves as a smaller one.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    pub(super) buckets: &'a [Bucket],
    pub(super) highs: &'a [HighHalves],
    pub(super) is_shared: bool,
    pub(super) age: u8,
}

impl TableView<'_> {
    /// Maps a hash to a bucket by multiplication, which serves any number of buckets.
    #[inline]
    fn index(&self, key: TableKey) -> usize {
        ((u128::from(key.hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline]
    pub(super) fn high_half(&self, index: usize, way: usize) -> u64 {
        let highs = self.highs.get(index);
        highs.map_or(0, |highs| highs[way].load(Relaxed))
    }

    #[inline]
    pub fn prefetch(&self, key: TableKey) {
        let index = self.index(key);
        prefetch(self.buckets.as_ptr().wrapping_add(index));
        if key.high != 0 {
            prefetch(self.highs.as_ptr().wrapping_add(index));
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: TableKey) -> Option<Entry> {
        let (entry, is_hit) = self.read(key);
        is_hit.then_some(entry)
    }

    /// The position's data, or else `default`. Hits cannot be predicted, so this does not branch.
    #[inline(always)]
    pub fn probe_or(&self, key: TableKey, default: u32) -> u32 {
        let (entry, is_hit) = self.read(key);
        select_unpredictable(is_hit, entry.data, default)
    }

    /// An entry of the key's bucket, and whether it is the position's.
    #[inline(always)]
    fn read(&self, key: TableKey) -> (Entry, bool) {
        let index = self.index(key);
        let bucket = &self.buckets[index];
        let way = usize::from(bucket[1][0].load(Relaxed) == key.hash);
        let [hash, control] = &bucket[way];

        let before = control.load(Acquire);
        let mut is_hit = hash.load(Relaxed) == key.hash;
        if !self.highs.is_empty() && is_hit {
            is_hit = self.high_half(index, way) == key.high;
        }
        fence(Acquire);
        is_hit &= before != 0;
        is_hit &= before & VERSION == 0;
        is_hit &= control.load(Relaxed) == before;

        let entry = Entry {
            data: before as u32,
            work: (before >> WORK_SHIFT) as u8,
        };
        (entry, is_hit)
    }

    /// Stores `entry` over the position's old one, or else over the one that saves the least work.
    #[inline(always)]
    pub fn store(&self, key: TableKey, entry: Entry) {
        debug_assert!(entry.work > 0, "the entry might look empty");
        let index = self.index(key);
        let bucket = &self.buckets[index];
        let way = usize::from(self.value(&bucket[1], key) < self.value(&bucket[0], key));
        let [hash, control] = &bucket[way];

        let old = control.load(Relaxed);
        let mut version = old & !(VERSION - 1);
        if self.is_shared {
            // If another writer has the entry, losing this result is cheaper than waiting.
            let lock = || control.compare_exchange(old, old | VERSION, Acquire, Relaxed);
            if old & VERSION != 0 || lock().is_err() {
                return;
            }
            fence(Release);
            version = version.wrapping_add(2 * VERSION);
        }
        hash.store(key.hash, Relaxed);
        if let Some(highs) = self.highs.get(index) {
            highs[way].store(key.high, Relaxed);
        }
        let stamp = u64::from(self.age) << AGE_SHIFT | u64::from(entry.work) << WORK_SHIFT;
        control.store(version | stamp | u64::from(entry.data), Release);
    }

    /// An entry's replacement priority; the lowest is overwritten. `key`'s own entry is lowest,
    /// then an empty one, then `work - AGE_PENALTY * ages_ago`.
    #[inline]
    fn value(&self, [hash, control]: &Words, key: TableKey) -> i32 {
        let control = control.load(Relaxed);
        let ages_ago = self.age.wrapping_sub((control >> AGE_SHIFT) as u8) % AGES;
        let work = i32::from((control >> WORK_SHIFT) as u8) - AGE_PENALTY * i32::from(ages_ago);
        let value = select_unpredictable(control == 0, i32::MIN + 1, work);
        select_unpredictable(hash.load(Relaxed) == key.hash, i32::MIN, value)
    }
}
