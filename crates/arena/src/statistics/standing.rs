//! A contestant's results, and the Elo difference that they suggest.

use std::fmt;

use super::mean::Mean;

/// How many openings had a mean score of 0, ¼, ½, ¾ and 1.
pub type Pentanomial = [f64; 5];

/// The first contestant's results.
///
/// ```
/// let mut standing = arena::Standing::default();
/// for _ in 0..50 {
///     standing.add_opening(&[1.0, 0.5]);
/// }
/// assert_eq!(standing.wins(), 50);
/// assert_eq!(standing.score(), 0.75);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// Losses, draws and wins.
    results: [u64; 3],
    pentanomial: Pentanomial,
    points: Mean,
}

/// A difference in strength, with its 95% interval.
///
/// A score `s` is a difference of `400 log₁₀(s / (1 - s))`, which is infinite for 0 and 1.
///
/// ```
/// let mut standing = arena::Standing::default();
/// for _ in 0..50 {
///     standing.add_opening(&[1.0, 0.5]);
/// }
/// let elo = standing.elo();
/// assert_eq!(elo.estimate.round(), 191.0);
/// assert!(elo.low < elo.estimate && elo.estimate < elo.high);
/// ```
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
    /// Adds the games of one opening, as the points of each: 1, 0.5 or 0. Other numbers count as
    /// the nearest.
    ///
    /// An opening is usually played twice. However many games it has, it is one observation for
    /// an [`Sprt`](crate::Sprt): their mean score. So a lone game counts as a pair with that result
    /// twice, and a mean that no pair can have is shared between the two nearest that one can.
    pub fn add_opening(&mut self, games: &[f64]) {
        if games.is_empty() {
            return;
        }
        let mut points = 0.0;
        for game in games {
            let halves = ((2.0 * game).round() as usize).min(2);
            self.results[halves] += 1;
            points += halves as f64 / 2.0;
        }
        let count = games.len() as f64;
        self.points.add(points, count);

        // Linear interpolation keeps the mean, and can only add variance.
        let quarters = 4.0 * points / count;
        self.pentanomial[quarters.floor() as usize] += 1.0 - quarters.fract();
        self.pentanomial[quarters.ceil() as usize] += quarters.fract();
    }

    /// Sets how many results each game gives. The results of one game are correlated.
    pub(crate) fn set_results_per_game(&mut self, results: usize) {
        self.points.results_per_game = results as f64;
    }

    /// Says that this share of the games repeat others, and so add no evidence.
    pub(crate) fn discount(&mut self, repeated_share: f64) {
        self.points.repeated_share = repeated_share;
    }

    pub(super) fn pentanomial(&self) -> Pentanomial {
        self.pentanomial.map(|count| count * self.points.weight())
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
        self.points.value()
    }

    /// The 95% interval of the score.
    ///
    /// It is Wilson's (1927), `(s + z²/2n ± z √(s (1 - s)/n + z²/4n²)) / (1 + z²/n)`, where `n` is
    /// the number of independent games that would give the variance seen between the openings.
    pub fn score_interval(&self) -> (f64, f64) {
        self.points.interval()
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
