//! Alpha-beta with iterative deepening, for games too big to solve.
//!
//! Read `deepening`, `root` and `search` in that order. `parameters` has the constants.

mod deepening;
mod eval;
mod frontier;
mod history;
mod iteration;
mod margins;
mod ordering;
mod parallel;
mod parameters;
mod plain;
mod plainness;
mod repetition;
mod root;
mod search;
mod searcher;
mod transpositions;
mod volatility;

use std::fmt;

use game_core::Game;

use self::deepening::SolverState;
use self::searcher::Statistics;
use crate::machinery::evaluators::Heuristic;
use crate::machinery::forced::without_search;
use crate::machinery::options::{Options, builder_method};
use crate::machinery::table::Table;
use crate::vocabulary::{Evaluator, Report, Request, Strategy};

/// Searches deeper and deeper, and judges the positions at its horizon with an [`Evaluator`].
///
/// With a depth limit it prunes only what cannot change the result at that depth. Without one it is
/// selective: it reduces and prunes moves as far as that proves safe in the game at hand, and scores
/// a repetition as a draw, which plays better in the same time.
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
            statistics: Statistics::EMPTY,
            options: Options::DEFAULT,
        })
    }

    builder_method!(table_bytes(0.table));

    builder_method! {
        /// They share work through the table, so they gain only with keys.
        threads(0.options) where G: Send, E: Clone + Send
    }

    builder_method! {
        /// Seeds the evaluator. The search itself draws no random numbers.
        seed(0.options)
    }

    builder_method! {
        /// Otherwise they serve only for guesses and move ordering.
        trust_hashes(0.options)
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
            .field("threads", &self.0.options.threads)
            .finish_non_exhaustive()
    }
}
