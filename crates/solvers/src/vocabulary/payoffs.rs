//! What a general game is worth to each of its players.

use std::fmt;
use std::ops::Deref;

use game_core::general::{MAX_PLAYERS, ordinal};

/// Each player's expected result from here on: the rewards to come, plus the final payoff. It is a
/// slice of them, by the player's number.
///
/// It prints in words, as chances or as [points](Self::are_points), with two decimals unless a
/// precision is given.
///
/// ```
/// use solvers::general::Payoffs;
///
/// let payoffs = Payoffs::exact(&[0.75, 0.25]);
/// assert_eq!(payoffs[1], 0.25);
/// assert_eq!(format!("{payoffs:.0}"), "the first player's chance is 75%, the second's 25%");
/// assert_eq!(Payoffs::estimate(&[245.87]).to_string(), "the player can expect about 245.87 points");
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Payoffs {
    expected: [f64; MAX_PLAYERS],
    players: usize,
    is_exact: bool,
    are_points: bool,
}

impl Payoffs {
    /// An opinion. Payoffs beyond the eighth are dropped.
    pub fn estimate(expected: &[f64]) -> Self {
        let are_points = expected.iter().any(|it| !(0.0..=1.0).contains(it));
        Self::new(expected, false, are_points)
    }

    /// The payoffs of perfect play.
    pub fn exact(expected: &[f64]) -> Self {
        Self {
            is_exact: true,
            ..Self::estimate(expected)
        }
    }

    pub(crate) fn new(expected: &[f64], is_exact: bool, are_points: bool) -> Self {
        // Rounding may take a chance past its range.
        let within = |it: f64| if are_points { it } else { it.clamp(0.0, 1.0) };
        Self {
            expected: std::array::from_fn(|player| {
                expected.get(player).map_or(0.0, |&it| within(it))
            }),
            players: expected.len().min(MAX_PLAYERS),
            is_exact,
            are_points,
        }
    }

    /// Whether these are points and not chances: the search has met a reward, or a payoff or an
    /// evaluation that is not from 0 to 1.
    pub const fn are_points(&self) -> bool {
        self.are_points
    }

    /// Whether these are the payoffs of perfect play, but for rounding.
    ///
    /// With three players, or a sum that varies, they can depend on which of two equally good moves
    /// a player takes. Every solver assumes a move that ends the game and pays the player 1; else
    /// one that pays the player 1 and the others nothing; else the first.
    pub const fn is_exact(&self) -> bool {
        self.is_exact
    }
}

impl Deref for Payoffs {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.expected[..self.players]
    }
}

impl fmt::Display for Payoffs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(2);
        let about = if self.is_exact { "" } else { "about " };
        for (player, payoff) in self.iter().enumerate() {
            let name = ordinal(player);
            let first = if self.players == 1 {
                "the player"
            } else {
                "the first player"
            };
            let (points, percent) = (Points(*payoff), 100.0 * payoff);
            match (player, self.are_points) {
                (0, true) => write!(f, "{first} can expect {about}{points:.decimals$} points")?,
                (_, true) => write!(f, ", the {name} {points:.decimals$}")?,
                (0, false) => write!(f, "{first}'s chance is {about}{percent:.decimals$}%")?,
                (_, false) => write!(f, ", the {name}'s {percent:.decimals$}%")?,
            }
        }
        Ok(())
    }
}

/// A number of points, for people. It prints with up to two decimals unless a precision is given,
/// and with more if it would look like 0.
///
/// ```
/// use solvers::general::Points;
///
/// let texts = [122_000.0, -1.0 / 3.0, 0.000_25].map(|it| Points(it).to_string());
/// assert_eq!(texts, ["122000", "-0.33", "0.00025"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Points(pub f64);

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Anything smaller is taken for an error of rounding.
        const MAX_DECIMALS: usize = 12;
        let zeros = (-self.0.abs().log10()) as usize;
        let needed = if (1..MAX_DECIMALS - 1).contains(&zeros) {
            zeros + 2
        } else {
            0
        };
        let text = format!("{:.*}", f.precision().unwrap_or(2).max(needed), self.0);
        let short = text.trim_end_matches('0').trim_end_matches('.');
        let text = if text.contains('.') { short } else { &text };
        f.write_str(if text == "-0" { "0" } else { text })
    }
}

impl fmt::Debug for Payoffs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.is_exact { "Exact" } else { "Estimate" };
        f.debug_tuple(name).field(&&**self).finish()
    }
}
