//! The laws of the hints that guide a search and prove nothing: indices, noisy moves and threats.

use std::collections::HashMap;

use game_core::Game;

use crate::failure::{CheckResult, Law, Violation, ensure};
use crate::search::legal_moves;

/// Solvers ignore move indices of this or more.
const INDEX_LIMIT: usize = 1 << 16;

/// Checks the move indices of an unfinished position. The first move of `start` shows whether the
/// game gives any.
pub fn check_indices<G: Game>(game: &G, start: &G) -> CheckResult {
    let first_index = start.moves().next().and_then(|mv| start.move_index(&mv));
    let mut owners = HashMap::new();
    for mv in game.moves() {
        let index = game.move_index(&mv);
        ensure!(
            index.is_some() == first_index.is_some(),
            MoveIndex,
            "{mv:?} has the index {index:?}, but the game's first move has {first_index:?}"
        );
        let Some(index) = index else {
            continue;
        };
        ensure!(
            index < INDEX_LIMIT,
            MoveIndex,
            "{mv:?} has the index {index}, which is not below {INDEX_LIMIT}"
        );
        if let Some(other) = owners.insert(index, mv.clone()) {
            let detail = format!("{other:?} and {mv:?} share the index {index}");
            return Err(Violation(Law::MoveIndex, detail));
        }
    }
    Ok(())
}

/// Checks that the noisy moves of an unfinished position are legal, distinct and repeatable.
pub fn check_noisy_moves<G: Game>(game: &G) -> CheckResult {
    let moves = legal_moves(game);
    let noisy: Vec<_> = game.noisy_moves().collect();
    for (at, candidate) in noisy.iter().enumerate() {
        let mv = candidate.mv();
        ensure!(
            moves.contains(mv),
            NoisyMoves,
            "{mv:?} is noisy, but not a legal move"
        );
        ensure!(
            noisy[..at].iter().all(|other| other.mv() != mv),
            NoisyMoves,
            "{mv:?} is a noisy move twice"
        );
    }
    ensure!(
        game.noisy_moves().eq(noisy),
        RepeatableOrder,
        "two calls of `noisy_moves` differ"
    );
    Ok(())
}

/// The game defines what a threat is, so this can only check that the answer is deterministic.
pub fn check_threat<G: Game>(game: &G) -> CheckResult {
    ensure!(
        game.outcome().is_some() || game.is_threatened() == game.clone().is_threatened(),
        Threatened,
        "two calls of `is_threatened` differ"
    );
    Ok(())
}
