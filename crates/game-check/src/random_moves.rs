//! The law of `random_move`.

use game_core::Game;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, Violation, ensure};
use crate::search::legal_moves;

/// The draws that are checked in every position.
const QUICK_DRAWS: usize = 16;
/// A test of uniformity makes at least this many draws, in all and for each move.
const MIN_DRAWS: usize = 50_000;
const MIN_DRAWS_PER_MOVE: usize = 100;
/// A uniform draw gives a move a count this surprising less than once in 10¹² tests.
const MAX_SURPRISE: f64 = 29.0;

/// Checks that a few draws are legal and repeatable, in any position.
pub fn check_legality<G: Game>(game: &G, seed: u64) -> CheckResult {
    if game.winner().is_some() {
        return Ok(());
    }
    let moves = legal_moves(game);
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    // The extremes find a range that is off by one.
    let random = (0..QUICK_DRAWS).map(|_| rng.next_u64());
    for bits in random.chain([0, u64::MAX]) {
        ensure!(
            draw(game, &moves, bits)? == draw(game, &moves, bits)?,
            RandomMove,
            "the bits {bits:#x} gave two answers"
        );
    }
    Ok(())
}

/// Checks that each move of an unfinished position gets its share of many draws.
pub fn check_uniformity<G: Game>(game: &G, seed: u64) -> CheckResult {
    let moves = legal_moves(game);
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut counts = vec![0; moves.len()];
    for _ in 0..MIN_DRAWS.max(MIN_DRAWS_PER_MOVE * moves.len()) {
        if let Some(at) = draw(game, &moves, rng.next_u64())? {
            counts[at] += 1;
        }
    }
    let answers = counts.iter().sum();
    for (mv, &count) in moves.iter().zip(&counts) {
        ensure!(
            surprise(count, answers, moves.len()) <= MAX_SURPRISE,
            RandomMove,
            "{mv:?}, one of {} moves, was drawn {count} times in {answers}",
            moves.len()
        );
    }
    Ok(())
}

/// The place among `moves` of the move that `bits` draw, if they draw one.
fn draw<G: Game>(game: &G, moves: &[G::Move], bits: u64) -> Result<Option<usize>, Violation> {
    let Some(mv) = game.random_move(bits) else {
        return Ok(None);
    };
    let place = moves.iter().position(|legal| *legal == mv);
    place.map(Some).ok_or_else(|| {
        let detail = format!("the bits {bits:#x} gave {mv:?}, which is not a legal move");
        Violation(Law::RandomMove, detail)
    })
}

/// The exponent of the Chernoff bound: `draws` times the Kullback-Leibler divergence of a move's
/// share from `1 / moves`. Uniform draws exceed `x` with a chance below `2 exp(-x)`. Unlike a
/// chi-squared test, that holds however few draws there are.
fn surprise(count: usize, draws: usize, moves: usize) -> f64 {
    let term = |seen: usize, expected: f64| match seen {
        0 => 0.0,
        _ => seen as f64 * (seen as f64 / expected).ln(),
    };
    let expected = draws as f64 / moves as f64;
    term(count, expected) + term(draws - count, draws as f64 - expected)
}
