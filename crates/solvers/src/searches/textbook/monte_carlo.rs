//! Flat Monte-Carlo (Abramson, 1990).
//!
//! A move is worth the mean result of random games that start with it: 1 for each win, -1 for each
//! loss and 0 for each draw.

use game_core::{Game, Outcome};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::vocabulary::PLAYOUT_PLY_LIMIT;

/// The move whose random games end best for the player to move, and their mean result for that
/// player, from -1 to 1.
///
/// Each move gets `playouts` games, and at least one. Of equal moves it takes the first. A finished
/// game has no move, and its result as the mean.
///
/// ```
/// let board = tictactoe::TicTacToe::new();
/// let (best_move, mean) = solvers::textbook::monte_carlo(&board, 2_000, 7);
/// assert_eq!(best_move, Some((1, 1)));
/// assert!(mean > 0.4);
/// ```
pub fn monte_carlo<G: Game>(game: &G, playouts: u32, seed: u64) -> (Option<G::Move>, f64) {
    let result_for_mover = |outcome: Outcome| f64::from(outcome.value() * game.turn().sign());
    if let Some(outcome) = game.outcome() {
        return (None, result_for_mover(outcome));
    }

    let playouts = playouts.max(1);
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut best_move = None;
    let mut best_mean = f64::NEG_INFINITY;
    for mv in game.moves() {
        let mut child = game.clone();
        child.play(mv.clone());

        let mut total = 0.0;
        for _ in 0..playouts {
            total += result_for_mover(playout(child.clone(), &mut rng));
        }
        let mean = total / f64::from(playouts);
        if mean > best_mean {
            best_move = Some(mv);
            best_mean = mean;
        }
    }
    (best_move, best_mean)
}

/// Plays random moves to the end. A game that will not end counts as a draw.
fn playout<G: Game>(mut game: G, rng: &mut Pcg64Mcg) -> Outcome {
    for _ in 0..PLAYOUT_PLY_LIMIT {
        if game.outcome().is_some() {
            break;
        }
        let moves: Vec<G::Move> = game.moves().collect();
        let choice = rng.random_range(0..moves.len());
        game.play(moves[choice].clone());
    }
    game.outcome().unwrap_or(Outcome::Draw)
}
