//! What the exact solver knows of a position, and which of two a player prefers.

use game_core::general::MAX_PLAYERS;

use super::parameters::TIE;
use crate::searches::general::rules::{PayoffVector, Win};

/// The lanes (floats) in a value for up to two players. `WIDE` serves any number.
pub const NARROW: usize = 4;
pub const WIDE: usize = MAX_PLAYERS + 2;

/// The expected payoffs, then the expected plies to the end, and last the *mass*: the probability
/// that those account for. It is 1 except in a partial sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value<const LANES: usize>(pub [f64; LANES]);

impl<const LANES: usize> Value<LANES> {
    pub const ZERO: Self = Self([0.0; LANES]);
    const PLIES: usize = LANES - 2;
    const MASS: usize = LANES - 1;

    #[inline]
    pub fn new(payoff: impl Fn(usize) -> f64, plies: f64) -> Self {
        Self(std::array::from_fn(|lane| match lane {
            _ if lane == Self::PLIES => plies,
            _ if lane == Self::MASS => 1.0,
            player => payoff(player),
        }))
    }

    #[inline]
    pub fn of_ending(payoffs: &PayoffVector) -> Self {
        Self::new(|player| payoffs[player], 0.0)
    }

    #[inline]
    pub fn payoffs(&self) -> &[f64] {
        &self.0[..Self::PLIES]
    }

    #[inline]
    pub const fn plies(&self) -> f64 {
        self.0[Self::PLIES]
    }

    #[inline]
    pub const fn mass(&self) -> f64 {
        self.0[Self::MASS]
    }

    #[inline]
    pub fn add(&mut self, other: &Self, probability: f64) {
        for (lane, other) in self.0.iter_mut().zip(other.0) {
            *lane += probability * other;
        }
    }

    #[inline]
    pub fn divided_by(self, divisor: f64) -> Self {
        Self(self.0.map(|lane| lane / divisor))
    }

    /// The value of the position before.
    #[inline]
    pub fn one_ply_earlier(self) -> Self {
        Self(std::array::from_fn(|lane| {
            self.0[lane] + f64::from(lane == Self::PLIES)
        }))
    }

    #[inline]
    pub fn win(&self, player: usize, ends_game: bool) -> Win {
        Win::of(self.payoffs(), player, ends_game, TIE)
    }

    /// Whether `player` would change from `other` to this.
    ///
    /// Between equal payoffs, a sole win comes first. Then a player who gets more than the
    /// `endless` payoff prefers fewer plies, and one who gets less prefers more. So a winner never
    /// cycles, and a loser cycles wherever possible.
    #[inline]
    pub fn beats(&self, other: &Self, player: usize, endless: &Self) -> bool {
        let gain = self.0[player] - other.0[player];
        if gain.abs() > TIE {
            return gain > 0.0;
        }
        let [win, other_win] = [self, other].map(|it| it.win(player, false));
        if win != other_win {
            return win > other_win;
        }
        let lead = self.0[player] - endless.0[player];
        let saved = (other.plies() - self.plies()) * lead.signum();
        lead.abs() > TIE && saved > 1e-6 + TIE * self.plies()
    }

    /// Whether `player` has no reason to prefer either.
    #[inline]
    pub fn ties(&self, other: &Self, player: usize) -> bool {
        (self.0[player] - other.0[player]).abs() <= TIE
            && self.win(player, false) == other.win(player, false)
    }

    /// Whether the two tie for `player` but differ for the others. Move order then decides.
    #[inline]
    pub fn is_kingmaker_tie(&self, other: &Self, player: usize) -> bool {
        let differs = |lane: usize| (self.0[lane] - other.0[lane]).abs() > 2.0 * TIE;
        self.ties(other, player) && (0..Self::PLIES).any(differs)
    }

    /// Whether `player` takes this move and not an `earlier` one.
    #[inline]
    pub fn replaces(&self, earlier: &Self, player: usize, endless: &Self) -> bool {
        self.0[player] - earlier.0[player] > TIE
            || self.beats(earlier, player, endless) && !self.is_kingmaker_tie(earlier, player)
    }
}
