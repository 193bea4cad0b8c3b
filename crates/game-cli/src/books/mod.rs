//! Builds and verifies opening books.

mod build;
mod verify;

use clap::{ArgMatches, Command};
use game_host::Item;

use crate::failure::{Failure, Finished};
use crate::program::Runnable;

/// Builds an opening book or a tablebase, or verifies one.
///
/// Its games come from [`Menu::game_with_books`](crate::Menu::game_with_books).
///
/// ```no_run
/// use game_cli::{Books, Cli, Entry, Menu};
///
/// // Try `build openings.book --plies 2`, then `verify openings.book`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::with_menu(Books::new(), Menu::new().game_with_books(game, None)).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Books;

impl Books {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Runnable for Books {
    fn describe(&self, command: Command) -> Command {
        command
            .about("Builds and verifies opening books and tablebases.")
            .subcommand(build::describe())
            .subcommand(verify::describe())
            .subcommand_required(true)
            .arg_required_else_help(true)
    }

    fn needs_two_player_game(&self) -> bool {
        true
    }

    fn run(&self, matches: &ArgMatches, game: &Item) -> Finished {
        // A game without books gets the same error from either task.
        game.book_functions()?;
        match matches.subcommand() {
            Some(("build", matches)) => build::run(matches, game),
            Some(("verify", matches)) => verify::run(matches, game),
            _ => Err(Failure::Usage("name a task: build or verify".into())),
        }
    }
}
