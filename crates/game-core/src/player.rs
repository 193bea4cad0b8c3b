use core::fmt;

/// One of the two players.
///
/// ```
/// # use game_core::Player;
/// let names = ["White", "Black"];
/// assert_eq!(names[Player::First.other().index()], "Black");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who usually starts. Values that are not relative to the mover are positive in
    /// this player's favour.
    First,
    /// The other player.
    Second,
}

impl Player {
    /// The opponent.
    #[inline]
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 for the first player and 1 for the second, to index arrays.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for the first player and -1 for the second: the [`Outcome::value`] of their win.
    #[inline]
    pub const fn sign(self) -> i8 {
        match self {
            Self::First => 1,
            Self::Second => -1,
        }
    }
}

/// The player's [index](Player::index).
impl From<Player> for usize {
    fn from(player: Player) -> Self {
        player.index()
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["first", "second"][self.index()])
    }
}

/// How a game ended.
///
/// ```
/// # use game_core::{Outcome, Player};
/// assert_eq!(Outcome::Win(Player::First).to_string(), "the first player wins");
/// assert_eq!(Outcome::Draw.winner(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Player),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// 1 if the first player won, -1 if the second did, 0 for a draw.
    ///
    /// ```
    /// # use game_core::{Outcome, Player};
    /// assert_eq!(Outcome::Win(Player::Second).value(), -1);
    /// ```
    #[inline]
    pub const fn value(self) -> i8 {
        match self {
            Self::Win(player) => player.sign(),
            Self::Draw => 0,
        }
    }

    /// The winner, unless the game was drawn.
    #[inline]
    pub const fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }
}

impl From<Outcome> for i8 {
    fn from(outcome: Outcome) -> Self {
        outcome.value()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(player) => write!(f, "the {player} player wins"),
            Self::Draw => f.write_str("a draw"),
        }
    }
}
