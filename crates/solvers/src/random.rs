//! The weakest opponent.

use game_core::{Bounds, Game};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::playout::rng_for;
use crate::report::{Report, Value};
use crate::strategy::{Request, Strategy};

/// Picks uniformly among the legal moves, within any limits, and knows no values.
#[derive(Clone, Debug)]
pub struct Random(Pcg64Mcg);

impl Random {
    /// A random mover with seed 0.
    pub fn new() -> Self {
        Self(rng_for(0, 0))
    }

    /// Restarts its random numbers from `seed`.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self(rng_for(seed, 0))
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strategy<G> for Random {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        Report::of_finished(game).unwrap_or_else(|| {
            let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
            let mut report = Report::new(
                game.moves()
                    .nth(self.0.random_range(0..game.moves().count())),
                unknown,
            );
            if request.all_moves {
                report.moves = game.moves().map(|mv| (mv, unknown)).collect();
            }
            report
        })
    }
}
