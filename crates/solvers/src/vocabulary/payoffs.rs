//! What a general game is worth to each of its players.

use std::fmt;
use std::ops::Deref;

use game_core::general::{MAX_PLAYERS, ordinal};

/// Each player's expected payoff, from 0 to 1. It is a slice of them, by the player's number.
///
/// It prints as chances in words, with two decimals unless a precision is given.
///
/// ```
/// use solvers::general::Payoffs;
///
/// let payoffs = Payoffs::exact(&[0.75, 0.25]);
/// assert_eq!(payoffs[1], 0.25);
/// assert_eq!(format!("{payoffs:.0}"), "the first player's chance is 75%, the second's 25%");
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Payoffs {
    expected: [f64; MAX_PLAYERS],
    players: usize,
    is_exact: bool,
}

impl Payoffs {
    /// An opinion. Payoffs beyond the eighth are dropped, and the others clamped to 0 to 1.
    pub fn estimate(expected: &[f64]) -> Self {
        let payoff = |player| {
            expected
                .get(player)
                .map_or(0.0, |it: &f64| it.clamp(0.0, 1.0))
        };
        Self {
            expected: std::array::from_fn(payoff),
            players: expected.len().min(MAX_PLAYERS),
            is_exact: false,
        }
    }

    /// The payoffs of perfect play.
    pub fn exact(expected: &[f64]) -> Self {
        Self::new(expected, true)
    }

    pub(crate) fn new(expected: &[f64], is_exact: bool) -> Self {
        Self {
            is_exact,
            ..Self::estimate(expected)
        }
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
            match (player, self.players) {
                (0, 1) => write!(f, "the player's chance is {about}")?,
                (0, _) => write!(f, "the first player's chance is {about}")?,
                _ => write!(f, ", the {}'s ", ordinal(player))?,
            }
            write!(f, "{:.decimals$}%", 100.0 * payoff)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Payoffs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.is_exact { "Exact" } else { "Estimate" };
        f.debug_tuple(name).field(&&**self).finish()
    }
}
