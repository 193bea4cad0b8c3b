//! The exact solver for margins: by how many points a game is won.
//!
//! `lookahead` orders moves by estimates, as deep as `costs` says that it pays.

mod costs;
mod gains;
mod goals;
mod lookahead;
mod prover;
mod repetition;
mod scale;
mod steps;

use game_core::{MarginBounds, Scored};

use self::prover::Solver;
use self::scale::static_bounds;
use crate::machinery::forced::without_search;
use crate::machinery::options::builder_method;
use crate::searches::exact::parameters::MARGIN_TABLE_BYTES;
use crate::searches::exact::runner::Resources;
use crate::vocabulary::{Limits, ProofError, Report, Request, Strategy};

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
pub struct ExactMargin<G>(Solver<G>);

impl<G: Scored> ExactMargin<G> {
    /// A solver on one thread, whose table starts tiny and grows with the work to 512 MiB.
    ///
    /// The table is kept between searches. If memory runs out, it stops growing.
    pub const fn new() -> Self {
        Self(Solver {
            resources: Resources::new(MARGIN_TABLE_BYTES),
            lacks_history: false,
            since_repetition: 0,
        })
    }

    builder_method! {
        /// A game that repeats may take as much again for its positions, or 16 MiB if that is more.
        table_bytes(0.resources)
    }

    builder_method! {
        /// They share work through the table, so they gain only with keys.
        threads(0.resources.options) where G: Send
    }

    builder_method!(trust_hashes(0.resources.options));

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.0.resources.table.clear();
    }
}

impl<G: Scored> Default for ExactMargin<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Scored> Strategy<G> for ExactMargin<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let report = without_search(game, &request);
        let mut report = report.unwrap_or_else(|| self.0.solve(game, request));
        if game.outcome().is_some() {
            report.value.margin = Some(static_bounds(game, game.turn()));
        } else if report.error == Some(ProofError::Contradiction) {
            self.clear();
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
