//! Elo and SPRT for games that come in pairs.
//!
//! The two games of an opening are not independent, so the pair is the unit of every estimate.

use std::fmt;

/// The normal quantile for a two-sided 95% interval.
const Z: f64 = 1.959_964;

/// The first contestant's results.
///
/// ```
/// let mut standing = arena::Standing::default();
/// for _ in 0..50 {
///     standing.add_opening(&[1.0, 0.5]);
/// }
/// assert_eq!((standing.wins(), standing.draws(), standing.elo().estimate.round()), (50, 50, 191.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// Losses, draws and wins.
    results: [u64; 3],
    openings: u64,
    /// Over the openings: the sums of points², points × games, and games².
    moments: [f64; 3],
}

/// A difference in strength, with its 95% interval. A perfect or a zero score makes some of it infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The best estimate.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Standing {
    /// Adds the games of one opening, as the points of each: 1, 0.5 or 0. Other numbers count as the nearest.
    pub fn add_opening(&mut self, games: &[f64]) {
        let mut points = 0.0;
        for game in games {
            let halves = ((2.0 * game).round() as usize).min(2);
            self.results[halves] += 1;
            points += halves as f64 / 2.0;
        }
        let count = games.len() as f64;
        self.openings += u64::from(!games.is_empty());
        for (sum, term) in
            self.moments
                .iter_mut()
                .zip([points * points, points * count, count * count])
        {
            *sum += term;
        }
    }

    /// The games won.
    pub const fn wins(&self) -> u64 {
        self.results[2]
    }

    /// The games drawn.
    pub const fn draws(&self) -> u64 {
        self.results[1]
    }

    /// The games lost.
    pub const fn losses(&self) -> u64 {
        self.results[0]
    }

    /// All the games.
    pub const fn games(&self) -> u64 {
        self.wins() + self.draws() + self.losses()
    }

    /// The share of the points, from 0 to 1; a half before any game.
    pub fn score(&self) -> f64 {
        if self.games() == 0 {
            0.5
        } else {
            (self.wins() as f64 + self.draws() as f64 / 2.0) / self.games() as f64
        }
    }

    /// The 95% interval of the score: Wilson's, for as many independent games as would give the pairs' variance.
    pub fn score_interval(&self) -> (f64, f64) {
        if self.games() == 0 {
            return (0.0, 1.0);
        }
        let score = self.score();
        let spread = score * (1.0 - score);
        let trials = (spread / self.variance()).max(self.openings as f64);
        let centre = score + Z * Z / (2.0 * trials);
        let reach = Z * (spread / trials + (Z / (2.0 * trials)).powi(2)).sqrt();
        let scale = 1.0 + Z * Z / trials;
        let low = if score > 0.0 {
            (centre - reach) / scale
        } else {
            0.0
        };
        (
            low,
            if score < 1.0 {
                (centre + reach) / scale
            } else {
                1.0
            },
        )
    }

    /// How much stronger the first contestant is.
    pub fn elo(&self) -> Elo {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let (low, high) = self.score_interval();
        Elo {
            estimate: elo(self.score()),
            low: elo(low),
            high: elo(high),
        }
    }

    /// The variance of the score. One imagined pair, as far from a tie as can be, keeps a run of equal pairs from looking certain.
    fn variance(&self) -> f64 {
        let (score, [points, mixed, games]) = (self.score(), self.moments);
        let squares = points - 2.0 * score * mixed + score * score * games;
        (squares.max(0.0) + 1.0) / (self.games().max(1) as f64).powi(2)
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => write!(
                f,
                "{:+.0} (95%: {:+.0} to {:+.0})",
                self.estimate, self.low, self.high
            ),
            (true, false) => write!(f, "above {:+.0} (95%; every game was won)", self.low),
            (false, true) => write!(f, "below {:+.0} (95%; every game was lost)", self.high),
            (false, false) => f.write_str("unknown"),
        }
    }
}

/// Wald's sequential test, which ends a match once the games tell two Elo differences apart.
///
/// Either mistake has a chance of at most about 5%.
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
    /// A test between two Elo differences, such as 0 and 20; `None` unless they are finite and `low < high`.
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (low.is_finite() && high.is_finite() && low < high).then_some(Self { low, high })
    }

    /// The log-likelihood ratio of the higher difference to the lower, in the normal approximation.
    pub fn log_likelihood_ratio(&self, standing: &Standing) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        (high - low) * (2.0 * standing.score() - low - high) / (2.0 * standing.variance())
    }

    /// The verdict, once there is one.
    pub fn verdict(&self, standing: &Standing) -> Option<SprtVerdict> {
        let (ratio, threshold) = (self.log_likelihood_ratio(standing), (0.95_f64 / 0.05).ln());
        (ratio.abs() >= threshold).then_some(if ratio > 0.0 {
            SprtVerdict::High
        } else {
            SprtVerdict::Low
        })
    }
}
