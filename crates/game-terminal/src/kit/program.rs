//! Reads the command line, picks the game and runs a program on it.

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use game_core::general::{GeneralGame, MAX_PLAYERS, ordinal};
use game_host::wording::wrapped;
use game_host::{Item, Menu, roster};

use super::failure::{Failure, Finished};
use super::flags::is_given;
use super::terminal::COLUMNS;

/// The flags that mean nothing in a general game.
const TWO_PLAYER_FLAGS: [&str; 8] = [
    "zero-based",
    "book",
    "no-book",
    "outcome",
    "margin",
    "check",
    "scores",
    "score-column",
];
/// The columns for a flag's help, beside its name.
const HELP_COLUMNS: usize = 50;
const NOT_FOR_GENERAL: &str = "is only for a `Game`, which has two players and no chance";

/// One of [`Play`](crate::Play), and `game-cli`'s `Solve`, `Arena`, `Engine`, `Train` and `Books`.
pub trait Program: Runnable + Sized {}

impl<P: Runnable> Program for P {}

/// What a program does.
pub trait Runnable: 'static {
    /// Adds the program's description and flags to `command`.
    fn describe(&self, command: Command) -> Command;

    /// Whether its command line names players, so that its help must list them.
    fn seats_players(&self) -> bool {
        false
    }

    /// Whether it is of use only for a `Game`.
    fn needs_two_player_game(&self) -> bool {
        false
    }

    /// Does its work on the game that the flags have picked.
    fn run(&self, matches: &ArgMatches, item: &Item) -> Finished;
}

pub(crate) fn run(program: &dyn Runnable, menu: &Menu) -> ExitCode {
    match try_run(program, menu) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn try_run(program: &dyn Runnable, menu: &Menu) -> Finished {
    let mut command = program.describe(Command::new("game-cli"));
    let items = menu.items();
    let has_choice = items.len() > 1;
    if program.seats_players() {
        items.iter().try_for_each(roster::check_names)?;
        command = command.after_help(wrapped(&roster::help(items), COLUMNS));
    }
    if has_choice {
        let games = format!("The game; the first is the default: {}", menu.names());
        command = command
            .arg(menu_flag("game", "GAME").help(games))
            .arg(menu_flag("size", "WxH").help("The board's width and height"));
    }
    if has_choice && items.iter().any(|item| !item.start.is_two_player()) {
        let players = menu_flag("players", "N").help("The number of players");
        command = command.arg(players.value_parser(value_parser!(usize)));
    }
    let matches = with_tidy_help(command, items).try_get_matches()?;

    // A program with one game has none of these flags, so looking one up may fail.
    let flag = |name| Some(matches.try_get_one::<String>(name).ok()??.as_str());
    let last_seat = (0..MAX_PLAYERS).rfind(|&seat| is_given(&matches, ordinal(seat)));
    let players = matches
        .try_get_one::<usize>("players")
        .ok()
        .flatten()
        .copied();
    let players = players.or(last_seat
        .filter(|&seat| seat >= 2 && has_choice)
        .map(|seat| seat + 1));
    let item = menu.pick(flag("game"), flag("size"), players)?;
    if !item.start.is_two_player() {
        if let Some(name) = TWO_PLAYER_FLAGS.iter().find(|it| is_given(&matches, it)) {
            return Err(Failure::Usage(format!("--{name} {NOT_FOR_GENERAL}")));
        } else if program.needs_two_player_game() {
            return Err(Failure::Usage(format!("this program {NOT_FOR_GENERAL}")));
        }
        solvers::general::checked_turn(&item.start)?;
    }
    program.run(&matches, item)
}

/// Wraps each flag's help, and hides the flags that no game of the menu takes.
fn with_tidy_help(command: Command, items: &[Item]) -> Command {
    let seats = items.iter().map(|item| item.start.players()).max();
    let has_two_player_game = items.iter().any(|item| item.start.is_two_player());
    command.mut_args(|arg| {
        let name = arg.get_id().as_str();
        let is_spare_seat = (seats.unwrap_or(2)..MAX_PLAYERS).any(|seat| ordinal(seat) == name);
        let is_idle = is_spare_seat || !has_two_player_game && TWO_PLAYER_FLAGS.contains(&name);
        let help = arg
            .get_help()
            .map(|help| wrapped(&help.to_string(), HELP_COLUMNS));
        arg.hide(is_idle).help(help.unwrap_or_default())
    })
}

fn menu_flag(name: &'static str, value_name: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value_name)
        .global(true)
}
