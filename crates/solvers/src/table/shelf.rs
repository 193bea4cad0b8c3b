//! The table's entries, which threads share without locks.
//!
//! An entry holds a whole key, so it is never mistaken for another position's.
//! Its words are kept consistent by a version number, as in a seqlock.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::memory::prefetch;

pub const WAYS: usize = 2;

// An entry's control word, from the top: version (20 bits), age (4), worth (8), data (32).
// The version is odd while a writer is at work. An empty entry's word is 0.
const VERSION: u64 = 1 << 44;
const AGE_SHIFT: u32 = 40;
pub const AGES: u8 = 16;
const WORTH_SHIFT: u32 = 32;
/// The worth that an entry loses each time the table ages.
const AGE_PENALTY: i32 = 2;

/// A mixed key, then the control word.
type Entry = [AtomicU64; 2];
pub type Bucket = [Entry; WAYS];

/// A key, prepared for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// For each `high`, a one-to-one function of the key's low half.
    pub hash: u64,
    pub(super) high: u64,
}

/// What the table holds for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub data: u32,
    /// How much it cost to find. Costly records outlive cheap ones. At least 1.
    pub worth: u8,
}

/// The table, or a part of it that serves as a smaller one.
#[derive(Clone, Copy)]
pub struct Shelf<'a> {
    pub(super) buckets: &'a [Bucket],
    pub(super) highs: &'a [[AtomicU64; WAYS]],
    pub(super) is_shared: bool,
    pub(super) age: u8,
}

impl Shelf<'_> {
    #[inline(always)]
    fn index(self, slot: Slot) -> usize {
        ((u128::from(slot.hash) * self.buckets.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn high(self, index: usize, way: usize) -> u64 {
        self.highs
            .get(index)
            .map_or(0, |highs| highs[way].load(Relaxed))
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
        is_hit &= if !self.highs.is_empty() && is_hit {
            self.high(index, way)
        } else {
            0
        } == slot.high;
        fence(Acquire);
        is_hit &= before != 0;
        is_hit &= before & VERSION == 0;
        is_hit &= control.load(Relaxed) == before;
        (
            Record {
                data: before as u32,
                worth: (before >> WORTH_SHIFT) as u8,
            },
            is_hit,
        )
    }

    /// Stores `record` over the position's old one, or else over the bucket's least valuable.
    #[inline(always)]
    pub fn put(self, slot: Slot, record: Record) {
        let index = self.index(slot);
        let bucket = &self.buckets[index];
        let value = |[hash, control]: &Entry| {
            let control = control.load(Relaxed);
            let ages_ago = self.age.wrapping_sub((control >> AGE_SHIFT) as u8) % AGES;
            let value =
                i32::from((control >> WORTH_SHIFT) as u8) - AGE_PENALTY * i32::from(ages_ago);
            let value = select_unpredictable(control == 0, i32::MIN + 1, value);
            select_unpredictable(hash.load(Relaxed) == slot.hash, i32::MIN, value)
        };
        let way = usize::from(value(&bucket[1]) < value(&bucket[0]));
        let [hash, control] = &bucket[way];

        let old = control.load(Relaxed);
        let mut version = old & !(VERSION - 1);
        if self.is_shared {
            // An entry whose version would wrap stays as it is, so no reader can be fooled.
            let Some(next) = version.checked_add(2 * VERSION) else {
                return;
            };
            if old & VERSION != 0
                || control
                    .compare_exchange(old, old | VERSION, Acquire, Relaxed)
                    .is_err()
            {
                return;
            }
            fence(Release);
            version = next;
        }
        hash.store(slot.hash, Relaxed);
        if let Some(highs) = self.highs.get(index) {
            highs[way].store(slot.high, Relaxed);
        }
        let stamp =
            u64::from(self.age) << AGE_SHIFT | u64::from(record.worth.max(1)) << WORTH_SHIFT;
        control.store(version | stamp | u64::from(record.data), Release);
    }
}
