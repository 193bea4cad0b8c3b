use alloc::string::String;

use crate::Game;

/// Identifiers for a game and its positions that never change, so that they can be stored in files.
///
/// Opening books need this. It is separate from [`Game::key`], so that keys can change without
/// invalidating books.
///
/// ```
/// use game_core::{Game, Player, StableId};
///
/// // `Pile` is the game on the crate's front page.
/// # #[derive(Clone)]
/// # struct Pile { stones: u32, turn: Player }
/// # impl Game for Pile {
/// #     type Move = u32;
/// #     type Undo = Self;
/// #     fn turn(&self) -> Player { self.turn }
/// #     fn moves(&self) -> impl Iterator<Item = u32> { 1..=self.stones.min(2) }
/// #     fn play(&mut self, take: u32) -> Self {
/// #         core::mem::replace(self, Pile { stones: self.stones - take, turn: self.turn.other() })
/// #     }
/// #     fn unplay(&mut self, before: Self) { *self = before }
/// #     fn winner(&self) -> Option<Player> { (self.stones == 0).then(|| self.turn.other()) }
/// # }
/// impl StableId for Pile {
///     fn rules_id(&self) -> String {
///         "pile".into()
///     }
///     // The mover's score depends only on the stones.
///     fn position_id(&self) -> Option<u128> {
///         Some(self.stones.into())
///     }
/// }
///
/// assert_eq!(Pile { stones: 5, turn: Player::Second }.position_id(), Some(5));
/// ```
pub trait StableId: Game {
    /// Names the rules, with the board size and any variant: `connect4 7x6`.
    ///
    /// A book also stores a fingerprint of play from its start position, which detects most rule
    /// changes made without changing this name.
    fn rules_id(&self) -> String;

    /// A number that positions share only if the player to move has the same score in them.
    ///
    /// `None` keeps a position out of books. Books are smallest and fastest if
    /// the numbers lie close together and grow as the game goes on.
    fn position_id(&self) -> Option<u128>;
}
