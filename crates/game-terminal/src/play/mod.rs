//! A game in the terminal.

mod dialogue;
mod screen;

use std::io::{self, IsTerminal};

use clap::{ArgMatches, Command, value_parser};
use game_core::general::{GeneralGame, MAX_PLAYERS, ordinal};
use game_host::host::Setup;
use game_host::text::explain;
use game_host::{Item, PlayerSpec};
use solvers::MAX_LEVEL;

use self::dialogue::Dialogue;
use crate::kit::failure::{Failure, Finished};
use crate::kit::flags::{self, is_given, option, optional, required, switch};
use crate::kit::program::Runnable;
use crate::kit::terminal::fresh_seed;

/// Plays one game in the terminal, with a human or any AI in either seat.
#[derive(Clone, Debug)]
#[must_use]
pub struct Play {
    players: [&'static str; 2],
}

impl Play {
    /// Unless flags say otherwise, a human plays first against `auto`.
    pub const fn new() -> Self {
        Self {
            players: ["human", "auto"],
        }
    }

    /// The defaults of `--first`, and of `--second` and any later seat.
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

impl Runnable for Play {
    fn describe(&self, command: Command) -> Command {
        let seat = |seat: usize| {
            let help = format!("The {} player", ordinal(seat));
            option(ordinal(seat), "PLAYER", "")
                .help(help)
                .default_value(self.players[seat.min(1)])
        };
        let position = option(
            "position",
            "POS",
            "Start from this position, or after this list of moves",
        );
        let level = option(
            "level",
            "N",
            "The AI's strength, from 1 for a beginner to 8",
        );
        command
            .about("Plays a game in the terminal.")
            .args((0..MAX_PLAYERS).map(seat))
            .arg(level.value_parser(value_parser!(u32).range(1..=i64::from(MAX_LEVEL))))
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

    fn run(&self, matches: &ArgMatches, item: &Item) -> Finished {
        let mut item = flags::configured(matches, item)?;
        if let Some(text) = matches.get_one::<String>("position") {
            item.check_start_may_change()?;
            item.start_from(text).map_err(|error| {
                let column = error.offset() + 1;
                Failure::about(format_args!("--position, column {column}"), explain(&error))
            })?;
        }
        let setup = Setup {
            players: players(matches, &item)?,
            item,
            clock: optional(matches, "clock"),
            seed: optional(matches, "seed").unwrap_or_else(fresh_seed),
            table_bytes: None,
        };

        let mut input = io::stdin().lock();
        let mut output = anstream::stdout();
        let is_typed = input.is_terminal();
        let mut dialogue = Dialogue::new(setup, &mut input, &mut output);
        dialogue.echoes = !is_typed;
        dialogue.shows_hints = matches.get_flag("hints");
        dialogue.run()
    }
}

/// The player of each seat. `--level` replaces the default AIs.
fn players(matches: &ArgMatches, item: &Item) -> Result<Vec<PlayerSpec>, Failure> {
    let seats = item.start.players();
    if let Some(name) = (seats..MAX_PLAYERS)
        .map(ordinal)
        .find(|name| is_given(matches, name))
    {
        return Err(Failure::Usage(format!("this game has no {name} player")));
    }
    let names = || (0..seats).map(ordinal);
    let mut texts: Vec<String> = names().map(|name| required(matches, name)).collect();
    if let Some(level) = optional::<u32>(matches, "level") {
        let open = names()
            .zip(&mut texts)
            .filter(|(name, text)| !is_given(matches, name) && *text != "human");
        let mut open = open.peekable();
        if open.peek().is_none() {
            return Err(Failure::Usage(
                "--level has no seat left to fill; name one as level-N".into(),
            ));
        }
        open.for_each(|(_, text)| *text = format!("level-{level}"));
    }
    let parse = |text: &String| Ok(PlayerSpec::parse(text, item)?);
    texts.iter().map(parse).collect()
}
