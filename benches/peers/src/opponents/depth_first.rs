//! Depth-first search with a hash map, which stops at the first winning move.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use solvers::game_core::{Game, Outcome};

/// The outcome of perfect play.
pub fn solve<G: Game>(game: &G) -> Outcome {
    // A narrow key halves the map.
    let value = if game.key().is_some_and(|key| key.is_wide()) {
        search::<G, u128>(game, &mut FxHashMap::default())
    } else {
        search::<G, u64>(game, &mut FxHashMap::default())
    };
    match value {
        1 => Outcome::Win(game.turn()),
        0 => Outcome::Draw,
        _ => Outcome::Win(game.turn().other()),
    }
}

/// 1, 0 or -1, for the player to move.
fn search<G: Game, K>(game: &G, known: &mut FxHashMap<K, i8>) -> i8
where
    K: TryFrom<u128> + Hash + Eq,
{
    if let Some(winner) = game.winner() {
        return if winner == game.turn() { 1 } else { -1 };
    }
    let key = game
        .key()
        .and_then(|key| K::try_from(key.bits()).ok())
        .expect("a key that fits");
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let mut best = None;
    for mv in game.moves() {
        let mut child = game.clone();
        child.play(mv);
        let value = search(&child, known);
        best = best.max(Some(if child.turn() == game.turn() {
            value
        } else {
            -value
        }));
        if best == Some(1) {
            break;
        }
    }
    let value = best.unwrap_or(0);
    known.insert(key, value);
    value
}
