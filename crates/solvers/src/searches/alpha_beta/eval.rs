//! Proofs and guesses on one scale, so that alpha-beta can compare them.

use std::ops::Neg;

use game_core::{Bounds, Guess, Outcome, Player, Score};

/// A win's evaluation is `WIN + rank - ply`, with its [`Score::rank`]. No guess comes near.
const WIN: i32 = 20_000;

/// Proven losses, then guesses with the draw at 0, then proven wins. It fits an `i16`.
///
/// Like a chess program's mate scores, wins and losses count their distance from the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Eval(pub i32);

impl Eval {
    pub const DRAW: Self = Self(0);
    pub const INFINITY: Self = Self(32_000);

    /// The score of a position at `ply`.
    #[inline]
    pub fn of_score(score: Score, ply: usize) -> Self {
        let rank = i32::from(score.rank());
        let offset = WIN - ply as i32;
        Self(match rank {
            1.. => rank + offset,
            0 => 0,
            _ => rank - offset,
        })
    }

    /// For `player`, a game that `winner` has won at `ply`.
    #[inline]
    pub fn of_win(winner: Player, player: Player, ply: usize) -> Self {
        Self::of_score(Score::of(Outcome::Win(winner), player), ply)
    }

    #[inline]
    pub fn of_guess(guess: Guess) -> Self {
        Self(guess.points())
    }

    /// Whether this is a proven win or loss. A draw looks like an even guess.
    #[inline]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > Guess::MAX.points()
    }

    /// The win or loss that this proves for the root.
    pub fn score(self) -> Option<Score> {
        let rank = self.counted_from(0).0 - WIN * self.0.signum();
        self.is_decisive().then(|| Score::from_rank(rank as i16))
    }

    pub fn guess(self) -> Guess {
        Guess::new(self.0)
    }

    /// Makes a win's or loss's distance relative to `ply` instead of the root, for storing in the
    /// table.
    ///
    /// A win too distant to count stays the slowest win.
    #[inline]
    pub fn counted_from(self, ply: usize) -> Self {
        if self.is_decisive() {
            Self(self.0.signum() * (self.0.abs() + ply as i32).max(WIN + 1))
        } else {
            self
        }
    }

    /// The inverse of [`Self::counted_from`].
    #[inline]
    pub fn counted_from_root(self, ply: usize) -> Self {
        if self.is_decisive() {
            Self(self.0 - self.0.signum() * ply as i32)
        } else {
            self
        }
    }

    /// The least evaluation that beats this one.
    #[inline]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The greatest evaluation that this one beats.
    #[inline]
    pub fn previous(self) -> Self {
        Self(self.0 - 1)
    }
}

impl Neg for Eval {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A position's proven [`Bounds`], as evaluations.
#[derive(Clone, Copy)]
pub struct EvalBounds {
    pub lower: Eval,
    pub upper: Eval,
}

impl EvalBounds {
    #[inline]
    pub fn new(bounds: Bounds, ply: usize) -> Self {
        Self {
            lower: Eval::of_score(bounds.lower(), ply),
            upper: Eval::of_score(bounds.upper(), ply),
        }
    }

    #[inline]
    pub fn exact(eval: Eval) -> Self {
        Self {
            lower: eval,
            upper: eval,
        }
    }

    /// The result of a search within the window, if the bounds alone give it.
    #[inline]
    pub fn cutoff(self, alpha: Eval, beta: Eval) -> Option<Eval> {
        if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// The nearest evaluation that the bounds allow.
    #[inline]
    pub fn clamp(self, eval: Eval) -> Eval {
        eval.max(self.lower).min(self.upper)
    }
}

impl Neg for EvalBounds {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self {
            lower: -self.upper,
            upper: -self.lower,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn proofs_outrank_guesses_and_keep_their_distance() {
        let distant_win = Eval::of_score(Score::SLOWEST_WIN, 1_000);
        assert!(distant_win > Eval::of_guess(Guess::MAX));
        assert_eq!(distant_win.score(), Some(Score::SLOWEST_WIN));
        assert_eq!(Eval::of_guess(Guess::MAX).score(), None);

        let loss = Eval::of_score(Score::loss_in(4), 3);
        assert_eq!(loss.score(), Some(Score::loss_in(7)));
        let transposed = loss.counted_from(3).counted_from_root(5);
        assert_eq!(transposed.score(), Some(Score::loss_in(9)));
    }
}
