//! An engine that speaks UGI, the Universal Game Interface.
//!
//! Searches run on the calling thread. Another reads the commands, so that it can answer
//! `isready` and `stop` meanwhile.

mod commands;
mod go;
mod options;
mod searcher;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc;
use std::thread;

use clap::{ArgMatches, Command};
use game_host::Item;
use game_host::text::escaped;

use self::commands::Session;
use self::options::Options;
use self::searcher::Searcher;
use crate::failure::Finished;
use crate::flags::{self, option, required};
use crate::program::Runnable;

/// Speaks UGI, and UCI too, on standard input and output.
///
/// ```no_run
/// use game_cli::{Cli, Engine, Entry};
///
/// // Try typing `ugi`, `position startpos moves b2` and `go movetime 100`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Engine::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Engine;

impl Engine {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Runnable for Engine {
    fn describe(&self, command: Command) -> Command {
        let player = option("player", "PLAYER", "The default of the option Player");
        command
            .about("Speaks UGI or UCI on standard input and output.")
            .arg(player.default_value("auto"))
            .args(flags::book_flags())
    }

    fn seats_players(&self) -> bool {
        true
    }

    fn needs_two_player_game(&self) -> bool {
        true
    }

    fn run(&self, matches: &ArgMatches, item: &Item) -> Finished {
        let item = flags::with_book(matches, item)?;
        let options = Options::new(&required::<String>(matches, "player"), &item)?;
        let mut searcher = Searcher::new(&options.player())?;
        let (jobs, queue) = mpsc::channel();
        let reader =
            thread::Builder::new().spawn(move || Session::new(item, options, jobs).run())?;
        queue.iter().try_for_each(|job| searcher.run(job))?;
        Ok(reader
            .join()
            .unwrap_or_else(|it| std::panic::resume_unwind(it))?)
    }
}

/// One write for each line, since two threads share the output.
fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

fn complain(cause: impl Display) -> io::Result<()> {
    say(format_args!(
        "info string error: {:.300}",
        escaped(&cause.to_string())
    ))
}
