//! The programs for a game with chance, or with any number of players. It needs
//! [`GeneralNotation`](game_core::general::GeneralNotation).
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     game_cli::general::play(sample_games::Pig::default())
//! }
//! ```

use std::process::ExitCode;

#[doc(inline)]
pub use game_host::general::{Entry, Playable};

use crate::{Arena, Cli, Menu, Play, Program, Solve};

/// The whole `main` of a program that plays one game in the terminal. `--help` lists its flags.
pub fn play(start: impl Playable) -> ExitCode {
    run(Play::new(), start)
}

/// The whole `main` of a program that gives each player's chance in positions of one game.
pub fn solve(start: impl Playable) -> ExitCode {
    run(Solve::new(), start)
}

/// The whole `main` of a program that plays matches of one game.
pub fn arena(start: impl Playable) -> ExitCode {
    run(Arena::new(), start)
}

fn run(program: impl Program, start: impl Playable) -> ExitCode {
    let menu = Menu::new().general_game(Entry::new("game", start));
    Cli::with_menu(program, menu).run()
}
