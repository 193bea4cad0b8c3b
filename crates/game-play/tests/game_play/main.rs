//! A game in progress, as a program of a user's drives it.

mod background;
mod play;
mod saving;

use game_core::{Bounds, Game, Key};
use game_play::GameInProgress;
use sample_games::Tapatan;
use solvers::{Report, Request, Strategy, Value};

/// Six placements, and four slides that come back to the same position.
const PLACED: &str = "a1 b1 c1 a2 b3 c3";
const CYCLE: &str = "c1c2 a2a3 c2c1 a3a2";

fn tapatan(moves: &str) -> GameInProgress<Tapatan> {
    let mut game = GameInProgress::new(Tapatan::new());
    game.replay(moves.split_whitespace()).unwrap();
    game
}

/// A strategy that plays what its closure gives.
struct Scripted<F>(F);

impl<G: Game, F: FnMut(&G, &[Key], &solvers::Limits) -> Option<G::Move>> Strategy<G>
    for Scripted<F>
{
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
        request.report_progress(|| Report::new(game.moves().next(), unknown));
        let mv = self.0(game, request.history_keys(), request.limits());
        Report::new(mv, unknown)
    }
}
