//! Games with chance, and with one to eight players.
//!
//! [`GeneralGame`] is the rules, and [`GeneralNotation`] their text. [`AsGeneral`] adapts any
//! [`Game`](crate::Game) to them, and [`Hidden`] adds what each player sees.

mod adapter;
mod game;
mod hidden;
mod notation;
mod teams;

pub use self::adapter::AsGeneral;
pub use self::game::{GeneralGame, MAX_PLAYERS, Turn, ordinal};
pub use self::hidden::{Hidden, HiddenNotation};
pub use self::notation::{GeneralNotation, parse_moves, play_moves, write_moves};
pub use self::teams::Teams;

use alloc::vec::Vec;

/// Counts the sequences of exactly `depth` moves and outcomes, to test rules against other programs.
///
/// Games that end sooner do not count.
pub fn perft<G: GeneralGame>(game: &G, depth: u32) -> u64 {
    let mut waiting = Vec::from([(game.clone(), depth)]);
    let mut count = 0;
    while let Some((game, depth)) = waiting.pop() {
        match depth {
            0 => count += 1,
            _ if game.turn() == Turn::Over => {}
            1 => count += game.moves().count() as u64,
            _ => waiting.extend(game.moves().map(|mv| (game.after(mv), depth - 1))),
        }
    }
    count
}
