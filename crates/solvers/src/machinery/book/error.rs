//! What can go wrong with a book.

use std::io;

use thiserror::Error;

use crate::machinery::memory::MemoryError;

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
        /// The [`rules_id`](game_core::StableId::rules_id) of the game in hand.
        expected: String,
        /// The one in the file.
        found: String,
    },
    /// The book or its journal has this game's name, but play from the start has changed.
    #[error("the book or its journal was built for other rules, or from another start")]
    OtherRules,
    /// The file holds a deeper book or a larger tablebase than the one to be built.
    #[error("the file holds a deeper book, with positions that the new one lacks")]
    Deeper,
    /// A build was stopped. Building again goes on from there.
    #[error("the build was stopped; run it again to resume")]
    Stopped,
    /// A position's score cannot be proven, as in a game with endless lines.
    #[error("a position cannot be solved within the ply limit")]
    Unsolvable,
    /// A build would have over 20 million positions, or cannot fit the memory or the size that it
    /// was given.
    #[error("the book would be too large for the memory or its size; ask for fewer plies")]
    TooLarge,
    /// A shard is missing, repeated, cut short or from another job. The text names it.
    #[error("{0}")]
    Shard(String),
    /// The tables for a build cannot be allocated.
    #[error(transparent)]
    Memory(#[from] MemoryError),
    /// A file cannot be read or written, or another build is writing it.
    #[error(transparent)]
    Io(#[from] io::Error),
}
