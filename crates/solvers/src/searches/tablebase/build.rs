//! Explores and solves a whole game on several threads, and tells of the progress.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use game_core::{Game, Score};
use game_support::pool::Workers;

use super::error::{TablebaseError, TablebaseProgress};
use super::parameters::BATCHES_PER_THREAD;
use super::play::Tablebase;
use crate::machinery::book::format::{self, Rules};
use crate::machinery::book::{BookError, Destination};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::graph::{self, Explorer, Graph, Halt, Index, Scope, Solution};
use crate::machinery::memory::can_allocate;
use crate::vocabulary::Limits;

/// An id in two halves, which packs closer than a whole one.
type BookEntry = ([u64; 2], Score);

pub struct Build<'a> {
    max_bytes: usize,
    budget: Budget,
    workers: Workers,
    progress: TablebaseProgress,
    on_progress: &'a mut dyn FnMut(&TablebaseProgress),
}

impl<'a> Build<'a> {
    pub fn new(
        threads: usize,
        max_bytes: usize,
        limits: &Limits,
        on_progress: &'a mut dyn FnMut(&TablebaseProgress),
    ) -> Self {
        Self {
            max_bytes,
            budget: Budget::start(limits),
            workers: Workers::new(threads),
            progress: TablebaseProgress::default(),
            on_progress,
        }
    }

    /// Finds and solves all that can follow `start`, with positions told apart by `id`. `no_id` is
    /// the error for a position without one.
    pub fn run<G: Game + Send + Sync>(
        &mut self,
        start: &G,
        id: fn(&G) -> Option<u128>,
        no_id: TablebaseError,
    ) -> Result<Tablebase<G>, TablebaseError> {
        let solved = self.explore(start, id).and_then(|graph| self.solve(graph));
        match solved {
            Ok((index, solution)) => Ok(Tablebase {
                index,
                solution,
                id,
                rules: None,
                rng: None,
            }),
            Err(Halt::Stopped) => Err(TablebaseError::Stopped(self.progress)),
            Err(Halt::Full) => Err(TablebaseError::TooLarge(self.progress)),
            Err(Halt::NoId) => Err(no_id),
        }
    }

    fn explore<G: Game + Send + Sync>(
        &mut self,
        start: &G,
        id: fn(&G) -> Option<u128>,
    ) -> Result<Graph, Halt> {
        let scope = Scope {
            is_complete: true,
            max_bytes: self.max_bytes,
        };
        let mut explorer = Explorer::new(id, scope);
        if start.outcome().is_none() {
            explorer.add(start, &self.budget)?;
        }
        while explorer.graph.waiting() > 0 {
            // 1. Expand the next few batches, on every thread.
            let ranges = self.next_batches(&explorer.graph);
            let mut batches = Vec::new();
            batches.resize_with(ranges.len(), OnceLock::new);
            let budget = &self.budget;
            self.workers.for_each(ranges.len(), &|job| {
                let counter = &mut NodeCounter::new(budget, None);
                _ = batches[job].set(explorer.expand(ranges[job].clone(), counter));
            });

            // 2. Merge them in order. One that a stop cut short would leave a gap before the next.
            for (batch, range) in batches.iter_mut().zip(&ranges) {
                match batch.take() {
                    Some(Ok(batch)) if batch.len() == range.len() => {
                        explorer.merge(batch, &self.budget)?;
                    }
                    Some(Err(halt)) => return Err(halt),
                    _ => return Err(Halt::Stopped),
                }
                self.note_size(&explorer.graph);
            }
        }

        Ok(explorer.graph)
    }

    fn next_batches(&self, graph: &Graph) -> Vec<Range<usize>> {
        let count = BATCHES_PER_THREAD * self.workers.len();
        graph.batches().take(count).collect()
    }

    fn note_size(&mut self, graph: &Graph) {
        self.progress.found = graph.index.len();
        self.progress.explored = graph.moves.nodes.len();
        self.progress.bytes = graph.bytes();
        if self.budget.progress_is_due() {
            (self.on_progress)(&self.progress);
        }
    }

    fn solve(&mut self, graph: Graph) -> Result<(Index, Solution), Halt> {
        let mut on_round = |plies, decided| {
            self.progress.plies = plies;
            self.progress.decided = decided;
            if self.budget.progress_is_due() {
                (self.on_progress)(&self.progress);
            }
        };
        let solution = graph::solve(&graph, &[], &self.workers, &self.budget, &mut on_round)?;
        (self.on_progress)(&self.progress);
        Ok((graph.index, solution))
    }

    /// Writes a solution, whose index holds stable ids, as a book.
    pub fn write_book(
        &self,
        index: &Index,
        solution: &Solution,
        rules: &Rules,
        destination: &Destination,
    ) -> Result<(), TablebaseError> {
        let mut old_ids = destination.kept.iter().flat_map(|old| old.ids());
        if old_ids.any(|id| index.find(id).is_none()) {
            return Err(BookError::Deeper.into());
        }
        // The edges are gone by now. Each position needs its state, its entry and its bytes.
        let entry_bytes = index.len().saturating_mul(size_of::<BookEntry>() + 12);
        let mut entries: Vec<BookEntry> = Vec::new();
        if entry_bytes.saturating_add(index.bytes_with(0, false)) > self.max_bytes
            || !can_allocate(entry_bytes)
            || entries.try_reserve_exact(index.len()).is_err()
        {
            return Err(TablebaseError::TooLarge(self.progress));
        }
        entries.extend((0..index.len()).map(|number| {
            let id = index.id(number);
            let halves = [(id >> 64) as u64, id as u64];
            (halves, solution.rank(number).score())
        }));
        entries.sort_unstable_by_key(|&(id, _)| id);
        let whole =
            |([high, low], score): BookEntry| (u128::from(high) << 64 | u128::from(low), score);
        let bytes = format::encode(rules, u16::MAX, entries.into_iter().map(whole));
        Ok(destination.write(&bytes)?)
    }
}

/// Locks the file for a book, unless it holds one from the same start under other rules.
pub fn open_destination(path: &Path, rules: &Rules, force: bool) -> Result<Destination, BookError> {
    let destination = Destination::open(path, &rules.name, force)?;
    let new = rules.fingerprint;
    let old = destination.kept.as_ref().and_then(|old| old.fingerprint);
    if old.is_some_and(|old| old.start == new.start && old != new) {
        return Err(BookError::OtherRules);
    }
    Ok(destination)
}
