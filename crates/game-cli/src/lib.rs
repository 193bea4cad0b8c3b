#![doc = include_str!("../README.md")]

mod books;
mod engine;
pub mod general;
pub mod hidden;
mod interrupt;
mod json;
mod matches;
mod shards;
mod solve;
mod train;

use std::process::ExitCode;

pub use books::Books;
pub use engine::Engine;
pub use game_core;
#[doc(inline)]
pub use game_host::{EntryOf, Menu, Playable};
use game_terminal::kit::{failure, flags, program, progress_bar, terminal};
#[doc(inline)]
pub use game_terminal::{Cli, Play, Program};
pub use matches::Arena;
pub use solve::Solve;
pub use train::{Learning, Train};

/// A `Game` on a [`Menu`]. [`EntryOf`] has its methods.
///
/// ```
/// let entry = game_cli::Entry::new("kalah", sample_games::Kalah::new()).margins().models();
/// ```
pub type Entry<G> = EntryOf<G, game_play::TwoPlayer, Learning>;

/// The whole `main` of a program that plays one game in the terminal. `--help` lists its flags.
pub fn play(start: impl Playable) -> ExitCode {
    Cli::new(Play::new()).game(Entry::new("game", start)).run()
}

/// The whole `main` of a program that solves positions of one game.
pub fn solve(start: impl Playable) -> ExitCode {
    Cli::new(Solve::new()).game(Entry::new("game", start)).run()
}

/// The whole `main` of a program that plays matches of one game.
pub fn arena(start: impl Playable) -> ExitCode {
    Cli::new(Arena::new()).game(Entry::new("game", start)).run()
}

/// The whole `main` of an engine that speaks UGI for one game.
pub fn engine<G: Playable>(start: G) -> ExitCode {
    let entry = Entry::new(game_host::wording::name_of::<G>(), start);
    Cli::new(Engine::new()).game(entry).run()
}

/// The whole `main` of a program that learns to play one game from its `Hash`, and keeps the model
/// in a file.
pub fn learn<G: Playable + std::hash::Hash>(start: G) -> ExitCode {
    let entry = Entry::new(game_host::wording::name_of::<G>(), start).models_from_hash();
    Cli::new(Train::new()).game(entry).run()
}

/// The same from the game's `Cells`.
pub fn train<G: Playable + game_core::Cells>(start: G) -> ExitCode {
    let entry = Entry::new(game_host::wording::name_of::<G>(), start).models();
    Cli::new(Train::new()).game(entry).run()
}
