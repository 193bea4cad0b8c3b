#![doc = include_str!("../README.md")]
#![allow(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "most types hold trait objects, and most errors are messages for people"
)]

mod entry;
pub mod erased;
mod error;
pub mod host;
mod item;
mod menu;
mod outside;
mod player;
pub mod roster;
pub mod text;
pub mod values;
pub mod wording;

pub use entry::{EntryOf, Learner};
pub use erased::Playable;
pub use error::Error;
pub use item::{Item, Models};
pub use menu::Menu;
pub use outside::{Protocol, read_engine_move};
pub use player::PlayerSpec;

/// An exported page is spared the code that it cannot reach: for files, threads, outside engines, and
/// the searches that only a command line names.
const IS_NATIVE: bool = cfg!(not(target_family = "wasm"));

/// A `Game` on a [`Menu`]. [`EntryOf`] has its methods.
pub type Entry<G> = EntryOf<G, game_play::TwoPlayer>;

/// The same for games with chance, or with any number of players.
pub mod general {
    pub use crate::erased::GeneralPlayable as Playable;

    /// A general game on a [`Menu`](crate::Menu). [`EntryOf`](crate::EntryOf) has its methods.
    ///
    /// Among the entries of one name, `--players N` picks by their number of players.
    pub type Entry<G> = crate::EntryOf<G, game_play::General>;
}

/// The same for games with hidden information.
pub mod hidden {
    pub use crate::erased::HiddenPlayable as Playable;

    /// A game with hidden information on a [`Menu`](crate::Menu). [`EntryOf`](crate::EntryOf) has
    /// its methods.
    pub type Entry<G> = crate::EntryOf<G, game_play::Imperfect>;
}
