//! Recognises a move that does nothing but give up the turn.

use game_core::general::{GeneralGame, Turn};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::playout::rng_for;
use crate::vocabulary::SEARCH_PLY_LIMIT;

/// The random games by which two positions without keys are compared.
const COMPARED_GAMES: u64 = 32;

/// Whether the position comes back once every player has made `mv` in turn.
#[inline(never)]
pub fn is_pass<G: GeneralGame>(game: &G, mv: &G::Move) -> bool {
    let mut later = game.clone();
    for _ in 0..game.players() {
        if !matches!(later.turn(), Turn::Player(_)) || !later.moves().any(|it| it == *mv) {
            return false;
        }
        later.play(mv.clone());
    }
    match game.key() {
        Some(key) => later.key() == Some(key),
        None => (0..COMPARED_GAMES)
            .all(|seed| run_alike(game.clone(), later.clone(), &mut rng_for(seed, 0))),
    }
}

/// Whether one random game has the same turns, moves and payoffs from both positions.
fn run_alike<G: GeneralGame>(mut one: G, mut other: G, rng: &mut Pcg64Mcg) -> bool {
    for _ in 0..SEARCH_PLY_LIMIT {
        if one.turn() != other.turn() {
            return false;
        } else if one.turn() == Turn::Over {
            let is_equal = |player| one.payoff(player).total_cmp(&other.payoff(player)).is_eq();
            return (0..one.players()).all(is_equal);
        }
        let mut moves: Vec<_> = one.moves().collect();
        if !other.moves().eq(moves.iter().cloned()) {
            return false;
        }
        moves.retain(|mv| one.turn() != Turn::Chance || one.weight(mv) > 0);
        if moves.is_empty() {
            break;
        }
        let mv = moves.swap_remove(rng.random_range(0..moves.len()));
        one.play(mv.clone());
        other.play(mv);
    }
    true
}
