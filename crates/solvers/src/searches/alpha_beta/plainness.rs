//! The watch on whether a game is [plain](super::plain).

use super::parameters::PLAIN_AFTER_MOVES;

/// Whether the game is plain, as far as has been seen.
#[derive(Clone, Copy)]
pub struct Plainness {
    /// How many more moves must be looked at first; `None` once the game is seen not to be plain.
    moves_to_observe: Option<u32>,
}

impl Plainness {
    pub const UNKNOWN: Self = Self {
        moves_to_observe: Some(PLAIN_AFTER_MOVES),
    };

    #[inline]
    pub fn holds(self) -> bool {
        self.moves_to_observe == Some(0)
    }

    /// Counts a move that was searched with every check.
    #[inline]
    pub fn observe(&mut self) {
        self.moves_to_observe = self.moves_to_observe.map(|it| it.saturating_sub(1));
    }

    #[inline]
    pub fn refute(&mut self) {
        self.moves_to_observe = None;
    }
}
