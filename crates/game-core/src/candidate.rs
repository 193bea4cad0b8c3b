use crate::{Bounds, Key};

/// A move that is worth searching, as offered by [`Game::candidates`](crate::Game::candidates).
///
/// ```
/// # use game_core::Candidate;
/// let capture = Candidate::new("Rxd8").with_priority(5);
/// assert!(capture.priority() > Candidate::new("a3").priority());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<M> {
    mv: M,
    priority: i32,
    preview: Option<(Bounds, Option<Key>)>,
}

impl<M> Candidate<M> {
    /// A move with priority 0.
    #[inline]
    pub const fn new(mv: M) -> Self {
        Self {
            mv,
            priority: 0,
            preview: None,
        }
    }

    /// Higher priorities are searched first. They affect speed, never a proof.
    #[inline]
    #[must_use]
    pub const fn with_priority(mut self, priority: i32) -> Self {
        self.priority = priority;
        self
    }

    /// Attaches the bounds and the key of the position after the move, so that solvers need not
    /// play it to get them.
    ///
    /// Only games that can evaluate all their moves at once gain from this. `bounds` are for the
    /// player who makes the move, and count the move as a ply; they must be exact if it ends the
    /// game. `key` is the [`symmetric_key`](crate::Game::symmetric_key) of the position after it.
    #[inline]
    #[must_use]
    pub const fn with_preview(mut self, bounds: Bounds, key: Option<Key>) -> Self {
        self.preview = Some((bounds, key));
        self
    }

    /// The move.
    #[inline]
    pub const fn mv(&self) -> &M {
        &self.mv
    }

    /// The move, by value.
    #[inline]
    pub fn into_move(self) -> M {
        self.mv
    }

    /// What [`Self::with_priority`] set.
    #[inline]
    pub const fn priority(&self) -> i32 {
        self.priority
    }

    /// What [`Self::with_preview`] set.
    #[inline]
    pub const fn preview(&self) -> Option<(Bounds, Option<Key>)> {
        self.preview
    }
}
