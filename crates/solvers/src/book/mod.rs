//! Opening books: exact scores, worked out once and stored.

mod builder;
mod format;
mod journal;

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use game_core::{Score, StableId};
use thiserror::Error;

pub use self::builder::{BookBuilder, BookProgress};
use self::format::Contents;

/// Why a book cannot be read or built.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BookError {
    /// The data does not start like a book.
    #[error("this is not an opening book")]
    NotABook,
    /// A later release wrote it.
    #[error("the book has format version {0}, which is newer than this program can read")]
    Newer(u16),
    /// Its end is missing.
    #[error("the book is cut short")]
    Truncated,
    /// Its contents do not match its checksum or its format.
    #[error("the book is damaged")]
    Damaged,
    /// It is for other rules, or another board size.
    #[error("the book is for {found:?}, not for {expected:?}")]
    WrongGame {
        /// The [`StableId::rules_id`] of the game in hand.
        expected: String,
        /// The one in the file.
        found: String,
    },
    /// A build was stopped. Building again goes on from there.
    #[error("the build was stopped; run it again to resume")]
    Stopped,
    /// A position's score cannot be proven, as in a game with endless lines.
    #[error("a position cannot be solved within the ply limit")]
    Unsolvable,
    /// A build would have over 20 million positions, or cannot fit the size that it was given.
    #[error("the book would be too large; ask for fewer plies")]
    TooLarge,
    /// The tables for a build cannot be allocated.
    #[error(transparent)]
    Memory(#[from] crate::MemoryError),
    /// A file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The exact scores of early positions, for [`Exact::book`](crate::Exact::book). Clones share their data.
///
/// ```
/// use connect4::Connect4;
/// use solvers::game_core::Score;
/// use solvers::Book;
///
/// let book = Book::from_bytes(&Connect4::new(), connect4::BOOK)?;
/// assert_eq!(book.get(&Connect4::new()), Some(Score::win_in(41)));
/// # Ok::<(), solvers::BookError>(())
/// ```
pub struct Book<G> {
    contents: Arc<Contents>,
    /// The game's [`StableId`] methods, so that solvers need no such bound.
    position_id: fn(&G) -> Option<u128>,
    rules_id: fn(&G) -> String,
}

impl<G: StableId> Book<G> {
    /// Reads a book for the rules that `game` is played by.
    ///
    /// # Errors
    /// If `bytes` are not a whole, undamaged book for those rules.
    pub fn from_bytes(game: &G, bytes: &[u8]) -> Result<Self, BookError> {
        let contents = Contents::decode(bytes)?;
        if contents.rules != game.rules_id() {
            return Err(BookError::WrongGame {
                expected: game.rules_id(),
                found: contents.rules,
            });
        }
        Ok(Self {
            contents: Arc::new(contents),
            position_id: G::position_id,
            rules_id: G::rules_id,
        })
    }

    /// Reads a book from a file.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`Self::from_bytes`].
    pub fn open(game: &G, path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::from_bytes(game, &format::read_file(path.as_ref())?)
    }
}

impl<G> Book<G> {
    /// The score of the player to move, if the book has the position.
    pub fn get(&self, game: &G) -> Option<Score> {
        self.consult(game).0.filter(|_| self.is_for(game))
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.contents.len
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The book has every unfinished position up to this many plies from where it starts, and some beyond.
    pub fn plies(&self) -> u32 {
        self.contents.plies.into()
    }

    /// One type may serve several variants of a game.
    pub(crate) fn is_for(&self, game: &G) -> bool {
        (self.rules_id)(game) == self.contents.rules
    }

    /// The score of a position of the right rules, and whether any entry has a greater id.
    pub(crate) fn consult(&self, game: &G) -> (Option<Score>, bool) {
        match (self.position_id)(game) {
            Some(id) if id <= self.contents.last_id => (self.contents.get(id), true),
            _ => (None, false),
        }
    }
}

impl<G> Clone for Book<G> {
    fn clone(&self) -> Self {
        Self {
            contents: Arc::clone(&self.contents),
            ..*self
        }
    }
}

impl<G> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({}, {} positions)", self.contents.rules, self.len())
    }
}
