//! Generates and replays random lines of play.

use game_core::general::{GeneralGame, Turn};
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

/// A position with more moves than this is *wide*, and only its first `MAX_MOVES` are checked.
const MAX_MOVES: usize = 1_024;
/// The most moves of a wide position that are scanned to find or sample one.
const MAX_SEARCHED: usize = 100_000;

/// The first [`MAX_MOVES`] moves; none in a finished game, where `moves` must not be called.
pub fn listed_moves<G: GeneralGame>(game: &G) -> Vec<G::Move> {
    match game.turn() {
        Turn::Over => Vec::new(),
        _ => game.moves().take(MAX_MOVES).collect(),
    }
}

pub fn is_wide<G: GeneralGame>(game: &G) -> bool {
    game.turn() != Turn::Over && game.moves().nth(MAX_MOVES).is_some()
}

/// Whether `mv` can happen. A move beyond the first [`MAX_SEARCHED`] is assumed to be listed.
pub fn is_possible<G: GeneralGame>(game: &G, mv: &G::Move) -> bool {
    let is_listed = |(place, listed)| place == MAX_SEARCHED || listed == *mv;
    game.turn() != Turn::Over && game.moves().enumerate().any(is_listed) && weight(game, mv) > 0
}

/// The weight of an outcome, and 1 for a player's move.
pub fn weight<G: GeneralGame>(game: &G, mv: &G::Move) -> u32 {
    match game.turn() {
        Turn::Chance => game.weight(mv),
        _ => 1,
    }
}

/// The moves, or the outcomes that can happen.
pub fn possible_moves<G: GeneralGame>(game: &G) -> Vec<G::Move> {
    let mut moves = listed_moves(game);
    moves.retain(|mv| weight(game, mv) > 0);
    moves
}

/// A random move or chance outcome. Outcomes are sampled by weight if `is_weighted`, else uniformly.
pub fn random_move<G: GeneralGame>(
    game: &G,
    is_weighted: bool,
    rng: &mut Pcg64Mcg,
) -> Option<G::Move> {
    if is_wide(game)
        && let Some(mv) = game.random_move(rng.next_u64())
    {
        return Some(mv);
    } else if game.turn() == Turn::Over {
        return None;
    }
    let share = |mv: &G::Move| match weight(game, mv) {
        weight if is_weighted => u64::from(weight),
        weight => u64::from(weight > 0),
    };
    let moves = || game.moves().take(MAX_SEARCHED);
    let total: u64 = moves().map(|mv| share(&mv)).sum();
    let point = rng.random_range(0..total.max(1));
    let mut sum = 0;
    moves().find(|mv| {
        sum += share(mv);
        sum > point
    })
}

/// The position after `line`; `None` if one of its moves is not possible.
pub fn replay<G: GeneralGame>(start: &G, line: &[G::Move]) -> Option<G> {
    let step = |game: G, mv: &G::Move| is_possible(&game, mv).then(|| game.after(mv.clone()));
    line.iter().try_fold(start.clone(), step)
}
