//! Exact margins: a series of null-window searches that close in on how many points a game is won
//! by.
//!
//! `search` is one such search, `goals` chooses the next, and `root` puts the answers together.
//! `lookahead` orders moves by estimates, as far as `effort` says that it pays. `repetition` takes
//! over where lines never end.

mod effort;
mod gains;
mod goals;
mod lookahead;
mod repetition;
mod root;
mod search;

use game_core::{MarginBounds, Scored};

use self::root::SolverState;
use self::search::static_bounds;
use crate::machinery::forced::without_search;
use crate::machinery::graph::{DEFAULT_GRAPH_BYTES, MIN_GRAPH_BYTES};
use crate::machinery::memory::MemoryError;
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::vocabulary::{Limits, Report, Request, Strategy};

/// Proofs of margins meet the same positions under many goals, so they need a large table.
const DEFAULT_BYTES: usize = 512 << 20;

/// Perfect play for points: proves the [margin](crate::Value::margin) of a [`Scored`] game, and
/// finds a move that achieves it.
///
/// It has no default budget. If a limit stops it, the report has a legal move and what that move is
/// proven to achieve. With a depth limit, it gives up where a line reaches that.
///
/// Endless play has a margin of 0. A game that repeats is solved as by [`Exact`](crate::Exact),
/// which needs an exact [`key`](game_core::Game::key); failing that, [`Report::error`] says why the
/// proof is missing.
///
/// ```
/// use sample_games::OthelloBoard;
/// use solvers::{ExactMargin, Limits, Strategy};
///
/// let report = ExactMargin::new().search(&OthelloBoard::<4>::new(), &Limits::new());
/// assert_eq!(report.value.to_string(), "the second player wins by 10");
/// ```
#[derive(Debug)]
pub struct ExactMargin<G>(SolverState<G>);

impl<G: Scored> ExactMargin<G> {
    /// A solver on one thread, whose table starts tiny and grows with the work to 512 MiB.
    ///
    /// The table is kept between searches. If memory runs out, it stops growing.
    pub const fn new() -> Self {
        Self(SolverState {
            table: Table::growing_to(DEFAULT_BYTES),
            threads: Threads::ONE,
            trusts_hashes: false,
            graph_bytes: DEFAULT_GRAPH_BYTES,
            lacks_history: false,
            since_repetition: 0,
        })
    }

    /// Uses a table of this size from the start; 0 for none.
    ///
    /// A game that repeats may take as much again for its positions, or 16 MiB if that is more.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn table_bytes(mut self, bytes: usize) -> Result<Self, MemoryError> {
        self.0.table = Table::fixed(bytes)?;
        self.0.graph_bytes = bytes.max(MIN_GRAPH_BYTES);
        Ok(self)
    }

    /// Searches on `count` threads, from 1 to 256, or on as many as can be started.
    ///
    /// They share work through the table, so they gain only with keys.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self
    where
        G: Send,
    {
        self.0.threads = Threads::new(count);
        self
    }

    /// Uses keys that are hashes too. A collision, however unlikely, could then make a proof wrong.
    #[must_use]
    pub fn trust_hashes(mut self) -> Self {
        self.0.trusts_hashes = true;
        self
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.0.table.clear();
    }
}

impl<G: Scored> Default for ExactMargin<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Scored> Strategy<G> for ExactMargin<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let Some(mut report) = without_search(game, &request) else {
            return root::solve(&mut self.0, game, request);
        };
        if game.outcome().is_some() {
            report.value.margin = Some(static_bounds(game, game.turn()));
        }
        report
    }
}

/// The move that wins by most or loses by least, and the first player's margin under perfect play.
///
/// A finished game has no move, and its own margin. Endless play has a margin of 0. This function
/// runs for as long as the proof takes; [`ExactMargin`] takes limits.
///
/// ```
/// let game = sample_games::DotsAndBoxes::<2, 2>::new();
/// assert_eq!(solvers::best_margin(&game).1, 2);
/// ```
///
/// # Panics
/// As [`minimax`](crate::minimax) does, if there can be no proof. [`ExactMargin`] reports that
/// instead.
#[track_caller]
pub fn best_margin<G: Scored>(game: &G) -> (Option<G::Move>, i32) {
    let mut solver = ExactMargin::new();
    solver.0.lacks_history = true;
    let report = solver.search(game, &Limits::new());
    if let Some(error) = report.error {
        panic!("{error}");
    }
    let margin = report.value.margin.and_then(MarginBounds::margin);
    let margin = margin.expect("without limits, a search ends in a proof or an error");
    (report.best_move, margin * i32::from(game.turn().sign()))
}
