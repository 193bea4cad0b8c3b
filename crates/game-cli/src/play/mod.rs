//! A game in the terminal.

mod coach;
mod table;

use std::io::{self, IsTerminal};

use clap::Command;
use solvers::Book;

pub(crate) use self::coach::result_of_move;
use self::table::{Seat, Table};
use crate::cli::{Program, Runnable};
use crate::entry::{BookArgs, DialectArgs, Playable, explain};
use crate::failure::{Failure, Finished};
use crate::lines::Lines;
use crate::player::{self, PlayerSpec};
use crate::terminal::fresh_seed;

/// Plays one game in the terminal, with a human or any AI in either seat.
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

#[derive(Debug, clap::Args)]
#[command(after_help = player::HELP)]
pub struct PlayArgs {
    /// The first player
    #[arg(long, value_name = "PLAYER", required = false)]
    first: PlayerSpec,
    /// The second player
    #[arg(long, value_name = "PLAYER", required = false)]
    second: PlayerSpec,
    /// Start from this position, or after this list of moves
    #[arg(long, value_name = "POS", allow_hyphen_values = true)]
    position: Option<String>,
    /// Replay the game that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Show every move's result before each human move
    #[arg(long)]
    hints: bool,
    #[command(flatten)]
    dialect: DialectArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Program for Play {}

impl Runnable for Play {
    type Args = PlayArgs;
    const ABOUT: &'static str = "Plays a game in the terminal.";

    fn adjust(&self, command: Command) -> Command {
        command
            .mut_arg("first", |arg| arg.default_value(self.players[0]))
            .mut_arg("second", |arg| arg.default_value(self.players[1]))
    }

    fn book_args(args: &PlayArgs) -> Option<&BookArgs> {
        Some(&args.book)
    }

    fn run<G: Playable>(args: &PlayArgs, start: G, book: Option<Book<G>>) -> Finished {
        let dialect = args.dialect.dialect(&start)?;
        let start = match &args.position {
            Some(text) => start.parse_position(text, dialect).map_err(|error| {
                Failure::about(
                    format_args!("--position, column {}", error.offset() + 1),
                    explain(&error),
                )
            })?,
            None => start,
        };
        let seed = args.seed.unwrap_or_else(fresh_seed);
        let seat = |spec: &PlayerSpec, seed| {
            Ok::<_, Failure>(Seat {
                spec: spec.clone(),
                strategy: spec.build(seed, book.as_ref())?,
            })
        };
        let seats = [seat(&args.first, seed)?, seat(&args.second, !seed)?];

        let (mut input, mut output) = (io::stdin().lock(), anstream::stdout());
        let echoes = !input.is_terminal();
        let mut table = Table::new(
            start,
            seats,
            book.as_ref(),
            Lines::new(&mut input),
            &mut output,
        );
        (table.echoes, table.shows_hints) = (echoes, args.hints);
        Ok(table.run(seed)?)
    }
}
