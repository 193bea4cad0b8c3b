use core::fmt;
use core::ops::Neg;

use crate::{Candidate, Game, Key};

/// A game that is won on points, so that it matters by how many.
///
/// Endless play is a draw, with a margin of 0 whatever the points so far.
///
/// [`margin`](Self::margin) is all that is needed. The other methods are hints, and as with
/// [`Game`]'s, a wrong one silently makes a wrong proof.
///
/// ```
/// use game_core::{Game, Player, Scored};
///
/// /// Takes the move that gains most at once.
/// fn greedy<G: Scored>(game: &G) -> Option<G::Move> {
///     game.moves().max_by_key(|mv| {
///         let mut child = game.clone();
///         child.play(mv.clone());
///         child.margin() * i32::from(game.turn().sign())
///     })
/// }
/// ```
pub trait Scored: Game {
    /// The first player's points less the second's. In a finished game its sign agrees with
    /// [`winner`](Game::winner).
    ///
    /// Positions with equal exact [keys](Game::key) have equal margins.
    fn margin(&self) -> i32;

    /// Hint: what is proven without search about the first player's margin at the end of perfect
    /// play. Only asked of unfinished games.
    #[inline]
    fn margin_bounds(&self) -> MarginBounds {
        MarginBounds::UNKNOWN
    }

    /// Hint: a key that leaves out the points already banked.
    ///
    /// Positions may share it whenever perfect play adds the same to the lead of the player to
    /// move, whoever that is. Only asked of unfinished games.
    #[inline]
    fn gain_key(&self) -> Option<Key> {
        self.key()
    }

    /// Hint: the moves worth searching for the best margin, with priorities.
    ///
    /// It may leave moves out as long as it keeps a best one. [`Game::candidates`] will not do,
    /// since the quickest win need not be the largest. Previews are ignored. Only asked of
    /// unfinished games.
    #[inline]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<Self::Move>> {
        self.moves().map(Candidate::new)
    }

    /// Hint: like [`margin_bounds`](Self::margin_bounds), but for proofs that take some work.
    ///
    /// It is asked once a position is about to be searched for whether the first player's margin is
    /// `goal` or more. Bounds on one side of that spare the search, so this is the place to play
    /// out the last few moves quickly, and to skip a proof that cannot get there. They must be
    /// true whatever the goal. Only asked of unfinished games.
    #[inline]
    fn settle_margin(&self, goal: i32) -> MarginBounds {
        let _ = goal;
        MarginBounds::UNKNOWN
    }

    /// Hint: a guess at the first player's margin at the end of perfect play.
    ///
    /// Solvers look ahead with it to order moves, where a proof is large enough to repay that. A
    /// point of it counts for 100 of a [candidate's](Self::margin_candidates) priority. No proof
    /// rests on it. Only asked of unfinished games.
    #[inline]
    fn margin_estimate(&self) -> Option<f32> {
        None
    }
}

/// What is proven about one player's final margin: it lies from `lower` to `upper`, both included.
///
/// ```
/// # use game_core::MarginBounds;
/// let bounds = MarginBounds::at_least(2).intersect(-MarginBounds::at_least(-2));
/// assert_eq!(bounds.margin(), Some(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MarginBounds {
    lower: i32,
    upper: i32,
}

impl MarginBounds {
    /// Nothing is proven.
    pub const UNKNOWN: Self = Self::new(-i32::MAX, i32::MAX);

    /// No less than `lower` and no more than `upper`. `i32::MIN` counts as `-i32::MAX`, so that
    /// every margin has an opposite.
    #[inline]
    pub const fn new(lower: i32, upper: i32) -> Self {
        Self {
            lower: lower + (lower == i32::MIN) as i32,
            upper: upper + (upper == i32::MIN) as i32,
        }
    }

    /// Exactly `margin`.
    #[inline]
    pub const fn exact(margin: i32) -> Self {
        Self::new(margin, margin)
    }

    /// `margin` or more.
    #[inline]
    pub const fn at_least(margin: i32) -> Self {
        Self::new(margin, Self::UNKNOWN.upper)
    }

    /// `margin` or less.
    #[inline]
    pub const fn at_most(margin: i32) -> Self {
        Self::new(Self::UNKNOWN.lower, margin)
    }

    /// The least that the margin can be.
    #[inline]
    pub const fn lower(self) -> i32 {
        self.lower
    }

    /// The most that the margin can be.
    #[inline]
    pub const fn upper(self) -> i32 {
        self.upper
    }

    /// The margin, if only one is left.
    #[inline]
    pub fn margin(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether `margin` is still possible.
    #[inline]
    pub fn contains(self, margin: i32) -> bool {
        self.lower <= margin && margin <= self.upper
    }

    /// What two proofs about one margin say together.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            lower: self.lower.max(other.lower),
            upper: self.upper.min(other.upper),
        }
    }
}

impl Neg for MarginBounds {
    type Output = Self;

    /// The same bounds for the opponent.
    #[inline]
    fn neg(self) -> Self {
        Self {
            lower: -self.upper,
            upper: -self.lower,
        }
    }
}

impl fmt::Display for MarginBounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lower, upper } = *self;
        match (lower > Self::UNKNOWN.lower, upper < Self::UNKNOWN.upper) {
            _ if lower == upper => write!(f, "{lower}"),
            (true, true) => write!(f, "{lower} to {upper}"),
            (true, false) => write!(f, "at least {lower}"),
            (false, true) => write!(f, "at most {upper}"),
            (false, false) => f.write_str("unknown"),
        }
    }
}
