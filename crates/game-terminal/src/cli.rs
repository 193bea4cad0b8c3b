//! A program with its menu of games.

use std::fmt;
use std::process::ExitCode;

use game_host::{EntryOf, Menu, Playable};
use game_play::TwoPlayer;

use crate::kit::program::{self, Program};

/// A program, with the games that its `--game` and `--size` flags choose among.
///
/// The first game is the default.
#[must_use]
pub struct Cli<P: Program> {
    program: P,
    menu: Menu,
}

impl<P: Program> Cli<P> {
    /// `program`, with no game yet.
    pub fn new(program: P) -> Self {
        Self::with_menu(program, Menu::new())
    }

    /// `program`, with the games of `menu`.
    pub fn with_menu(program: P, menu: Menu) -> Self {
        Self { program, menu }
    }

    /// Offers a `Game`. A [`Menu`] takes opening books and general games too.
    pub fn game<G: Playable, L>(mut self, entry: EntryOf<G, TwoPlayer, L>) -> Self {
        self.menu = self.menu.game(entry);
        self
    }

    /// Runs the program on the process's arguments.
    ///
    /// The status is 0 if all went well, 1 for bad data or a failed check, and 2 for bad usage.
    ///
    /// `Arena`, `Train` and `Books` catch Ctrl-C while they work, to keep what is done. They leave
    /// it alone if the process already handles or ignores it.
    pub fn run(self) -> ExitCode {
        program::run(&self.program, &self.menu)
    }
}

impl<P: Program> fmt::Debug for Cli<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cli({})", self.menu.names())
    }
}
