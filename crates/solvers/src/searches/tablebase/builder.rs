//! The options of a tablebase's build.

use std::path::Path;

use game_core::{Game, StableId};

use super::build::{Build, open_destination};
use super::error::{TablebaseError, TablebaseProgress};
use super::parameters::DEFAULT_MAX_BYTES;
use super::play::Tablebase;
use crate::machinery::book::format::Rules;
use crate::machinery::graph::exact_id;
use crate::vocabulary::{Limits, StopHandle};

/// Builds a [`Tablebase`].
///
/// A position takes about 25 bytes, 8 more with a wide key, and 4 for each move that does not end
/// the game.
///
/// ```
/// use sample_games::Tapatan;
/// use solvers::TablebaseBuilder;
///
/// let builder = TablebaseBuilder::new().threads(2).max_bytes(1 << 20);
/// let tablebase = builder.build(&Tapatan::new(), |so_far| eprintln!("{}", so_far.found))?;
/// assert!(!tablebase.is_empty());
///
/// let error = builder.build(&connect4::Connect4::new(), |_| {}).unwrap_err();
/// assert!(error.to_string().starts_with("the tablebase outgrew its memory at 1 MiB"));
/// # Ok::<(), solvers::TablebaseError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TablebaseBuilder {
    force: bool,
    threads: usize,
    max_bytes: usize,
    limits: Limits,
}

impl TablebaseBuilder {
    /// A builder on one thread, with up to 2 GiB of memory.
    pub fn new() -> Self {
        Self {
            force: false,
            threads: 1,
            max_bytes: DEFAULT_MAX_BYTES,
            limits: Limits::new(),
        }
    }

    /// Works on `count` threads, from 1 to 256, or on as many as can be started.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Ends the build with [`TablebaseError::TooLarge`] rather than use more memory than this.
    ///
    /// What a position holds on the heap cannot be measured, and counts as 512 bytes while the
    /// position waits to be explored.
    pub fn max_bytes(mut self, bytes: usize) -> Self {
        self.max_bytes = bytes;
        self
    }

    /// Has [`Self::build_book`] replace even a book with positions that this tablebase lacks, a
    /// damaged one, or one from before a change of the rules.
    pub fn force(mut self) -> Self {
        self.force = true;
        self
    }

    /// Keeps such files and fails, as it does by default: the opposite of [`Self::force`].
    pub fn careful(mut self) -> Self {
        self.force = false;
        self
    }

    /// Ends the build with [`TablebaseError::Stopped`] if `handle` is stopped.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.limits = self.limits.stop(handle);
        self
    }

    /// Solves every position that can follow `start`, told apart by [`Game::symmetric_key`].
    ///
    /// It calls `on_progress` on the calling thread, about ten times a second and at the end.
    ///
    /// # Errors
    /// If a key is missing or not exact, the memory runs out, or the build is stopped.
    pub fn build<G: Game + Send + Sync>(
        &self,
        start: &G,
        mut on_progress: impl FnMut(&TablebaseProgress),
    ) -> Result<Tablebase<G>, TablebaseError> {
        let mut build = Build::new(self.threads, self.max_bytes, &self.limits, &mut on_progress);
        build.run(start, exact_id, TablebaseError::NoKey)
    }

    /// Like [`Self::build`], but tells positions apart by [`StableId::position_id`], and also
    /// writes them to `path` as a [`Book`](crate::Book).
    ///
    /// Unlike a key, an id may be shared with the position that has the colours swapped, which
    /// halves the work in many games. [`Exact`](crate::Exact) plays from the book without search.
    ///
    /// ```
    /// use sample_games::Tapatan;
    /// use solvers::{Book, Exact, Limits, Strategy, TablebaseBuilder};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("tapatan.book");
    /// let start = Tapatan::new();
    /// TablebaseBuilder::new().build_book(&start, &path, |_| {})?;
    ///
    /// let report = Exact::new().book(Book::open(&start, &path)?).search(&start, &Limits::new());
    /// assert_eq!(report.value.to_string(), "the first player wins in 9 plies");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an id is missing, the memory runs out, the build is stopped, the file cannot be written,
    /// another build is writing it, or `path` holds anything but a part of this tablebase.
    pub fn build_book<G: StableId + Send + Sync>(
        &self,
        start: &G,
        path: impl AsRef<Path>,
        mut on_progress: impl FnMut(&TablebaseProgress),
    ) -> Result<Tablebase<G>, TablebaseError> {
        let rules = Rules::of(start);
        let destination = open_destination(path.as_ref(), &rules, self.force)?;
        let mut build = Build::new(self.threads, self.max_bytes, &self.limits, &mut on_progress);
        let mut tablebase = build.run(start, G::position_id, TablebaseError::NoId)?;
        build.write_book(&tablebase.index, &tablebase.solution, &rules, &destination)?;
        tablebase.rules = Some((G::rules_id, rules.name));
        Ok(tablebase)
    }
}

impl Default for TablebaseBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Send + Sync> Tablebase<G> {
    /// Solves every position that can follow `start`, with [`TablebaseBuilder`]'s defaults.
    ///
    /// # Errors
    /// If a key is missing or not exact, or the positions need over 2 GiB.
    pub fn build(start: &G) -> Result<Self, TablebaseError> {
        TablebaseBuilder::new().build(start, |_| {})
    }
}
