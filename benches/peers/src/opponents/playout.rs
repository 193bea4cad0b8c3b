//! What the two Monte-Carlo opponents share.

use fastrand::Rng;
use solvers::game_core::{Game, Player};

/// The simulations between two looks at the clock.
pub const BATCH: usize = 16;

/// A random move, or `None` if the game is over. It lists the moves, in `buffer`, only if it must.
pub fn random_move<G: Game>(game: &G, rng: &mut Rng, buffer: &mut Vec<G::Move>) -> Option<G::Move> {
    if game.winner().is_some() {
        return None;
    }
    game.random_move(rng.u64(..)).or_else(|| {
        buffer.clear();
        // `for_each` runs nested iterators as nested loops, which `extend` does not.
        game.moves().for_each(|mv| buffer.push(mv));
        rng.choice(buffer.iter()).cloned()
    })
}

/// What a game with this winner is worth to `player`.
pub fn points(winner: Option<Player>, player: Player) -> f32 {
    winner.map_or(0.5, |winner| f32::from(winner == player))
}
