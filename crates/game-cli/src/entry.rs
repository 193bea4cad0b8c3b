//! A game that a program offers.

use std::path::{Path, PathBuf};

use game_core::{Dialect, Notation, ParseError, ParseErrorKind, StableId};
use solvers::Book;

use crate::failure::Failure;

/// What the programs need of a game: text, and the freedom to use threads. Nothing implements it by hand.
pub trait Playable: Notation<Move: Send, Undo: Send> + Send + Sync + 'static {}

impl<G: Notation<Move: Send, Undo: Send> + Send + Sync + 'static> Playable for G {}

/// A game on a [`Cli`](crate::Cli)'s menu.
#[derive(Clone, Debug)]
#[must_use]
pub struct Entry<G> {
    pub(crate) name: String,
    pub(crate) size: Option<(usize, usize)>,
    pub(crate) start: G,
    pub(crate) built_in_book: Option<&'static [u8]>,
}

impl<G> Entry<G> {
    /// The game that `--game NAME` picks, from its starting position.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        Self {
            name: name.into(),
            size: None,
            start,
            built_in_book: None,
        }
    }

    /// The `--size` that picks it among the entries of its name. The first of them is the default.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self {
            size: Some((width, height)),
            ..self
        }
    }
}

/// The flags that choose an opening book.
#[derive(Debug, clap::Args)]
pub struct BookArgs {
    /// Use this opening book in place of the built-in one
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Use no opening book
    #[arg(long)]
    no_book: bool,
}

impl BookArgs {
    pub fn load<G: StableId>(&self, entry: &Entry<G>) -> Result<Option<Book<G>>, Failure> {
        if self.no_book {
            Ok(None)
        } else {
            Self::choose(self.book.as_deref(), entry)
        }
    }

    /// The book at `path`, or else the built-in one.
    pub fn choose<G: StableId>(
        path: Option<&Path>,
        entry: &Entry<G>,
    ) -> Result<Option<Book<G>>, Failure> {
        match (path, entry.built_in_book) {
            (Some(path), _) => Book::open(&entry.start, path)
                .map(Some)
                .map_err(|error| Failure::about(path.display(), error)),
            (None, Some(bytes)) => Book::from_bytes(&entry.start, bytes)
                .map(Some)
                .map_err(|error| Failure::about("the built-in book", error)),
            (None, None) => Ok(None),
        }
    }

    /// For a game that cannot have books.
    pub fn refuse(&self) -> Result<(), Failure> {
        if self.book.is_some() {
            Err(no_books())
        } else {
            Ok(())
        }
    }
}

pub fn no_books() -> Failure {
    Failure::Usage(
        "this game has no opening books: they need `StableId` and `Cli::game_with_books`".into(),
    )
}

/// The flag that settles how moves are numbered.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct DialectArgs {
    /// Read numbered moves as counting from 0, as BitBully and Kaggle write them
    #[arg(long)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    zero_based: bool,
}

impl DialectArgs {
    pub fn dialect(self, game: &impl Notation) -> Result<Dialect, Failure> {
        let dialect = if self.zero_based {
            Dialect::ZERO_BASED
        } else {
            Dialect::STANDARD
        };
        if game.speaks(dialect) {
            Ok(dialect)
        } else {
            Err(Failure::Usage("this game has no --zero-based form".into()))
        }
    }
}

/// The cause of an error in a position, with the flag that might mend it.
pub fn explain(error: &ParseError) -> String {
    let advice = if *error.kind() == ParseErrorKind::Zero {
        "; if they count from 0, give --zero-based"
    } else {
        ""
    };
    format!("{}{advice}", error.kind())
}
