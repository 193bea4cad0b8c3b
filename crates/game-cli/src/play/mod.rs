//! A game in the terminal.

mod dialogue;

use std::io::{self, IsTerminal};

use clap::{ArgMatches, Command};
use game_core::Notation;

use self::dialogue::Dialogue;
use crate::failure::{Failure, Finished};
use crate::flags::{self, explain, option, optional, required, switch};
use crate::in_progress::GameInProgress;
use crate::menu::MenuItem;
use crate::player::PlayerSpec;
use crate::program::{Program, Runnable};
use crate::terminal::fresh_seed;

/// Plays one game in the terminal, with a human or any AI in either seat.
///
/// ```no_run
/// use game_cli::{Cli, Entry, Play};
///
/// // Try `--first alpha-beta:time=100ms --second human --hints`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Play::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Play {
    players: [&'static str; 2],
}

impl Play {
    /// Unless flags say otherwise, a human plays first against `mcts`.
    pub const fn new() -> Self {
        Self {
            players: ["human", "mcts"],
        }
    }

    /// The defaults of `--first` and `--second`.
    pub const fn players(self, first: &'static str, second: &'static str) -> Self {
        Self {
            players: [first, second],
        }
    }
}

impl Default for Play {
    fn default() -> Self {
        Self::new()
    }
}

impl Program for Play {}

impl Runnable for Play {
    fn describe(&self, command: Command) -> Command {
        let seat =
            |name, help, default: &'static str| option(name, "PLAYER", help).default_value(default);
        let position = option(
            "position",
            "POS",
            "Start from this position, or after this list of moves",
        );
        command
            .about("Plays a game in the terminal.")
            .arg(seat("first", "The first player", self.players[0]))
            .arg(seat("second", "The second player", self.players[1]))
            .arg(position.allow_hyphen_values(true))
            .arg(flags::clock_flag())
            .arg(flags::seed_flag("Replay the game that printed this seed"))
            .arg(switch(
                "hints",
                "Show every move's result before each human move",
            ))
            .arg(flags::dialect_flag())
            .args(flags::book_flags())
    }

    fn seats_players(&self) -> bool {
        true
    }

    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished {
        let player = |name| PlayerSpec::parse(&required::<String>(matches, name), &game.custom);
        let players = [player("first")?, player("second")?];
        let searches = flags::searches(matches, game)?;
        let dialect = flags::dialect(matches, &game.start)?;
        let start = match matches.get_one::<String>("position") {
            Some(text) => game.start.parse_position(text, dialect).map_err(|error| {
                let column = error.offset() + 1;
                Failure::about(format_args!("--position, column {column}"), explain(&error))
            })?,
            None => game.start.clone(),
        };
        let seed = optional(matches, "seed").unwrap_or_else(fresh_seed);
        let clock = optional(matches, "clock");
        let game = GameInProgress::new(start, players, searches, clock, seed)?;

        let mut input = io::stdin().lock();
        let mut output = anstream::stdout();
        let is_typed = input.is_terminal();
        let mut dialogue = Dialogue::new(game, &mut input, &mut output);
        dialogue.echoes = !is_typed;
        dialogue.shows_hints = matches.get_flag("hints");
        dialogue.run(seed)
    }
}
