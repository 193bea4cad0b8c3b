use alloc::string::String;

use crate::Game;

/// Names for a game and its positions that never change, so that files can hold them.
///
/// Opening books need this. It is apart from [`Game::key`] so that keys stay free for tuning.
pub trait StableId: Game {
    /// Names the rules, with the board size and any variant: `connect4 7x6`.
    fn rules_id(&self) -> String;

    /// A number that positions share only if the player to move has the same score in them.
    ///
    /// `None` keeps a position out of books. Books are smallest and fastest if
    /// the numbers lie close together and grow as the game goes on.
    fn position_id(&self) -> Option<u128>;
}
