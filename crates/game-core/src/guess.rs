use core::ops::Neg;

/// A heuristic evaluation of a position for one player: higher is better, and 0 is even.
///
/// Alpha-beta only compares guesses, so any scale will do. MCTS reads them as expected results,
/// where 10,000 points are a sure win. A proven [`Score`](crate::Score) always takes precedence.
///
/// ```
/// # use game_core::Guess;
/// assert_eq!(Guess::from_expected(0.25), Guess::new(2_500));
/// assert_eq!(Guess::new(i32::MAX), Guess::MAX);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guess(i16);

impl Guess {
    /// Neither player is ahead.
    pub const EVEN: Self = Self(0);
    /// As good as won: 10,000 points.
    pub const MAX: Self = Self(10_000);

    /// A guess of `points`, clamped to ±10,000.
    #[inline]
    pub fn new(points: i32) -> Self {
        Self(points.clamp(-Self::MAX.points(), Self::MAX.points()) as i16)
    }

    /// A guess from an expected result between -1 (lost) and 1 (won). NaN counts as even.
    #[inline]
    pub fn from_expected(result: f64) -> Self {
        Self::new((result * f64::from(Self::MAX.0) + 0.5_f64.copysign(result)) as i32)
    }

    /// The points, from -10,000 to 10,000.
    #[inline]
    pub const fn points(self) -> i32 {
        self.0 as i32
    }

    /// The guess as an expected result, from -1 to 1.
    #[inline]
    pub fn expected(self) -> f64 {
        f64::from(self.0) / f64::from(Self::MAX.0)
    }
}

impl Neg for Guess {
    type Output = Self;

    /// The same evaluation for the opponent.
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}
