//! The generalised sequential probability ratio test (GSPRT), on pairs of games.
//!
//! A pair has a mean score `a` of 0, ¼, ½, ¾ or 1. A hypothesis fixes only the expected score
//! `s`, so the test compares the likeliest distribution of `a` that each hypothesis allows. If
//! `n(a)` of `N` pairs scored `a`, the likeliest distribution with mean `s` has
//!
//! ```text
//! p(a) = n(a) / N / (1 + λ (a - s))
//! ```
//!
//! where the Lagrange multiplier `λ`, from `-1 / (1 - s)` to `1 / s`, maximises
//!
//! ```text
//! D(s) = Σ n(a) ln(1 + λ (a - s)).
//! ```
//!
//! If `λ` is at an end of its range, the remaining probability goes to a score of 0 or 1 that has
//! not been seen yet. This keeps a short run of equal results from looking certain.
//!
//! The log-likelihood ratio is `D(s_low) - D(s_high)`, and the test stops at Wald's thresholds.
//!
//! Sources: Li, Liu and Ying, "Generalized sequential probability ratio test for separate
//! families of hypotheses", Sequential Analysis 33 (2014); Michel Van den Bergh's notes on the
//! pentanomial GSPRT of Stockfish's Fishtest.

use super::standing::{Pentanomial, Standing};

/// The accepted chance of each of the two errors: Wald's α and β.
const ERROR_RATE: f64 = 0.05;
/// Larger Elo differences have odds that overflow an `f64`.
const MAX_ELO: f64 = 100_000.0;
/// Enough for an error in `D` of about 10⁻¹⁰ for each pair.
const BISECTIONS: u32 = 32;

/// A sequential test, which ends a match once the games tell two Elo differences apart.
///
/// It is the generalised SPRT on the pentanomial distribution of pairs of games. Either mistake
/// has a chance of at most about 5%, whatever the bounds, the draws and the openings' bias.
///
/// ```
/// use arena::{Sprt, SprtVerdict, Standing};
///
/// let test = Sprt::new(0.0, 40.0).unwrap();
/// let mut standing = Standing::default();
/// while test.verdict(&standing).is_none() {
///     standing.add_opening(&[1.0, 0.5]);
/// }
/// assert_eq!(test.verdict(&standing), Some(SprtVerdict::High));
/// assert_eq!(standing.games(), 56);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

/// Which of an [`Sprt`]'s two differences the games favour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SprtVerdict {
    /// The lower: the first contestant is not that much stronger.
    Low,
    /// The higher.
    High,
}

impl Sprt {
    /// A test between two Elo differences, such as 0 and 20.
    ///
    /// `None` unless they are finite and `low < high`.
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (low.is_finite() && high.is_finite() && low < high).then_some(Self { low, high })
    }

    /// The generalised log-likelihood ratio of the higher difference to the lower. It is finite.
    pub fn log_likelihood_ratio(&self, standing: &Standing) -> f64 {
        // The two ranges differ, so that bounds beyond the same end stay apart.
        let low = self.low.clamp(-MAX_ELO, MAX_ELO / 2.0);
        let high = self.high.clamp(-MAX_ELO / 2.0, MAX_ELO);
        let pairs = standing.pentanomial();
        divergence(&pairs, low) - divergence(&pairs, high)
    }

    /// The verdict, once the log-likelihood ratio reaches ±ln(0.95 / 0.05).
    pub fn verdict(&self, standing: &Standing) -> Option<SprtVerdict> {
        let threshold = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        let ratio = self.log_likelihood_ratio(standing);
        if ratio >= threshold {
            Some(SprtVerdict::High)
        } else if ratio <= -threshold {
            Some(SprtVerdict::Low)
        } else {
            None
        }
    }
}

/// The logistic Elo model: `s = 1 / (1 + 10^(-elo / 400))`.
fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// `D(s)`: the log-likelihood that `pairs` lose when their true mean must be the score of `elo`.
fn divergence(pairs: &Pentanomial, elo: f64) -> f64 {
    // `1 + λ (a - s)` runs linearly from `(1 - a) / (1 - s)` to `a / s` as `λ` crosses its range.
    // Searching for the fraction `t` of that way avoids cancellation when `s` is near 0 or 1.
    let score = expected_score(elo);
    let opponent_score = expected_score(-elo);
    let means = [0.0, 0.25, 0.5, 0.75, 1.0];
    let from = means.map(|mean| (1.0 - mean) / opponent_score);
    let to = means.map(|mean| mean / score);
    let factor = |bin: usize, t: f64| (1.0 - t) * from[bin] + t * to[bin];

    // The sum is concave in `t`, so bisect on the sign of its slope.
    let mut t = 0.5;
    let mut step = 0.25_f64;
    for _ in 0..BISECTIONS {
        let slope: f64 = (0..pairs.len())
            .map(|bin| pairs[bin] * (to[bin] - from[bin]) / factor(bin, t))
            .sum();
        t += step.copysign(slope);
        step /= 2.0;
    }
    debug_assert!(0.0 < t && t < 1.0, "every factor is positive");
    (0..pairs.len())
        .map(|bin| pairs[bin] * factor(bin, t).ln())
        .sum()
}
