//! Opening books of any game.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use game_core::{Score, StableId};
use solvers::{
    Book, BookBuilder, BookError, BookProgress, Shard, TablebaseBuilder, TablebaseError,
    TablebaseProgress,
};

use super::game::AnyGame;
use super::kinds::Playable;
use crate::IS_NATIVE;

/// An opening book. It may only be asked about the game that it was opened for.
#[derive(Clone)]
pub struct AnyBook(Arc<dyn DynBook>);

trait DynBook: Any + Send + Sync {
    fn score(&self, game: &AnyGame) -> Option<Score>;
    fn positions(&self) -> usize;
}

impl<G: Playable> DynBook for Book<G> {
    fn score(&self, game: &AnyGame) -> Option<Score> {
        self.get(game.downcast())
    }

    fn positions(&self) -> usize {
        self.len()
    }
}

impl AnyBook {
    fn new<G: Playable>(book: Book<G>) -> Self {
        Self(Arc::new(book))
    }

    pub(crate) fn downcast<G: Playable>(&self) -> &Book<G> {
        let book: &dyn Any = &*self.0;
        book.downcast_ref().expect("a book stays with its own game")
    }

    /// The score of the player to move, if the book has the position.
    pub fn score(&self, game: &AnyGame) -> Option<Score> {
        self.0.score(game)
    }

    /// How many it has.
    pub fn positions(&self) -> usize {
        self.0.positions()
    }
}

type BookResult = Result<AnyBook, BookError>;
/// The file that was written.
type ShardResult = Result<PathBuf, BookError>;
/// The number of positions.
type TablebaseResult = Result<usize, TablebaseError>;
type OnProgress<'a, P> = &'a mut dyn FnMut(&P);

/// The ways to get a book for one game. Each takes the game's starting position.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each has the name of what it calls")]
pub struct BookFunctions {
    pub position_id: fn(&AnyGame) -> Option<u128>,
    pub open: fn(&AnyGame, &Path) -> BookResult,
    pub from_bytes: fn(&AnyGame, &[u8]) -> BookResult,
    pub build: fn(&AnyGame, &BookBuilder, &Path, OnProgress<'_, BookProgress>) -> BookResult,
    pub build_shard:
        fn(&AnyGame, &BookBuilder, &Path, Shard, OnProgress<'_, BookProgress>) -> ShardResult,
    pub build_tablebase: fn(
        &AnyGame,
        &TablebaseBuilder,
        &Path,
        OnProgress<'_, TablebaseProgress>,
    ) -> TablebaseResult,
}

/// Where this fails, the compiler drops what follows it.
#[inline(always)]
fn check_files() -> Result<(), BookError> {
    let unsupported = || io::Error::from(io::ErrorKind::Unsupported).into();
    IS_NATIVE.then_some(()).ok_or_else(unsupported)
}

impl BookFunctions {
    pub(crate) fn of<G: Playable + StableId>() -> Self {
        Self {
            position_id: |game| game.downcast::<G>().position_id(),
            open: |start, path| {
                check_files()?;
                Book::<G>::open(start.downcast(), path).map(AnyBook::new)
            },
            from_bytes: |start, bytes| {
                Book::<G>::from_bytes(start.downcast(), bytes).map(AnyBook::new)
            },
            build: |start, builder, path, on_progress| {
                check_files()?;
                let book = builder.build(start.downcast::<G>(), path, on_progress)?;
                Ok(AnyBook::new(book))
            },
            build_shard: |start, builder, path, shard, on_progress| {
                check_files()?;
                builder.build_shard(start.downcast::<G>(), path, shard, on_progress)
            },
            build_tablebase: |start, builder, path, on_progress| {
                check_files()?;
                Ok(builder
                    .build_book(start.downcast::<G>(), path, on_progress)?
                    .len())
            },
        }
    }
}
