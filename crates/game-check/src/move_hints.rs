//! The laws of the hints that guide a search and prove nothing: indices, noisy moves, threats
//! and random moves.

use std::collections::HashMap;

use game_core::{Candidate, Game};

use crate::failure::{CheckResult, Law, Violation, ensure};
use crate::sampler::Sampler;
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
    let noisy: Vec<_> = game.noisy_moves().collect();
    check_selection(game, &noisy, Law::NoisyMoves, "a noisy move")?;
    ensure!(
        game.noisy_moves().eq(noisy),
        RepeatableOrder,
        "two calls of `noisy_moves` differ"
    );
    Ok(())
}

/// Checks that the moves of `selection`, each called `name`, are legal and distinct.
pub fn check_selection<G: Game>(
    game: &G,
    selection: &[Candidate<G::Move>],
    law: Law,
    name: &str,
) -> CheckResult {
    let moves = legal_moves(game);
    for (at, mv) in selection.iter().map(Candidate::mv).enumerate() {
        if !moves.contains(mv) {
            return Err(Violation(
                law,
                format!("{mv:?} is {name}, but not a legal move"),
            ));
        } else if selection[..at].iter().any(|other| other.mv() == mv) {
            return Err(Violation(law, format!("{mv:?} is {name} twice")));
        }
    }
    Ok(())
}

/// Checks that a few random moves are legal and repeatable, and if `is_thorough` that they are
/// uniform. Unlike a general game's, the hint is also called on a drawn game.
pub fn check_random_move<G: Game>(game: &G, seed: u64, is_thorough: bool) -> CheckResult {
    if game.winner().is_some() {
        return Ok(());
    }
    let sampler = Sampler {
        law: Law::RandomMove,
        moves: legal_moves(game),
        hint: |bits| game.random_move(bits),
        seed,
    };
    sampler.check_legality()?;
    if is_thorough && game.outcome().is_none() {
        sampler.check_distribution(|_| 1)?;
    }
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
