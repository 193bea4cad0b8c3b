//! Runs null-window searches for one request: sizes the table, starts threads, reports progress.

use game_core::{Bounds, Game, Score};

use super::search::{Halt, Memory, Search, Shared};
use crate::machinery::abdada::InProgress;
use crate::machinery::book::Book;
use crate::machinery::budget::Budget;
use crate::machinery::hints::static_bounds;
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::vocabulary::{Report, Request, Value};

/// About one node in this many is stored in the main table.
const NODES_PER_MAIN_STORE: u64 = 16;

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct Setup<G> {
    pub table: Table,
    pub threads: Threads<G>,
    pub book: Option<Book<G>>,
    pub trusts_hashes: bool,
}

pub struct Runner<'a, 'r, G: Game> {
    pub request: Request<'r, G::Move>,
    pub budget: Budget,
    /// The result so far.
    pub report: Report<G::Move>,
    table: &'a mut Table,
    threads: &'a Threads<G>,
    book: Option<&'a Book<G>>,
    in_progress: InProgress,
    memory: Memory<G::Move>,
}

impl<'a, 'r, G: Game> Runner<'a, 'r, G> {
    pub fn new(setup: &'a mut Setup<G>, game: &G, request: Request<'r, G::Move>) -> Self {
        let budget = Budget::start(request.limits);
        let key = game.symmetric_key();
        let key = key.filter(|key| key.is_exact() || setup.trusts_hashes);
        setup.table.begin_search(key, setup.threads.count() > 1);
        Self {
            request,
            budget,
            report: Report::new(None, Value::new(game.turn(), Bounds::UNKNOWN)),
            table: &mut setup.table,
            threads: &setup.threads,
            book: setup.book.as_ref().filter(|book| book.is_for(game)),
            in_progress: InProgress::new(setup.threads.count()),
            memory: Memory::new(),
        }
    }

    /// What the book, the rules and the hints say for the player to move.
    pub fn known_bounds(&self, game: &G) -> Bounds {
        match self.book.and_then(|book| book.probe(game).score) {
            Some(score) => Bounds::exact(score),
            None => static_bounds(game, game.turn()),
        }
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
        self.table.grow_to_fit(budget);
        let pauses = [
            self.table.nodes_until_growth(budget),
            self.threads.nodes_until_helpers(budget),
        ];
        budget.begin_stage(pauses.into_iter().flatten().fold(nodes, u64::min));

        let shared = Shared {
            table: self.table,
            in_progress: &self.in_progress,
            book: self.book,
            ply_limit: budget.limits().ply_limit(),
        };
        let mut result = Err(Halt::Stopped);
        self.threads.worth_starting(budget).run(
            budget,
            game,
            &mut (),
            &mut || (self.request).report_progress(|| budget.stamp(self.report.clone())),
            // A helper's results reach the main thread through the table.
            &|helper| _ = Search::run(&shared, helper, &mut Memory::new(), goal),
            &mut |main| result = Search::run(&shared, main, &mut self.memory, goal),
        );
        result
    }

    pub fn finish(self) -> Report<G::Move> {
        let stores = self.budget.nodes() / NODES_PER_MAIN_STORE;
        self.table.end_search(stores);
        self.budget.stamp(self.report)
    }
}
