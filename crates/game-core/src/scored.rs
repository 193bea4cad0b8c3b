use core::fmt;
use core::ops::Neg;

use crate::{Candidate, Game, Key};

/// A game that is won on points, where the margin of victory matters.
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
    /// The first player's points minus the second's. In a finished game its sign agrees with
    /// [`winner`](Game::winner).
    ///
    /// Positions with equal exact [keys](Game::key) have equal margins.
    fn margin(&self) -> i32;

    /// Hint: bounds on the first player's final margin under perfect play, proven without search.
    /// Only called on unfinished games.
    #[inline]
    fn margin_bounds(&self) -> MarginBounds {
        MarginBounds::UNKNOWN
    }

    /// Hint: a key that leaves out the points already banked.
    ///
    /// Positions may share it if `final margin - current margin` under perfect play is equal, seen
    /// from the player to move. That player may differ between them. Only called on unfinished
    /// games.
    #[inline]
    fn gain_key(&self) -> Option<Key> {
        self.key()
    }

    /// Hint: the moves worth searching for the best margin, with priorities.
    ///
    /// It may leave moves out as long as it keeps a best one. [`Game::candidates`] cannot serve,
    /// since the quickest win need not be the largest. Previews are ignored. Only called on
    /// unfinished games.
    #[inline]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<Self::Move>> {
        self.moves().map(Candidate::new)
    }

    /// Hint: like [`margin_bounds`](Self::margin_bounds), but for proofs too costly to try at every
    /// node.
    ///
    /// The solver calls it just before a null-window search of `margin >= goal`, for the first
    /// player, and skips that search if `lower >= goal` or `upper < goal`. Use it for a fast
    /// endgame solver, and use `goal` to skip proofs that could give no cutoff. The bounds must
    /// hold for any `goal`. Only called on unfinished games.
    #[inline]
    fn settle_margin(&self, goal: i32) -> MarginBounds {
        let _ = goal;
        MarginBounds::UNKNOWN
    }

    /// Hint: an estimate of the first player's final margin under perfect play.
    ///
    /// Solvers order moves by a shallow search on it, where the subtree is large enough to repay
    /// that. One point of margin equals 100 of [candidate](Self::margin_candidates) priority. No
    /// proof depends on it. Only called on unfinished games.
    #[inline]
    fn margin_estimate(&self) -> Option<f32> {
        None
    }
}

/// Proven bounds on one player's final margin: `lower <= margin <= upper`.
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
    /// negation cannot overflow.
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

    /// The lower bound.
    #[inline]
    pub const fn lower(self) -> i32 {
        self.lower
    }

    /// The upper bound.
    #[inline]
    pub const fn upper(self) -> i32 {
        self.upper
    }

    /// The exact margin, if `lower == upper`.
    #[inline]
    pub fn margin(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Whether `margin` is still possible.
    #[inline]
    pub fn contains(self, margin: i32) -> bool {
        self.lower <= margin && margin <= self.upper
    }

    /// The intersection of two bounds on the same margin.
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
