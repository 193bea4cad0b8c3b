//! Proofs and guesses on one scale, so that alpha-beta can compare them.

use std::ops::Neg;

use game_core::{Bounds, Guess, Score};

/// Proven losses, then guesses with the draw at 0, then proven wins. It fits an `i16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(pub i32);

/// Proofs lie beyond this, by their rank.
const PROVEN: i32 = 20_000;

impl Merit {
    pub const INFINITE: Self = Self(32_000);

    #[inline(always)]
    pub fn of_score(score: Score) -> Self {
        let rank = i32::from(score.rank());
        Self(rank + PROVEN * rank.signum())
    }

    #[inline(always)]
    pub fn of_guess(guess: Guess) -> Self {
        Self(guess.points())
    }

    /// The win or loss that this proves. A draw looks like an even guess.
    #[inline(always)]
    pub fn decisive(self) -> Option<Score> {
        (self.0.abs() > PROVEN)
            .then(|| Score::from_rank((self.0 - PROVEN * self.0.signum()) as i16))
    }

    pub fn guess(self) -> Guess {
        Guess::new(self.0)
    }

    /// The nearest merit that agrees with `bounds`.
    #[inline(always)]
    pub fn within(self, bounds: Bounds) -> Self {
        self.max(Self::of_score(bounds.lower()))
            .min(Self::of_score(bounds.upper()))
    }

    /// The same result seen from one move earlier.
    #[inline(always)]
    pub fn delayed(self) -> Self {
        Self(self.0 - i32::from(self.0 > PROVEN + 1) + i32::from(self.0 < -PROVEN - 1))
    }

    /// The same result seen from one move later.
    #[inline(always)]
    pub fn sooner(self) -> Self {
        Self(self.0 + i32::from(self.0 > PROVEN + 1) - i32::from(self.0 < -PROVEN - 1))
    }

    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Neg for Merit {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
