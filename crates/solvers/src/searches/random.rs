//! Uniformly random play: the weakest opponent.

use game_core::{Bounds, Game, Outcome, Player};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::machinery::playout::{PlayoutRunner, rng_for};
use crate::machinery::ranking::Ranking;
use crate::vocabulary::{Limits, Report, Request, Strategy, Value};

/// Picks uniformly among the legal moves, within any limits, and knows no values.
///
/// ```
/// use solvers::game_core::Game;
/// use solvers::{Limits, Random, Strategy};
///
/// let board = tictactoe::TicTacToe::new();
/// let report = Random::new().seed(7).search(&board, &Limits::new());
/// assert!(report.best_move.is_some_and(|cell| board.is_legal(&cell)));
/// ```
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
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        if let Some(report) = Report::of_finished(game) {
            return report;
        }
        let ranking = Ranking::prepare(&mut request);
        let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
        let index = self.0.random_range(0..game.moves().count());
        let mut report = Report::new(game.moves().nth(index), unknown);
        if request.all_moves {
            report.moves = game.moves().map(|mv| (mv, unknown)).collect();
        }
        ranking.finish(report)
    }
}

/// A legal move, each equally likely; `None` if the game is over.
pub fn random_move<G: Game>(game: &G, seed: u64) -> Option<G::Move> {
    let mut random = Random::new().seed(seed);
    random.search(game, &Limits::new()).best_move
}

/// Plays uniformly random moves to the end of the game.
///
/// A game that lasts [`PLAYOUT_PLY_LIMIT`](crate::PLAYOUT_PLY_LIMIT) plies counts as a draw.
///
/// ```
/// let outcome = solvers::random_playout(&tictactoe::TicTacToe::new(), 7);
/// assert!([1, 0, -1].contains(&outcome.value()));
/// ```
pub fn random_playout<G: Game>(game: &G, seed: u64) -> Outcome {
    game.outcome().unwrap_or_else(|| {
        let mut runner = PlayoutRunner::new(None);
        let tally = runner.play(&mut game.clone(), 1, &mut rng_for(seed, 0), None);
        let mut players = [Player::First, Player::Second].into_iter();
        let winner = players.find(|&player| tally.wins(player) > 0);
        winner.map_or(Outcome::Draw, Outcome::Win)
    })
}
