use alloc::string::String;

use thiserror::Error;

use crate::Player;

/// Why a move cannot be played. The string names the place, such as `column 4`.
///
/// ```
/// # use game_core::PlayError;
/// assert_eq!(PlayError::Full("column 4".into()).to_string(), "column 4 is full");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The place holds a piece.
    #[error("{0} is taken")]
    Taken(String),
    /// The place has no room.
    #[error("{0} is full")]
    Full(String),
    /// The place has nothing to move.
    #[error("{0} is empty")]
    Empty(String),
    /// The board has no such place.
    #[error("there is no {0}")]
    Missing(String),
    /// The rules forbid the move for another reason.
    #[error("{0} is not a legal move")]
    Illegal(String),
}

/// Why no game can reach a position. Columns and rows count from 1.
///
/// ```
/// # use game_core::{Player, PositionError};
/// let error = PositionError::PlayedOn(Player::First);
/// assert_eq!(error.to_string(), "play went on after the first player had won");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The board has the wrong size.
    #[error("expected {expected} {unit}, found {found}")]
    Size {
        /// What was counted, such as `rows`.
        unit: &'static str,
        /// How many there should be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// A stone has an empty cell below it.
    #[error("the stone in column {column}, row {row} from the bottom, is floating")]
    Floating {
        /// The column, from the left.
        column: usize,
        /// The row, from the bottom.
        row: usize,
    },
    /// Taking turns cannot give these numbers of stones.
    #[error("wrong stone counts: the first player has {first} and the second has {second}")]
    StoneCounts {
        /// The first player's stones.
        first: usize,
        /// The second player's stones.
        second: usize,
    },
    /// The stated player to move does not match the stones.
    #[error("it cannot be the {0} player's turn with these stones")]
    WrongTurn(Player),
    /// Moves were made after this player had won.
    #[error("play went on after the {0} player had won")]
    PlayedOn(Player),
    /// Any other reason, in words.
    #[error("{0}")]
    Impossible(String),
}

/// Why text is not a move or a position, and where.
///
/// ```
/// # use game_core::{Grid, ParseErrorKind};
/// let error = Grid::parse("x?o", 3, 1).unwrap_err();
/// assert!(matches!(error.kind(), ParseErrorKind::Syntax { .. }));
/// assert_eq!(error.offset(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{kind} (at character {})", offset + 1)]
pub struct ParseError {
    kind: ParseErrorKind,
    offset: usize,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The text has the wrong form.
    #[error("expected {expected}, found {found:?}")]
    Syntax {
        /// What was expected.
        expected: String,
        /// What was found.
        found: String,
    },
    /// A move is numbered 0, but moves count from 1.
    #[error("found a 0, but moves count from 1")]
    Zero,
    /// A move is readable but illegal.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// A position is readable but impossible.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl ParseError {
    /// An error at the start of the text.
    pub fn new(kind: impl Into<ParseErrorKind>) -> Self {
        Self {
            kind: kind.into(),
            offset: 0,
        }
    }

    /// A [`ParseErrorKind::Syntax`] error at the start of the text. A long `found` is cut short.
    pub fn expected(expected: impl Into<String>, found: &str) -> Self {
        let found = found.chars().take(24).collect();
        Self::new(ParseErrorKind::Syntax {
            expected: expected.into(),
            found,
        })
    }

    /// Converts the offset from one in `part` to one in `whole`. `part` must be a slice of `whole`.
    ///
    /// ```
    /// # use game_core::ParseError;
    /// let text = "1 2 ?";
    /// let error = ParseError::expected("a number", &text[4..]).within(text, &text[4..]);
    /// assert_eq!(error.offset(), 4);
    /// ```
    #[must_use]
    pub fn within(mut self, whole: &str, part: &str) -> Self {
        let bytes = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
        self.offset += whole
            .get(..bytes)
            .map_or(0, |before| before.chars().count());
        self
    }

    /// The cause.
    pub const fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// How many characters come before the fault.
    pub const fn offset(&self) -> usize {
        self.offset
    }
}

impl From<PlayError> for ParseError {
    fn from(error: PlayError) -> Self {
        Self::new(error)
    }
}

impl From<PositionError> for ParseError {
    fn from(error: PositionError) -> Self {
        Self::new(error)
    }
}
