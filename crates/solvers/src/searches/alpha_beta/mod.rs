//! Alpha-beta with iterative deepening, for games too big to solve.
//!
//! `pvs` is the algorithm, `root` its first ply and `frontier` its last. `deepening` runs it deeper
//! and deeper.

mod deepening;
mod eval;
mod frontier;
mod history;
mod memory;
mod ordering;
mod pvs;
mod repetition;
mod root;
mod searcher;
mod selectivity;
mod shared;
mod shared_line;
mod shared_work;
mod summary;
mod transpositions;

use std::fmt;

use game_core::Game;

use self::deepening::SolverState;
use self::memory::Experience;
use crate::machinery::evaluators::Heuristic;
use crate::machinery::forced::without_search;
use crate::machinery::memory::MemoryError;
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::vocabulary::{Evaluator, Report, Request, Strategy};

/// Searches deeper and deeper, and judges the positions at its horizon with an [`Evaluator`].
///
/// With a depth limit it prunes only what cannot change the result at that depth. Without one it is
/// selective: it reduces and prunes unpromising moves and scores a repetition as a draw, which
/// plays better in the same time.
///
/// Either way its proofs are true, it stops as soon as the score is
/// proven, and it then plays perfectly.
///
/// Without a time, node or depth limit it searches a million nodes, or as many as a second
/// allows. On one thread, a fresh solver repeats exactly unless it is
/// [`timed_out`](Report::timed_out).
///
/// ```
/// use sample_games::Othello;
/// use solvers::{AlphaBeta, Limits, Strategy};
///
/// let report = AlphaBeta::new().search(&Othello::new(), &Limits::new().depth(6));
/// assert_eq!((report.depth, report.line.len()), (6, 6));
/// assert!(!report.value.is_proven());
/// ```
pub struct AlphaBeta<G: Game, E = Heuristic<G>>(SolverState<G, E>);

impl<G: Game> AlphaBeta<G> {
    /// Evaluates with the game's heuristic, or with playouts if it has none.
    pub fn new() -> Self {
        Self::with_evaluator(Heuristic::new())
    }
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// A solver on one thread, whose table starts tiny and grows with the work to 64 MiB.
    ///
    /// The table is kept between searches. If memory runs out, it stops growing.
    pub const fn with_evaluator(evaluator: E) -> Self {
        Self(SolverState {
            evaluator,
            table: Table::growing(),
            experience: Experience::NONE,
            threads: Threads::ONE,
            seed: 0,
            trusts_hashes: false,
        })
    }

    /// Uses a table of this size from the start; 0 for none.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn table_bytes(mut self, bytes: usize) -> Result<Self, MemoryError> {
        self.0.table = Table::fixed(bytes)?;
        Ok(self)
    }

    /// Searches on `count` threads, from 1 to 256, or on as many as can be started.
    ///
    /// They share work through the table, so they gain only with keys.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self
    where
        G: Send,
        E: Clone + Send,
    {
        self.0.threads = Threads::new(count);
        self
    }

    /// Seeds the evaluator. The search itself draws no random numbers.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// Lets proofs rely on hashed keys. Otherwise those are used only for guesses and move
    /// ordering.
    #[must_use]
    pub fn trust_hashes(mut self) -> Self {
        self.0.trusts_hashes = true;
        self
    }
}

impl<G: Game> Default for AlphaBeta<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game, E: Evaluator<G>> Strategy<G> for AlphaBeta<G, E> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        without_search(game, &request).unwrap_or_else(|| self.0.deepen(game, request))
    }
}

impl<G: Game, E> fmt::Debug for AlphaBeta<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("table", &self.0.table)
            .field("threads", &self.0.threads)
            .finish_non_exhaustive()
    }
}
