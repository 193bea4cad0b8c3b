//! A match between two players.

mod args;
mod general;
mod output;
mod records;
mod two_player;
mod watch;

use std::sync::OnceLock;

use clap::{ArgMatches, Command};
use game_play::erased::general::AnyGeneralGame;
use game_play::item::{GeneralItem, MenuItem};

use self::args::Args;
use self::output::Outcome;
use self::records::Records;
pub use self::two_player::contestant;
use crate::failure::{Failure, Finished, note};
use crate::flags;
use crate::program::{Program, Runnable};

/// Plays a match between two AIs, and reports which is stronger.
///
/// ```no_run
/// use game_cli::{Arena, Cli, Entry};
///
/// // Try `mcts:nodes=1000 random --games 200`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Arena::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Arena;

impl Arena {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Program for Arena {}

impl Runnable for Arena {
    fn describe(&self, command: Command) -> Command {
        args::describe(command)
    }

    fn seats_players(&self) -> bool {
        true
    }

    #[inline]
    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished {
        let args = Args::read(matches, &game.custom)?;
        let searches = flags::searches(matches, game)?;
        let start = AnyGeneralGame::of_two_player(game.start.clone());
        hold(&args, &start, &|records, warning| {
            two_player::play(&args, &game.start, &searches, records, warning)
        })
    }

    #[inline]
    fn run_general(&self, matches: &ArgMatches, game: &GeneralItem) -> Finished {
        let args = Args::read(matches, &game.custom)?;
        hold(&args, &game.start, &|records, warning| {
            general::play(&args, game, records, warning)
        })
    }
}

/// Plays a match. It is given a file for its games, and a place for a warning of a search that timed out.
type PlayMatch<'a> = &'a dyn Fn(&mut Records, &OnceLock<String>) -> Result<Outcome, Failure>;

fn hold(args: &Args, start: &AnyGeneralGame, play: PlayMatch<'_>) -> Finished {
    // Opened before the match, so that a bad path wastes no games.
    let mut records = Records::open(args.records.as_deref(), start)?;
    let clock_warning = OnceLock::new();
    let outcome = play(&mut records, &clock_warning)?;
    if let Some(warning) = clock_warning.get() {
        note(warning);
    }
    let printed = output::print(outcome, args);
    records.close()?;
    Ok(printed?)
}
