//! What each hint gains: a solver with all of a game's hints plays one that lacks just that.

use arena::Match;
use solvers::game_core::Game;
use solvers::{AlphaBeta, Mcts};

use crate::Line;
use crate::games::without::Deprived;
use crate::matches::play;
use crate::options::Options;

pub fn alpha_beta<G: Game<Move: Send> + Sync, const HINT: u8>(
    options: &Options,
    start: G,
) -> Vec<Line> {
    let terms = Match::new(start).opening_plies(4).max_plies(300);
    let without = |_| Deprived::<_, HINT>(AlphaBeta::new());
    play(options, terms, |_| AlphaBeta::new(), without)
}

pub fn mcts<G: Game<Move: Send> + Sync, const HINT: u8>(options: &Options, start: G) -> Vec<Line> {
    let without = |seed| Deprived::<_, HINT>(Mcts::new().seed(seed));
    play(
        options,
        Match::new(start),
        |seed| Mcts::new().seed(seed),
        without,
    )
}
