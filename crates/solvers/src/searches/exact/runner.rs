//! Runs null-window searches for one request: sizes the table, starts threads, reports progress.

use game_core::{Bounds, Game, Score};

use super::goals::Lines;
use super::repetition::{Exploration, Proofs};
use super::search::{Halt, Memory, Search, Shared};
use crate::machinery::abdada::InProgress;
use crate::machinery::book::Book;
use crate::machinery::budget::Budget;
use crate::machinery::hints::static_bounds;
use crate::machinery::position::after;
use crate::machinery::score::{best_of, is_open, seen_by};
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::vocabulary::{ProofError, Report, Request, Value};

/// About one node in this many is stored in the main table.
const NODES_PER_MAIN_STORE: u64 = 16;

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct SolverState<G> {
    pub table: Table,
    pub threads: Threads<G>,
    pub book: Option<Book<G>>,
    pub trusts_hashes: bool,
    pub graph_bytes: usize,
    /// From the last search that needed a graph.
    pub proofs: Option<Proofs<G>>,
}

pub struct Runner<'a, 'r, G: Game> {
    pub request: Request<'r, G::Move>,
    pub budget: Budget,
    /// The result so far.
    pub report: Report<G::Move>,
    pub lines: Lines,
    table: &'a mut Table,
    threads: &'a Threads<G>,
    book: Option<&'a Book<G>>,
    in_progress: InProgress,
    memory: Memory<G::Move>,
    exploration: Exploration<G>,
    /// The error to report if a graph is needed and cannot be built.
    why_unexplored: ProofError,
    proofs: &'a mut Option<Proofs<G>>,
}

impl<'a, 'r, G: Game> Runner<'a, 'r, G> {
    pub fn new(state: &'a mut SolverState<G>, game: &G, request: Request<'r, G::Move>) -> Self {
        let budget = Budget::start(request.limits);
        let key = game.symmetric_key();
        let why_unexplored = match key {
            None => ProofError::NoKey,
            Some(key) if !key.is_exact() && !state.trusts_hashes => ProofError::HashedKey,
            Some(_) => ProofError::TooLarge,
        };
        let key = key.filter(|key| key.is_exact() || state.trusts_hashes);
        state.table.begin_search(key, state.threads.count() > 1);
        let was_played = game.key().is_some_and(|key| request.history.contains(&key));
        Self {
            lines: Lines {
                repeat: was_played || state.proofs.is_some(),
                are_too_long: false,
                can_be_explored: key.is_some(),
            },
            request,
            budget,
            report: Report::new(None, Value::new(game.turn(), Bounds::UNKNOWN)),
            table: &mut state.table,
            threads: &state.threads,
            book: state.book.as_ref().filter(|book| book.is_for(game)),
            in_progress: InProgress::new(state.threads.count()),
            memory: Memory::new(),
            exploration: Exploration::new(state.graph_bytes, state.trusts_hashes),
            why_unexplored,
            proofs: &mut state.proofs,
        }
    }

    /// What the book, the graph, the rules and the hints say for the player to move.
    pub fn known_bounds(&self, game: &G) -> Bounds {
        match self.book.and_then(|book| book.probe(game).score) {
            Some(score) => Bounds::exact(score),
            None => static_bounds(game, game.turn())
                .intersect(self.proven(game).unwrap_or(Bounds::UNKNOWN)),
        }
    }

    fn proven(&self, game: &G) -> Option<Bounds> {
        let proofs = self.proofs.as_ref().filter(|_| game.outcome().is_none());
        proofs?.get(game)
    }

    /// What is known of the moves of a position in the graph, and which achieves the lower bound.
    pub fn look_up(&self, game: &G) -> Option<(Bounds, Option<G::Move>)> {
        let own = self.proven(game)?;
        let mut bounds = Bounds::exact(Bounds::UNKNOWN.lower());
        let mut best = None;
        let mut best_key = (bounds.lower(), None);
        for (count, mv) in game.moves().enumerate() {
            self.budget.poll(count).ok()?;
            let child = after(game, mv.clone());
            let of_move = seen_by(game.turn(), child.turn(), self.known_bounds(&child)).delayed();
            // Scores stop counting at 9,999 plies, and the graph's ranks do not.
            let proofs = self.proofs.as_ref().filter(|_| child.outcome().is_none());
            let rank = proofs.and_then(|it| it.least_rank(&child, game.turn()));
            if (of_move.lower(), rank) > best_key {
                best_key = (of_move.lower(), rank);
                best = Some(mv);
            }
            bounds = best_of(bounds, of_move);
        }
        Some((bounds.intersect(Bounds::at_most(own.upper())), best))
    }

    /// Spends up to `nodes` on the graph, and says what that proves of `game`, and by which move.
    pub fn explore(&mut self, game: &G, nodes: u64) -> Result<(Bounds, Option<G::Move>), Halt> {
        let budget = &self.budget;
        budget.begin_stage(nodes);
        // Drop the old proofs first: they share the graph's arrays, and would keep outgrown ones
        // alive.
        *self.proofs = None;
        Threads::ONE.run(
            budget,
            game,
            &mut (),
            &mut || (self.request).report_progress(|| budget.finish_report(self.report.clone())),
            &|_| {},
            &mut |mut main| *self.proofs = self.exploration.grow(game, &mut main.counter),
        );
        self.lines.can_be_explored = self.exploration.can_grow();
        self.look_up(game).ok_or(Halt::Stopped)
    }

    /// Spends up to `nodes` on whether `goal` can be reached. If it can, says by which move.
    ///
    /// It also stops short when the table should grow, or helpers should join.
    pub fn search(
        &mut self,
        game: &G,
        goal: Score,
        nodes: u64,
    ) -> Result<(Bounds, Option<G::Move>), Halt> {
        let budget = &self.budget;
        if let Some(found) = self.look_up(game)
            && !is_open(found.0, goal)
            && !budget.is_interrupted()
        {
            return Ok(found);
        }
        let threads = self.threads.begin_stage(self.table, budget, nodes);
        let shared = Shared {
            table: self.table,
            in_progress: &self.in_progress,
            book: self.book,
            ply_limit: budget.limits().ply_limit(),
        };
        let mut result = Err(Halt::Stopped);
        threads.run(
            budget,
            game,
            &mut (),
            &mut || (self.request).report_progress(|| budget.finish_report(self.report.clone())),
            // A helper's results reach the main thread through the table.
            &|helper| _ = Search::run(&shared, helper, &mut Memory::new(), goal),
            &mut |main| result = Search::run(&shared, main, &mut self.memory, goal),
        );
        self.lines.repeat |= self.memory.stopped_line.take_has_cycle();
        self.lines.are_too_long |= matches!(result, Err(Halt::TooDeep));
        result
    }

    /// Notes in the report why its bounds have not met, unless a limit is the only cause.
    pub fn explain_gap(&mut self) {
        let is_stuck = self.lines.are_too_long && !self.lines.can_be_explored;
        if is_stuck && !self.budget.limits().has_depth_limit() {
            self.report.error = Some(self.why_unexplored);
        }
    }

    pub fn finish(self) -> Report<G::Move> {
        let stores = self.budget.nodes() / NODES_PER_MAIN_STORE;
        self.table.end_search(stores);
        self.budget.finish_report(self.report)
    }
}
