//! How far a build has got, and why it may not finish.

use thiserror::Error;

use crate::machinery::book::BookError;

/// How far the build of a [`Tablebase`](crate::Tablebase) has got.
///
/// It first explores until `explored` has caught up with `found`, and then solves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TablebaseProgress {
    /// The unfinished positions found.
    pub found: usize,
    /// How many of them have had their moves listed.
    pub explored: usize,
    /// How many are known to be won or lost. Those left at the end are drawn.
    pub decided: usize,
    /// Every win and loss within this many plies is known.
    pub plies: u32,
    /// The memory that counts against the cap.
    pub bytes: usize,
}

/// Why a [`Tablebase`](crate::Tablebase) cannot be built.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum TablebaseError {
    /// A position has no key, or only a hash.
    #[error("a tablebase needs an exact key for every position")]
    NoKey,
    /// A position has no [`position_id`](game_core::StableId::position_id).
    #[error("a stored tablebase needs a stable id for every position")]
    NoId,
    /// The positions need more memory than the cap or the system allows, or are over 805 million.
    #[error(
        "the tablebase outgrew its memory at {} MiB, with {} positions found and {} of them explored",
        .0.bytes.div_ceil(1 << 20), .0.found, .0.explored
    )]
    TooLarge(TablebaseProgress),
    /// The build was stopped. It cannot be resumed.
    #[error("the build was stopped, with {} positions found", .0.found)]
    Stopped(TablebaseProgress),
    /// The file cannot be written, or holds something else.
    #[error(transparent)]
    Book(#[from] BookError),
}
