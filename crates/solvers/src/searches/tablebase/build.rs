//! Explores and solves a whole game on several threads, and tells of the progress.

use std::sync::{Mutex, PoisonError};

use game_core::{Game, Score};
use game_support::pool::Workers;

use super::error::{TablebaseError, TablebaseProgress};
use crate::machinery::book::format::{self, Rules};
use crate::machinery::book::{BookError, Destination};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::graph::{self, Batch, Explorer, Halt, Index, Scope, Solution};
use crate::machinery::memory::can_allocate;
use crate::vocabulary::Limits;

/// Batches for each thread between synchronisations, so that little time goes on waiting for the
/// last.
const BATCHES_PER_THREAD: usize = 16;
/// An id in two halves, which packs closer than a whole one.
type BookEntry = ([u64; 2], Score);

pub struct Build<'a> {
    budget: Budget,
    workers: Workers,
    progress: TablebaseProgress,
    on_progress: &'a mut dyn FnMut(&TablebaseProgress),
}

impl<'a> Build<'a> {
    pub fn new(
        threads: usize,
        limits: &Limits,
        on_progress: &'a mut dyn FnMut(&TablebaseProgress),
    ) -> Self {
        Self {
            budget: Budget::start(limits),
            workers: Workers::new(threads),
            progress: TablebaseProgress::default(),
            on_progress,
        }
    }

    /// Finds and solves all that can follow `start`.
    pub fn run<G: Game + Send + Sync>(
        &mut self,
        start: &G,
        scope: Scope<G>,
    ) -> Result<(Index, Solution), Halt> {
        let mut explorer = Explorer::new(scope);
        if start.outcome().is_none() {
            explorer.add(start, &self.budget)?;
        }
        while !explorer.is_finished() {
            for batch in self.expand(&explorer)? {
                explorer.absorb(batch, &self.budget)?;
                self.progress.found = explorer.index.len();
                self.progress.explored = explorer.moves.nodes.len();
                self.progress.bytes = explorer.bytes();
            }
            if self.budget.progress_is_due() {
                (self.on_progress)(&self.progress);
            }
        }

        let mut on_round = |plies, decided| {
            self.progress.plies = plies;
            self.progress.decided = decided;
            if self.budget.progress_is_due() {
                (self.on_progress)(&self.progress);
            }
        };
        let solution = graph::solve(
            &explorer.moves,
            &[],
            explorer.spare_bytes(),
            &self.workers,
            &self.budget,
            &mut on_round,
        )?;
        (self.on_progress)(&self.progress);
        Ok((explorer.index, solution))
    }

    /// The next few batches, in order.
    fn expand<G: Game + Send + Sync>(&self, explorer: &Explorer<G>) -> Result<Vec<Batch<G>>, Halt> {
        let ranges = explorer
            .batches()
            .take(BATCHES_PER_THREAD * self.workers.len());
        let jobs: Vec<_> = ranges
            .map(|range| (range, Mutex::new(Err(Halt::Stopped))))
            .collect();
        let budget = &self.budget;
        self.workers.for_each(jobs.len(), &|job| {
            let (range, result) = &jobs[job];
            let batch = explorer.expand(range.clone(), &mut NodeCounter::new(budget, None));
            // A batch that a stop cut short would leave a gap before the next.
            let is_whole = |batch: &Batch<G>| batch.len() == range.len();
            let batch = batch.and_then(|it| Some(it).filter(is_whole).ok_or(Halt::Stopped));
            *result.lock().unwrap_or_else(PoisonError::into_inner) = batch;
        });
        let results = jobs.into_iter().map(|(_, result)| result.into_inner());
        results
            .map(|result| result.unwrap_or_else(PoisonError::into_inner))
            .collect()
    }

    /// Writes a solution, whose index holds stable ids, as a book.
    pub fn write_book(
        &self,
        (index, solution): &(Index, Solution),
        rules: &Rules,
        destination: &Destination,
        max_bytes: usize,
    ) -> Result<(), TablebaseError> {
        let mut old_ids = destination.kept.iter().flat_map(|old| old.ids());
        if old_ids.any(|id| index.find(id).is_none()) {
            return Err(BookError::Deeper.into());
        }
        // The edges are gone by now. Each position needs its state, its entry and its bytes.
        let entry_bytes = index.len().saturating_mul(size_of::<BookEntry>() + 12);
        let mut entries: Vec<BookEntry> = Vec::new();
        if entry_bytes.saturating_add(index.bytes_with(0, false)) > max_bytes
            || !can_allocate(entry_bytes)
            || entries.try_reserve_exact(index.len()).is_err()
        {
            return Err(TablebaseError::TooLarge(self.progress));
        }
        entries.extend((0..index.len()).map(|number| {
            let id = index.id(number);
            (
                [(id >> 64) as u64, id as u64],
                solution.rank(number).score(),
            )
        }));
        entries.sort_unstable_by_key(|&(id, _)| id);
        let whole =
            |([high, low], score): BookEntry| (u128::from(high) << 64 | u128::from(low), score);
        let bytes = format::encode(rules, u16::MAX, entries.into_iter().map(whole));
        Ok(destination.write(&bytes)?)
    }

    /// The error for `halt`, where `no_id` is the one for a position without an id.
    pub fn error(&self, halt: Halt, no_id: TablebaseError) -> TablebaseError {
        match halt {
            Halt::Stopped => TablebaseError::Stopped(self.progress),
            Halt::Full => TablebaseError::TooLarge(self.progress),
            Halt::NoId => no_id,
        }
    }
}
