//! Tests a hint that samples a move from random bits, such as `random_move`.

use std::fmt::Debug;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, Violation};

const QUICK_DRAWS: usize = 16;
/// The distribution test draws `max(MIN_DRAWS, MIN_DRAWS_PER_MOVE * moves)` samples.
const MIN_DRAWS: usize = 50_000;
const MIN_DRAWS_PER_MOVE: usize = 100;
/// The threshold for [`surprise`]. A correct sampler exceeds it less than once in 10¹² tests.
const MAX_SURPRISE: f64 = 29.0;

/// The random inputs for the quick check that runs in every position.
pub fn quick_bits(seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    // The extremes find a range that is off by one.
    (0..QUICK_DRAWS)
        .map(move |_| rng.next_u64())
        .chain([0, u64::MAX])
}

pub struct Draws<M, F> {
    pub law: Law,
    /// What may be drawn.
    pub moves: Vec<M>,
    pub hint: F,
    pub seed: u64,
}

impl<M: Eq + Debug, F: Fn(u64) -> Option<M>> Draws<M, F> {
    /// Checks that a few draws are legal and repeatable.
    pub fn check_legality(&self) -> CheckResult {
        for bits in quick_bits(self.seed) {
            if self.draw(bits)? != self.draw(bits)? {
                return Err(Violation(
                    self.law,
                    format!("the bits {bits:#x} gave two answers"),
                ));
            }
        }
        Ok(())
    }

    /// Checks that each move is sampled in proportion to its `weight`.
    pub fn check_shares(&self, weight: impl Fn(&M) -> u32) -> CheckResult {
        let moves = &self.moves;
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut counts = vec![0; moves.len()];
        for _ in 0..MIN_DRAWS.max(MIN_DRAWS_PER_MOVE * moves.len()) {
            if let Some(at) = self.draw(rng.next_u64())? {
                counts[at] += 1;
            }
        }
        let answers = counts.iter().sum();
        let total: f64 = moves.iter().map(|mv| f64::from(weight(mv))).sum();
        for (mv, &count) in moves.iter().zip(&counts) {
            let expected = answers as f64 * (f64::from(weight(mv)) / total);
            if surprise(count, answers, expected) > MAX_SURPRISE {
                let detail = format!(
                    "{mv:?}, one of {} moves, was drawn {count} times in {answers}, \
                     and not about {expected:.0}",
                    moves.len()
                );
                return Err(Violation(self.law, detail));
            }
        }
        Ok(())
    }

    /// The index in `moves` of the move that the hint returns for `bits`, if any.
    fn draw(&self, bits: u64) -> Result<Option<usize>, Violation> {
        let Some(mv) = (self.hint)(bits) else {
            return Ok(None);
        };
        let place = self.moves.iter().position(|legal| *legal == mv);
        place.map(Some).ok_or_else(|| {
            let detail = format!("the bits {bits:#x} gave {mv:?}, which is not a legal move");
            Violation(self.law, detail)
        })
    }
}

/// The exponent of the Chernoff bound: `draws * KL(count / draws, expected / draws)`, where `KL` is
/// the Kullback-Leibler divergence. For a correct sampler `P(surprise > x) < 2 exp(-x)`. Unlike a
/// chi-squared test, that holds for any sample size.
fn surprise(count: usize, draws: usize, expected: f64) -> f64 {
    let term = |seen: usize, expected: f64| match seen {
        0 => 0.0,
        _ => seen as f64 * (seen as f64 / expected).ln(),
    };
    term(count, expected) + term(draws - count, draws as f64 - expected)
}
