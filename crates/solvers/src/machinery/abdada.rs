//! Which positions threads are searching right now, so that others can take a sibling first.
//!
//! This is ABDADA (Weill, "The ABDADA distributed minimax search algorithm", 1996), with a small
//! table of its own in place of a count in each entry. A wrong answer only costs time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::table::TableKey;

/// Slots in the table. A position overwrites any other in its slot.
const CELLS: usize = 1024;

pub struct InProgress(Vec<AtomicU64>);

impl InProgress {
    /// With a single thread nothing is ever marked, and nothing is allocated.
    pub fn new(threads: usize) -> Self {
        let cells = if threads > 1 { CELLS } else { 0 };
        Self((0..cells).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn contains(&self, key: TableKey) -> bool {
        self.cell(key).load(Relaxed) == key.hash
    }

    pub fn insert(&self, key: TableKey) {
        self.cell(key).store(key.hash, Relaxed);
    }

    pub fn remove(&self, key: TableKey) {
        self.cell(key).store(0, Relaxed);
    }

    fn cell(&self, key: TableKey) -> &AtomicU64 {
        &self.0[(key.hash >> 32) as usize % CELLS]
    }
}
