//! Tests a hint that samples a move from random bits, such as `random_move`.

use std::fmt::Debug;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, Violation};

const QUICK_SAMPLES: usize = 16;
/// The distribution test draws `max(MIN_SAMPLES, MIN_SAMPLES_PER_MOVE * moves)` samples.
const MIN_SAMPLES: usize = 50_000;
const MIN_SAMPLES_PER_MOVE: usize = 100;
/// The threshold for [`chernoff_exponent`]. A correct sampler exceeds it less than once in 10¹² tests.
const MAX_CHERNOFF_EXPONENT: f64 = 29.0;

/// The random inputs for the quick check that runs in every position.
pub fn quick_bits(seed: u64) -> impl Iterator<Item = u64> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    // The extremes find a range that is off by one.
    (0..QUICK_SAMPLES)
        .map(move |_| rng.next_u64())
        .chain([0, u64::MAX])
}

pub struct Sampler<M, F> {
    pub law: Law,
    /// The moves that the hint may return.
    pub moves: Vec<M>,
    pub hint: F,
    pub seed: u64,
}

impl<M: Eq + Debug, F: Fn(u64) -> Option<M>> Sampler<M, F> {
    /// Checks that a few samples are legal and repeatable.
    pub fn check_legality(&self) -> CheckResult {
        for bits in quick_bits(self.seed) {
            if self.sample(bits)? != self.sample(bits)? {
                return Err(Violation(
                    self.law,
                    format!("the bits {bits:#x} gave two answers"),
                ));
            }
        }
        Ok(())
    }

    /// Checks that each move is sampled in proportion to its `weight`.
    pub fn check_distribution(&self, weight: impl Fn(&M) -> u32) -> CheckResult {
        let moves = &self.moves;
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut counts = vec![0; moves.len()];
        for _ in 0..MIN_SAMPLES.max(MIN_SAMPLES_PER_MOVE * moves.len()) {
            if let Some(at) = self.sample(rng.next_u64())? {
                counts[at] += 1;
            }
        }
        let answers = counts.iter().sum();
        let total: f64 = moves.iter().map(|mv| f64::from(weight(mv))).sum();
        for (mv, &count) in moves.iter().zip(&counts) {
            let expected = answers as f64 * (f64::from(weight(mv)) / total);
            if chernoff_exponent(count, answers, expected) > MAX_CHERNOFF_EXPONENT {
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
    fn sample(&self, bits: u64) -> Result<Option<usize>, Violation> {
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

/// The exponent of the Chernoff bound: `n * KL(count / n, expected / n)`, where `KL` is
/// the Kullback-Leibler divergence. For a correct sampler `P(exponent > x) < 2 exp(-x)`. Unlike a
/// chi-squared test, that holds for any sample size.
fn chernoff_exponent(count: usize, n: usize, expected: f64) -> f64 {
    let term = |seen: usize, expected: f64| match seen {
        0 => 0.0,
        _ => seen as f64 * (seen as f64 / expected).ln(),
    };
    term(count, expected) + term(n - count, n as f64 - expected)
}
