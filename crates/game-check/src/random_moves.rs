//! The law of `random_move`.

use game_core::Game;

use crate::failure::{CheckResult, Law};
use crate::sampler::Sampler;
use crate::search::legal_moves;

/// Checks that a few random moves are legal and repeatable, in any position.
pub fn check_legality<G: Game>(game: &G, seed: u64) -> CheckResult {
    if game.winner().is_some() {
        return Ok(());
    }
    sampler(game, seed).check_legality()
}

/// Checks that the random moves of an unfinished position are uniformly distributed.
pub fn check_uniformity<G: Game>(game: &G, seed: u64) -> CheckResult {
    sampler(game, seed).check_distribution(|_| 1)
}

fn sampler<G: Game>(game: &G, seed: u64) -> Sampler<G::Move, impl Fn(u64) -> Option<G::Move>> {
    Sampler {
        law: Law::RandomMove,
        moves: legal_moves(game),
        hint: |bits| game.random_move(bits),
        seed,
    }
}
