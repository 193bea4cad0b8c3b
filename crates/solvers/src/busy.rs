//! Which positions threads are searching right now, so that others can take a sibling first.
//!
//! This is Weill's ABDADA (1996), with a small table of its own. A wrong answer only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::table::Slot;

const CELLS: usize = 1024;

pub struct Busy(Vec<AtomicU64>);

impl Busy {
    /// With a single thread nothing is ever busy, and nothing is allocated.
    pub fn new(threads: usize) -> Self {
        Self(
            (0..if threads > 1 { CELLS } else { 0 })
                .map(|_| AtomicU64::new(0))
                .collect(),
        )
    }

    #[inline(always)]
    pub fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    fn cell(&self, slot: Option<Slot>) -> Option<(&AtomicU64, u64)> {
        let hash = slot?.hash;
        Some((self.0.get((hash >> 32) as usize % CELLS)?, hash))
    }

    #[inline(always)]
    pub fn contains(&self, slot: Option<Slot>) -> bool {
        self.cell(slot)
            .is_some_and(|(cell, hash)| cell.load(Relaxed) == hash)
    }

    #[inline(always)]
    pub fn enter(&self, slot: Option<Slot>) {
        if let Some((cell, hash)) = self.cell(slot) {
            cell.store(hash, Relaxed);
        }
    }

    #[inline(always)]
    pub fn leave(&self, slot: Option<Slot>) {
        if let Some((cell, _)) = self.cell(slot) {
            cell.store(0, Relaxed);
        }
    }
}
