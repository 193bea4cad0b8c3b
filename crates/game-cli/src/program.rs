//! Reads the command line, picks the game and runs a program on it.

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use game_core::general::{MAX_PLAYERS, ordinal};
use game_play::Menu;
use game_play::item::Item;
use game_play::item::{GeneralItem, MenuItem};
use game_play::roster;
use game_play::wording::wrapped;

use crate::failure::{Failure, Finished};
use crate::flags::is_given;
use crate::terminal::COLUMNS;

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
/// What is left of a line beside a flag's name.
const HELP_COLUMNS: usize = 50;
const NOT_FOR_GENERAL: &str = "is only for a `Game`, which has two players and no chance";

/// One of [`Play`](crate::Play), [`Solve`](crate::Solve), [`Arena`](crate::Arena),
/// [`Train`](crate::Train) and [`Books`](crate::Books).
///
/// ```
/// use game_cli::{Cli, Entry, Program};
///
/// fn with_tictactoe<P: Program>(program: P) -> Cli<P> {
///     Cli::new(program).game(Entry::new("tictactoe", tictactoe::TicTacToe::new()))
/// }
/// ```
pub trait Program: Runnable + Sized {}

/// What a program does. Other crates cannot name it, which seals [`Program`].
pub trait Runnable: 'static {
    /// Adds the program's description and flags to `command`.
    fn describe(&self, command: Command) -> Command;

    /// Whether its command line names players, so that its help must list them.
    fn seats_players(&self) -> bool {
        false
    }

    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished;

    fn run_general(&self, _matches: &ArgMatches, _game: &GeneralItem) -> Finished {
        Err(Failure::Usage(format!("this program {NOT_FOR_GENERAL}")))
    }
}

pub fn run(program: &dyn Runnable, menu: &Menu) -> ExitCode {
    match try_run(program, menu) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn try_run(program: &dyn Runnable, menu: &Menu) -> Finished {
    let mut command = program.describe(Command::new("game-cli"));
    if program.seats_players() {
        let games = menu.custom_players();
        for (_, custom) in &games {
            roster::check_names(custom)?;
        }
        command = command.after_help(wrapped(&roster::help(&games), COLUMNS));
    }
    if menu.has_choice() {
        let games = format!("The game; the first is the default: {}", menu.names());
        command = command
            .arg(menu_flag("game", "GAME").help(games))
            .arg(menu_flag("size", "WxH").help("The board's width and height"));
    }
    if menu.has_choice() && menu.has_general_games() {
        let players = menu_flag("players", "N").help("The number of players");
        command = command.arg(players.value_parser(value_parser!(usize)));
    }
    let matches = with_tidy_help(command, menu).try_get_matches()?;

    // A program with one game has none of these flags, so looking one up may fail.
    let flag = |name| Some(matches.try_get_one::<String>(name).ok()??.as_str());
    let last_seat = (0..MAX_PLAYERS).rfind(|&seat| is_given(&matches, ordinal(seat)));
    let players = matches
        .try_get_one::<usize>("players")
        .ok()
        .flatten()
        .copied();
    let players = players.or(last_seat
        .filter(|&seat| seat >= 2 && menu.has_choice())
        .map(|seat| seat + 1));
    match menu.pick(flag("game"), flag("size"), players)? {
        Item::TwoPlayer(game) => program.run(&matches, game),
        Item::General(game) => match TWO_PLAYER_FLAGS.iter().find(|it| is_given(&matches, it)) {
            Some(name) => Err(Failure::Usage(format!("--{name} {NOT_FOR_GENERAL}"))),
            None => program.run_general(&matches, game),
        },
    }
}

/// Wraps each flag's help, and hides the flags that no game of the menu takes.
fn with_tidy_help(command: Command, menu: &Menu) -> Command {
    command.mut_args(|arg| {
        let name = arg.get_id().as_str();
        let is_spare_seat = (menu.max_players()..MAX_PLAYERS).any(|seat| ordinal(seat) == name);
        let is_idle =
            is_spare_seat || !menu.has_two_player_games() && TWO_PLAYER_FLAGS.contains(&name);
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
