//! What a caller allows a search to spend.

use std::time::Duration;

use game_support::pool::Cancellable;
use game_support::stop::StopHandle;

use super::clock::Clock;

/// No depth-first search looks further ahead than this many plies.
///
/// In a game with longer lines, or endless ones, wins nearer than this can still be proven. Draws
/// and further wins take an exact key, and [`Exact`](crate::Exact) or a
/// [`Tablebase`](crate::Tablebase).
pub const SEARCH_PLY_LIMIT: u32 = 1_000;

/// A random playout that lasts this many plies counts as a draw.
pub const PLAYOUT_PLY_LIMIT: u32 = 10_000;

/// When a search must end. The first limit to be reached ends it.
///
/// Every strategy returns a legal move from any limits, and zero never means
/// unlimited. Each has a default budget for limits that would not end its search.
///
/// A default budget is a number of nodes, or one second if that comes first. Only a search that
/// no clock ends can repeat exactly, so give [`nodes`](Self::nodes) where that matters;
/// [`Report::timed_out`](crate::Report::timed_out) tells when the clock was reached.
///
/// ```
/// # use solvers::Limits;
/// # use std::time::Duration;
/// let limits = Limits::new().time(Duration::from_millis(50)).nodes(1_000_000);
/// assert_eq!(limits.max_nodes(), Some(1_000_000));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) stop: Option<StopHandle>,
    /// The library's own handle, with which one thread's panic ends the work of the others.
    pub(crate) cancel: Option<StopHandle>,
    /// The handle of the pool that runs the search as a job.
    pool: Option<StopHandle>,
}

impl Limits {
    /// No limits, which leaves each strategy its default budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches until `handle` is stopped or the result is proven, in place of any default budget.
    ///
    /// ```
    /// # use solvers::{Limits, StopHandle};
    /// let handle = StopHandle::new();
    /// let limits = Limits::until(&handle);
    /// handle.stop();
    /// assert!(limits.is_stopped());
    /// ```
    pub fn until(handle: &StopHandle) -> Self {
        Self::new().nodes(u64::MAX).stop(handle)
    }

    /// Ends after this much wall-clock time.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Plays on a game clock that shows `left`, and gains `increment` after each move.
    ///
    /// The search takes its [share](Self::time_for_move) of that, in place of any default budget,
    /// and moves at once if only one move is legal. The share is
    /// `spare / 20 + min(increment, spare / 2) + left / 1000`, where
    /// `spare = max(left - 50 ms, 0)`.
    ///
    /// ```
    /// # use solvers::Limits;
    /// # use std::time::Duration;
    /// let limits = Limits::new().clock(Duration::from_secs(60), Duration::from_secs(1));
    /// assert_eq!(limits.time_for_move().map(|time| time.as_secs()), Some(4));
    /// ```
    pub fn clock(mut self, left: Duration, increment: Duration) -> Self {
        self.clock = Some(Clock { left, increment });
        self
    }

    /// Ends after this many nodes, over all threads. A node is a position for
    /// a tree search, a playout for Monte-Carlo and a simulation for MCTS.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Looks at most this many plies ahead.
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Ends early if `handle` is stopped.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.stop = Some(handle.clone());
        self
    }

    /// What [`Self::time`] set.
    pub const fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// What [`Self::clock`] set: the time left, and the increment.
    pub fn game_clock(&self) -> Option<(Duration, Duration)> {
        self.clock.map(|clock| (clock.left, clock.increment))
    }

    /// How long this search may take: [`Self::time`] or its share of [`Self::clock`], whichever is
    /// less. A strategy of your own that keeps to it honours both.
    pub fn time_for_move(&self) -> Option<Duration> {
        let share = self.clock.map(Clock::share);
        share.into_iter().chain(self.time).min()
    }

    /// What [`Self::nodes`] set.
    pub const fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// What [`Self::depth`] set.
    pub const fn max_depth(&self) -> Option<u32> {
        self.depth
    }

    /// Whether the search has been told to stop, as by a handle given to [`Self::stop`].
    pub fn is_stopped(&self) -> bool {
        let is_stopped = |it: &Option<StopHandle>| it.as_ref().is_some_and(StopHandle::is_stopped);
        is_stopped(&self.stop) || is_stopped(&self.cancel) || is_stopped(&self.pool)
    }

    /// The same limits, with no more than `nodes`.
    pub(crate) fn at_most_nodes(self, nodes: u64) -> Self {
        let nodes = self.nodes.map_or(nodes, |own| own.min(nodes));
        self.nodes(nodes)
    }

    /// Whether time or nodes bound the work.
    pub(crate) const fn is_finite(&self) -> bool {
        self.time.is_some() || self.clock.is_some() || self.nodes.is_some()
    }

    /// Whether the caller's depth ends lines before [`SEARCH_PLY_LIMIT`] does.
    pub(crate) fn has_depth_limit(&self) -> bool {
        self.ply_limit() < SEARCH_PLY_LIMIT as usize
    }

    pub(crate) fn ply_limit(&self) -> usize {
        self.depth
            .map_or(SEARCH_PLY_LIMIT, |depth| depth.min(SEARCH_PLY_LIMIT)) as usize
    }
}

impl Cancellable for Limits {
    fn cancelled_by(&self, handle: &StopHandle) -> Self {
        Self {
            pool: Some(handle.clone()),
            ..self.clone()
        }
    }
}
