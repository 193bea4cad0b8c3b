//! Builds opening books: solves every early position exactly, and stores the scores.

mod audit;
mod build;
mod journal;
mod listing;
mod options;
mod parameters;
mod positions;
mod shard;

use std::path::{Path, PathBuf};

use game_core::StableId;
use game_support::shard::Shard;
use game_support::threads::MAX_THREADS;

pub use self::build::BookProgress;
use self::options::Options;
use self::positions::PositionList;
use crate::machinery::book::format::Rules;
use crate::machinery::book::{Book, BookError};
use crate::machinery::table::DEFAULT_BYTES;
use crate::vocabulary::{Limits, StopHandle};

/// Builds a [`Book`] of every position up to a number of plies, each with a best move.
///
/// Results go to `<path>.journal` as they are found, so a build that is stopped
/// or killed loses nothing, and a deeper build reuses them. The book itself
/// appears at once, whole.
///
/// ```
/// use solvers::BookBuilder;
///
/// let folder = tempfile::tempdir()?;
/// let start = connect4::Board::<5, 4>::new();
/// let book = BookBuilder::new(2).build(&start, folder.path().join("5x4.book"), |_| {})?;
/// assert_eq!(book.get(&start), Some(solvers::game_core::Score::DRAW));
/// # Ok::<(), solvers::BookError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookBuilder(Options);

impl BookBuilder {
    /// A builder for all positions up to `plies` moves from the start, on one thread.
    pub fn new(plies: u16) -> Self {
        Self(Options {
            plies,
            threads: 1,
            table_bytes: DEFAULT_BYTES,
            extend_above: None,
            max_bytes: usize::MAX,
            limits: Limits::new(),
            force: false,
            shards: None,
        })
    }

    /// Solves `count` positions at a time, from 1 to 256, or as many as threads can be started.
    pub fn threads(mut self, count: usize) -> Self {
        self.0.threads = count.clamp(1, MAX_THREADS);
        self
    }

    /// Gives the threads a shared table of this size, instead of 64 MiB.
    ///
    /// A long build gains from gigabytes.
    pub fn table_bytes(mut self, bytes: usize) -> Self {
        self.0.table_bytes = bytes;
        self
    }

    /// Extends the book by a ply, recursively, below each position that took more than `nodes`
    /// nodes.
    pub fn extend_above(mut self, nodes: u64) -> Self {
        self.0.extend_above = Some(nodes);
        self
    }

    /// Leaves out the extensions that save the least search, until the file fits.
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.0.max_bytes = bytes;
        self
    }

    /// Replaces even a deeper book, a damaged one, or a book and a journal from before a change of
    /// the rules. A book with the same plies is deeper if it has more extensions.
    pub fn force(mut self) -> Self {
        self.0.force = true;
        self
    }

    /// Keeps such files and fails, as it does by default: the opposite of [`Self::force`].
    pub fn careful(mut self) -> Self {
        self.0.force = false;
        self
    }

    /// Ends the build with [`BookError::Stopped`] if `handle` is stopped.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.0.limits = self.0.limits.stop(handle);
        self
    }

    /// Starts from the files that [`Self::build_shard`] wrote, which must be all of one build with
    /// these plies and extensions.
    pub fn merge(mut self, shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.0.shards = Some(shards.into_iter().map(Into::into).collect());
        self
    }

    /// Builds or resumes one machine's share of the book at `path`, for [`Self::merge`].
    ///
    /// Returns the file that it wrote, `<path>.K-of-N`. That has a journal of its own.
    ///
    /// ```
    /// use solvers::{BookBuilder, Shard};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let (start, path) = (connect4::Board::<5, 4>::new(), folder.path().join("5x4.book"));
    /// let builder = BookBuilder::new(2);
    /// let mut files = Vec::new();
    /// for shard in (1..=3).filter_map(|number| Shard::new(number, 3)) {
    ///     files.push(builder.build_shard(&start, &path, shard, |_| {})?);
    /// }
    /// let book = builder.merge(files).build(&start, &path, |_| {})?;
    /// assert_eq!(book.get(&start), Some(solvers::game_core::Score::DRAW));
    /// # Ok::<(), solvers::BookError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::build`].
    pub fn build_shard<G: StableId + Send + Sync>(
        &self,
        start: &G,
        path: impl AsRef<Path>,
        shard: Shard,
        mut on_progress: impl FnMut(&BookProgress),
    ) -> Result<PathBuf, BookError> {
        let rules = Rules::of(start);
        let positions = &mut PositionList::new(start.clone());
        build::build_shard(
            &self.0,
            &rules,
            positions,
            path.as_ref(),
            shard,
            &mut on_progress,
        )
    }

    /// Builds or resumes the book at `path`, from the position `start`.
    ///
    /// # Errors
    /// If the build is stopped or too large, a file cannot be written, another build is writing it,
    /// or `path` holds anything but a book for this game that is no deeper.
    pub fn build<G: StableId + Send + Sync>(
        &self,
        start: &G,
        path: impl AsRef<Path>,
        mut on_progress: impl FnMut(&BookProgress),
    ) -> Result<Book<G>, BookError> {
        let rules = Rules::of(start);
        let positions = &mut PositionList::new(start.clone());
        build::build(&self.0, &rules, positions, path.as_ref(), &mut on_progress).map(Book::new)
    }
}
