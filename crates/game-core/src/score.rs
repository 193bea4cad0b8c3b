use core::fmt;
use core::ops::Neg;

use crate::{Outcome, Player};

/// The proven result of perfect play for one player, with its distance.
///
/// Scores are ordered as that player prefers them: quick wins, slow wins, the
/// draw, slow losses, quick losses. A ply is one move by either player.
///
/// ```
/// # use game_core::Score;
/// assert!(Score::win_in(3) > Score::win_in(5));
/// assert!(Score::loss_in(8) > Score::loss_in(2));
/// assert_eq!(-Score::win_in(3), Score::loss_in(3));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i16);

impl Score {
    const WON: i16 = 10_000;

    /// Neither player can force a win.
    pub const DRAW: Self = Self(0);
    /// A win too distant to count. As a lower bound it says "wins, sooner or later".
    pub const SLOWEST_WIN: Self = Self(1);
    /// A loss too distant to count. As an upper bound it says "loses, sooner or later".
    pub const SLOWEST_LOSS: Self = Self(-1);

    /// A win after `plies` more moves. From 9,999 on, this is [`Self::SLOWEST_WIN`].
    #[inline]
    pub const fn win_in(plies: u32) -> Self {
        if plies < Self::WON as u32 {
            Self(Self::WON - plies as i16)
        } else {
            Self::SLOWEST_WIN
        }
    }

    /// A loss after `plies` more moves.
    #[inline]
    pub const fn loss_in(plies: u32) -> Self {
        Self(-Self::win_in(plies).0)
    }

    /// The score, for `player`, of a game that has just ended in `outcome`.
    #[inline]
    pub const fn of(outcome: Outcome, player: Player) -> Self {
        Self((outcome.value() * player.sign()) as i16 * Self::WON)
    }

    /// How the game ends, if this is `player`'s score.
    #[inline]
    pub const fn outcome(self, player: Player) -> Outcome {
        match self.0 {
            1.. => Outcome::Win(player),
            0 => Outcome::Draw,
            _ => Outcome::Win(player.other()),
        }
    }

    /// The moves until the win or loss; `None` for a draw and for the slowest win and loss.
    #[inline]
    pub const fn plies(self) -> Option<u32> {
        if self.0.unsigned_abs() > 1 {
            Some((Self::WON as u16).saturating_sub(self.0.unsigned_abs()) as u32)
        } else {
            None
        }
    }

    /// The same result seen from one move earlier, by the same player.
    ///
    /// ```
    /// # use game_core::Score;
    /// assert_eq!(Score::loss_in(2).delayed(), Score::loss_in(3));
    /// ```
    #[inline]
    #[must_use]
    pub const fn delayed(self) -> Self {
        Self(self.0 - (self.0 > 1) as i16 + (self.0 < -1) as i16)
    }

    /// The score as an integer with the same order: 0 for a draw, `10,000 - n` for a win in `n`
    /// plies, and `n - 10,000` for a loss.
    #[inline]
    pub const fn rank(self) -> i16 {
        self.0
    }

    /// The inverse of [`Self::rank`]. A rank beyond ±10,000 cannot occur in a game, and counts as a
    /// win or loss in 0.
    #[inline]
    pub const fn from_rank(rank: i16) -> Self {
        Self(rank)
    }
}

impl Neg for Score {
    type Output = Self;

    /// The same result for the opponent.
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            1.. => "win",
            0 => "draw",
            _ => "loss",
        })?;
        if let Some(plies) = self.plies() {
            write!(f, " in {plies}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Proven bounds on a [`Score`]: `lower <= score <= upper`.
///
/// ```
/// # use game_core::{Bounds, Score};
/// let cannot_lose = Bounds::at_least(Score::DRAW);
/// let cannot_win = Bounds::at_most(Score::DRAW);
/// assert_eq!(cannot_lose.intersect(cannot_win).score(), Some(Score::DRAW));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    lower: Score,
    upper: Score,
}

impl Bounds {
    /// Nothing is proven.
    pub const UNKNOWN: Self = Self::new(Score::loss_in(0), Score::win_in(0));
    /// A win, at an unknown distance.
    pub const WIN: Self = Self::at_least(Score::SLOWEST_WIN);
    /// A loss, at an unknown distance.
    pub const LOSS: Self = Self::at_most(Score::SLOWEST_LOSS);

    /// No worse than `lower` and no better than `upper`.
    #[inline]
    pub const fn new(lower: Score, upper: Score) -> Self {
        Self { lower, upper }
    }

    /// Exactly `score`.
    #[inline]
    pub const fn exact(score: Score) -> Self {
        Self::new(score, score)
    }

    /// `score` or better.
    #[inline]
    pub const fn at_least(score: Score) -> Self {
        Self::new(score, Self::UNKNOWN.upper)
    }

    /// `score` or worse.
    #[inline]
    pub const fn at_most(score: Score) -> Self {
        Self::new(Self::UNKNOWN.lower, score)
    }

    /// The worst that the score can be.
    #[inline]
    pub const fn lower(self) -> Score {
        self.lower
    }

    /// The best that the score can be.
    #[inline]
    pub const fn upper(self) -> Score {
        self.upper
    }

    /// The exact score, if `lower == upper`.
    #[inline]
    pub fn score(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// How the game ends, if these are `player`'s bounds and they decide it.
    #[inline]
    pub fn outcome(self, player: Player) -> Option<Outcome> {
        let worst = self.lower.outcome(player);
        (worst == self.upper.outcome(player)).then_some(worst)
    }

    /// Whether `score` is still possible.
    #[inline]
    pub fn contains(self, score: Score) -> bool {
        self.lower <= score && score <= self.upper
    }

    /// The intersection of two bounds on the same score.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The same bounds seen from one move earlier, by the same player.
    #[inline]
    #[must_use]
    pub const fn delayed(self) -> Self {
        Self::new(self.lower.delayed(), self.upper.delayed())
    }
}

impl Neg for Bounds {
    type Output = Self;

    /// The same bounds for the opponent.
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.upper, -self.lower)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score() {
            Some(score) => write!(f, "{score}"),
            None => write!(f, "from {} to {}", self.lower, self.upper),
        }
    }
}
