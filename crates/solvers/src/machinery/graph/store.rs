//! The positions found so far, by number, and the memory that they take.

use std::ops::Range;

use super::batch::Expansion;
use super::index::Index;
use super::moves::{Halt, Moves};
use super::parameters::{BATCH_MOVES, FIRST_BATCH};
use crate::machinery::budget::Budget;
use crate::machinery::memory::GrowthWatch;

/// What solving takes: 4 bytes of solution, and 2 bits in each of two bitsets, rounded up.
const BYTES_PER_POSITION: usize = 5;

/// Which positions a graph has.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Whether to follow every move, or only those that the start's score may depend on.
    pub is_complete: bool,
    pub max_bytes: usize,
}

/// The size of the explorer's queue of waiting positions, which counts against the cap.
pub struct Queue {
    pub capacity: usize,
    /// What a position takes in the queue, and on the heap.
    pub inline_bytes: usize,
    pub heap_bytes: usize,
}

pub struct Graph {
    pub index: Index,
    /// The moves of the expanded positions, which have the lowest numbers. The rest are waiting.
    pub moves: Moves,
    pub(super) scope: Scope,
    pub(super) queue: Queue,
    batch_len: usize,
    growth: GrowthWatch,
}

impl Graph {
    pub(super) fn new(scope: Scope, queue: Queue) -> Self {
        Self {
            index: Index::EMPTY,
            moves: Moves::default(),
            scope,
            queue,
            batch_len: FIRST_BATCH,
            growth: GrowthWatch::default(),
        }
    }

    /// How many positions have not been expanded.
    pub fn waiting(&self) -> usize {
        self.index.len() - self.moves.nodes.len()
    }

    /// The waiting positions, cut into batches.
    pub fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let waiting = self.waiting();
        let len = self.batch_len;
        (0..waiting)
            .step_by(len)
            .map(move |start| start..waiting.min(start + len))
    }

    /// Fails if `batch` would take more memory than the cap or the system allows.
    pub(super) fn check_room_for(&mut self, batch: &Expansion) -> Result<(), Halt> {
        let bytes = self.bytes_with(batch.ids.len(), is_wide(&batch.ids));
        let bytes = bytes.saturating_add(batch.moves.bytes());
        let fits = bytes <= self.scope.max_bytes && self.growth.allows(bytes);
        fits.then_some(()).ok_or(Halt::Full)
    }

    /// Adds the batch of the first waiting positions, and says which of its ids were new.
    pub(super) fn append(
        &mut self,
        mut batch: Expansion,
        budget: &Budget,
    ) -> Result<Vec<bool>, Halt> {
        self.moves.reserve_for(&batch.moves)?;
        (self.index).reserve(batch.ids.len(), is_wide(&batch.ids), budget)?;

        let mut next = self.index.len() as u32;
        let numbers = self.index.insert_all(&batch.ids);
        for (link, &number) in batch.links.iter().zip(&numbers) {
            batch.moves.set_target(link.edge, number);
        }
        if let Some(len) = (BATCH_MOVES * batch.len()).checked_div(batch.moves_played) {
            self.batch_len = len.max(1);
        }
        self.moves.nodes.append(&mut batch.moves.nodes);
        self.moves.edges.append(&mut batch.moves.edges);

        let is_new = |&number: &u32| {
            let is_new = number == next;
            next += u32::from(is_new);
            is_new
        };
        Ok(numbers.iter().map(is_new).collect())
    }

    /// The memory in use, with what solving will need.
    pub fn bytes(&self) -> usize {
        self.bytes_with(0, false)
    }

    /// The memory left under the cap.
    pub fn spare_bytes(&self) -> usize {
        self.scope.max_bytes.saturating_sub(self.bytes())
    }

    fn bytes_with(&self, more: usize, wide: bool) -> usize {
        let waiting = self.waiting() + more;
        let mut capacity = self.queue.capacity;
        if waiting > capacity {
            capacity = waiting.max(2 * capacity);
        }
        // An incomplete graph is solved once for each player.
        let solutions = if self.scope.is_complete { 1 } else { 2 };
        [
            self.index.bytes_with(more, wide),
            self.moves.bytes(),
            capacity.saturating_mul(self.queue.inline_bytes),
            waiting.saturating_mul(self.queue.heap_bytes),
            (self.index.len() + more).saturating_mul(solutions * BYTES_PER_POSITION),
        ]
        .into_iter()
        .fold(0, usize::saturating_add)
    }
}

fn is_wide(ids: &[u128]) -> bool {
    ids.iter().any(|id| id >> 64 != 0)
}
