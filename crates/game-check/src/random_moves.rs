//! The law of `random_move`.

use game_core::Game;

use crate::draws::Draws;
use crate::failure::{CheckResult, Law};
use crate::search::legal_moves;

/// Checks that a few random moves are legal and repeatable, in any position.
pub fn check_legality<G: Game>(game: &G, seed: u64) -> CheckResult {
    if game.winner().is_some() {
        return Ok(());
    }
    draws(game, seed).check_legality()
}

/// Checks that the random moves of an unfinished position are uniformly distributed.
pub fn check_uniformity<G: Game>(game: &G, seed: u64) -> CheckResult {
    draws(game, seed).check_shares(|_| 1)
}

fn draws<G: Game>(game: &G, seed: u64) -> Draws<G::Move, impl Fn(u64) -> Option<G::Move>> {
    Draws {
        law: Law::RandomMove,
        moves: legal_moves(game),
        hint: |bits| game.random_move(bits),
        seed,
    }
}
