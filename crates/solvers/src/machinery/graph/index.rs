//! Numbers positions by their ids, in the order in which they are found.
//!
//! The ids are in an array indexed by number, and a hash table with linear probing maps id to
//! number. A slot's low bits hold `number + 1`. Its spare bits hold part of the hash, so a mismatch
//! seldom costs a fetch of the id. This takes 13 to 19 bytes a position, and 8 more for wide ids.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::moves::Halt;
use super::parameters::{IDS_PER_POLL, MIN_SLOTS, PREFETCH_DISTANCE};
use crate::machinery::budget::Budget;
use crate::machinery::memory::{Zeroable, ZeroedArray, prefetch};

/// Keeps position numbers to 30 bits, so an edge has a bit for the turn and a rank fits any
/// distance.
const MAX_SLOTS: usize = 1 << 30;

/// Clones share their memory, so only one of them may go on growing.
#[derive(Clone)]
pub struct Index {
    slots: ZeroedArray<AtomicU32>,
    lows: ZeroedArray<AtomicU64>,
    /// Empty until some id needs over 64 bits.
    highs: ZeroedArray<AtomicU64>,
    len: usize,
}

impl Index {
    pub const EMPTY: Self = Self {
        slots: ZeroedArray::EMPTY,
        lows: ZeroedArray::EMPTY,
        highs: ZeroedArray::EMPTY,
        len: 0,
    };

    pub fn len(&self) -> usize {
        self.len
    }

    /// The memory in use once `more` ids are added, of which some may be `wide`.
    pub fn bytes_with(&self, more: usize, wide: bool) -> usize {
        let id_bytes = if wide || self.is_wide() { 16 } else { 8 };
        let len = self.len + more;
        let slots = slots_for(len).max(self.slots.len());
        (len.saturating_mul(id_bytes)).saturating_add(slots.saturating_mul(4))
    }

    #[inline]
    pub fn id(&self, number: usize) -> u128 {
        let high = self.highs.get(number).map_or(0, |high| high.load(Relaxed));
        u128::from(high) << 64 | u128::from(self.lows[number].load(Relaxed))
    }

    pub fn find(&self, id: u128) -> Option<u32> {
        (self.len > 0).then(|| self.search(id, hash(id)).ok())?
    }

    /// Calls `found` with the place in `ids` and the number of each. The index is not empty.
    ///
    /// A look-up misses the cache twice, so look-ups are pipelined by prefetching.
    #[inline]
    pub fn find_all(&self, ids: &[u128], mut found: impl FnMut(usize, Option<u32>)) {
        let hashes: Vec<_> = ids.iter().map(|&id| hash(id)).collect();
        for (place, &id) in ids.iter().enumerate() {
            if let Some(&far) = hashes.get(place + 2 * PREFETCH_DISTANCE) {
                prefetch(&raw const self.slots[self.home(far)]);
            }
            if let Some(&near) = hashes.get(place + PREFETCH_DISTANCE)
                && let (_, Some(number)) = self.next_match(near, self.home(near))
            {
                prefetch(self.lows.as_ptr().wrapping_add(number as usize));
                if self.is_wide() {
                    prefetch(self.highs.as_ptr().wrapping_add(number as usize));
                }
            }
            found(place, self.search(id, hashes[place]).ok());
        }
    }

    /// Inserts `ids` and returns their numbers; new ones count up from `len`. Room must be
    /// reserved.
    pub fn insert_all(&mut self, ids: &[u128]) -> Vec<u32> {
        let insert = |(place, &id): (usize, &u128)| {
            if let Some(&ahead) = ids.get(place + PREFETCH_DISTANCE) {
                self.prefetch(ahead);
            }
            self.insert(id)
        };
        ids.iter().enumerate().map(insert).collect()
    }

    /// Inserts `id` and returns its number, which is the old `len` if it is new. Room must be
    /// reserved.
    #[inline]
    pub fn insert(&mut self, id: u128) -> u32 {
        let hash = hash(id);
        self.search(id, hash).unwrap_or_else(|slot| {
            self.lows[self.len].store(id as u64, Relaxed);
            if let Some(high) = self.highs.get(self.len) {
                high.store((id >> 64) as u64, Relaxed);
            }
            self.fill(slot, hash, self.len);
            self.len += 1;
            self.len as u32 - 1
        })
    }

    /// Starts to fetch the slot of `id`. The index has reserved some room.
    #[inline]
    pub fn prefetch(&self, id: u128) {
        prefetch(&raw const self.slots[self.home(hash(id))]);
    }

    /// Makes room for `more` ids. After [`Halt::Stopped`], the index is of no more use.
    pub fn reserve(&mut self, more: usize, wide: bool, budget: &Budget) -> Result<(), Halt> {
        let slots = slots_for(self.len + more);
        if slots > MAX_SLOTS {
            return Err(Halt::Full);
        } else if slots > self.slots.len() {
            self.grow(slots, budget)?;
        }
        if wide && !self.is_wide() {
            self.highs = allocate(self.lows.len())?;
        }
        Ok(())
    }

    /// Fresh memory costs nothing until it is touched, and each old array goes before the next new
    /// one is filled. So growing needs no more memory than the grown index does.
    fn grow(&mut self, slots: usize, budget: &Budget) -> Result<(), Halt> {
        let lows = allocate::<AtomicU64>(slots / 4 * 3)?;
        let highs = allocate(lows.len() * usize::from(self.is_wide()))?;
        self.slots = allocate(slots)?;

        for (array, grown) in [(&mut self.lows, lows), (&mut self.highs, highs)] {
            for (number, half) in array.iter().take(self.len).enumerate() {
                budget.poll_every(IDS_PER_POLL, number)?;
                grown[number].store(half.load(Relaxed), Relaxed);
            }
            *array = grown;
        }
        for number in 0..self.len {
            budget.poll_every(IDS_PER_POLL, number)?;
            let ahead = self.id((number + 2 * PREFETCH_DISTANCE).min(self.len - 1));
            self.prefetch(ahead);
            let hash = hash(self.id(number));
            let mut slot = self.home(hash);
            while self.slots[slot].load(Relaxed) != 0 {
                slot = (slot + 1) & self.mask();
            }
            self.fill(slot, hash, number);
        }
        Ok(())
    }

    /// The number of `id`, or else the empty slot where it belongs.
    #[inline(always)]
    fn search(&self, id: u128, hash: u64) -> Result<u32, usize> {
        let mut from = self.home(hash);
        loop {
            match self.next_match(hash, from) {
                (slot, None) => return Err(slot),
                (_, Some(number)) if self.id(number as usize) == id => return Ok(number),
                (slot, _) => from = (slot + 1) & self.mask(),
            }
        }
    }

    /// The first slot from `slot` on that is empty or agrees with `hash`, and its number.
    #[inline(always)]
    fn next_match(&self, hash: u64, mut slot: usize) -> (usize, Option<u32>) {
        let mask = self.mask() as u32;
        loop {
            let word = self.slots[slot].load(Relaxed);
            if word == 0 || word ^ hash as u32 <= mask {
                return (slot, (word & mask).checked_sub(1));
            }
            slot = (slot + 1) & self.mask();
        }
    }

    #[inline]
    fn fill(&self, slot: usize, hash: u64, number: usize) {
        let tag = hash as u32 & !(self.mask() as u32);
        self.slots[slot].store(tag | (number as u32 + 1), Relaxed);
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    #[inline]
    fn mask(&self) -> usize {
        self.slots.len() - 1
    }

    #[inline]
    pub fn is_wide(&self) -> bool {
        !self.highs.is_empty()
    }
}

/// At most three quarters of the slots are full.
fn slots_for(ids: usize) -> usize {
    (ids.div_ceil(3) * 4).next_power_of_two().max(MIN_SLOTS)
}

pub(super) fn allocate<T: Zeroable>(len: usize) -> Result<ZeroedArray<T>, Halt> {
    let bytes = len.checked_mul(size_of::<T>());
    bytes.and_then(ZeroedArray::if_room).ok_or(Halt::Full)
}

/// Linear probing needs every bit well mixed, so this folds whole products together.
#[inline]
fn hash(id: u128) -> u64 {
    let fold = |bits: u64| {
        let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(id as u64 ^ fold((id >> 64) as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::Limits;

    #[test]
    fn ids_keep_their_numbers_as_the_index_grows_and_widens() {
        let budget = Budget::start(&Limits::new());
        let ids: Vec<u128> = [0, 40, 64, 110]
            .iter()
            .flat_map(|shift| (1..3_000).map(move |count| count << shift))
            .chain([0])
            .collect();
        let mut index = Index::EMPTY;
        for chunk in ids.chunks(700) {
            assert!(chunk.iter().all(|&id| index.find(id).is_none()));
            let wide = chunk.iter().any(|id| id >> 64 != 0);
            index.reserve(2 * chunk.len(), wide, &budget).unwrap();
            let numbers = index.insert_all(&chunk.repeat(2));
            assert_eq!(numbers[..chunk.len()], numbers[chunk.len()..]);
        }
        assert_eq!(index.len(), ids.len());
        index.find_all(&ids, |place, number| assert_eq!(number, Some(place as u32)));
    }
}
