//! Opening books: exact scores, worked out once and stored.

mod destination;
mod error;
mod fingerprint;
pub mod format;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use game_core::{Score, StableId};

pub use self::destination::Destination;
pub use self::error::BookError;
pub use self::fingerprint::Fingerprint;
use self::format::{Contents, ENVELOPE};

/// The exact scores of early positions, for [`Exact::book`](crate::Exact::book).
///
/// Clones share their data.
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
#[derive(Clone)]
pub struct Book<G> {
    contents: Arc<Contents>,
    /// The game's [`StableId`] methods, so that solvers need no such bound.
    position_id: fn(&G) -> Option<u128>,
    rules_id: fn(&G) -> String,
}

impl<G: StableId> Book<G> {
    /// Reads a book for the rules that `game` is played by.
    ///
    /// The rules must have the book's name. If `game` is where the book starts, they must also play
    /// as they did when it was built.
    ///
    /// # Errors
    /// If `bytes` are not a whole, undamaged book for those rules.
    pub fn from_bytes(game: &G, bytes: &[u8]) -> Result<Self, BookError> {
        let contents = Contents::decode(bytes, &game.rules_id())?;
        match contents.fingerprint {
            Some(stored)
                if game.position_id() == Some(stored.start) && stored != Fingerprint::of(game) =>
            {
                Err(BookError::OtherRules)
            }
            _ => Ok(Self::new(contents)),
        }
    }

    pub(crate) fn new(contents: Arc<Contents>) -> Self {
        Self {
            contents,
            position_id: G::position_id,
            rules_id: G::rules_id,
        }
    }

    /// Reads a book from a file.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`Self::from_bytes`].
    pub fn open(game: &G, path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::from_bytes(game, &ENVELOPE.read_file(path.as_ref())?)
    }
}

impl<G> Book<G> {
    /// The score of the player to move, if the book has the position.
    pub fn get(&self, game: &G) -> Option<Score> {
        self.probe(game).score.filter(|_| self.is_for(game))
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.contents.len
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The book has every unfinished position up to this many plies from its start, and some
    /// beyond. It is 65,535 for a [tablebase](crate::TablebaseBuilder::build_book), which has all.
    pub fn plies(&self) -> u32 {
        self.contents.plies.into()
    }

    /// Whether the book is for the rules of `game`: one type may serve several variants.
    pub(crate) fn is_for(&self, game: &G) -> bool {
        (self.rules_id)(game) == self.contents.rules
    }

    /// Looks up a position of the right rules.
    pub(crate) fn probe(&self, game: &G) -> BookProbe {
        let id = (self.position_id)(game).filter(|&id| id <= self.contents.last_id);
        BookProbe {
            score: id.and_then(|id| self.contents.get(id)),
            is_in_range: id.is_some(),
        }
    }
}

/// What a book says of a position.
pub struct BookProbe {
    /// For the player to move.
    pub score: Option<Score>,
    /// Whether the book has ids as large as this one. Ids tend to grow as a game goes on, so a
    /// search stops probing below a position that is out of range.
    pub is_in_range: bool,
}

impl<G> fmt::Debug for Book<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({}, {} positions)", self.contents.rules, self.len())
    }
}
