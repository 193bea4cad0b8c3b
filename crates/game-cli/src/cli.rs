//! Reads the command line, picks the game and runs a program on it.

use std::fmt;
use std::process::ExitCode;

use clap::{Arg, Args, Command, FromArgMatches};
use game_core::StableId;
use solvers::Book;

use crate::entry::{BookArgs, Entry, Playable};
use crate::failure::{Failure, Finished};

/// One of [`Play`](crate::Play), [`Solve`](crate::Solve), [`Arena`](crate::Arena) and [`Books`](crate::Books).
pub trait Program: Runnable {}

/// What a program does. Other crates cannot name it, which seals [`Program`].
pub trait Runnable: Sized + 'static {
    type Args: Args;
    const ABOUT: &'static str;

    /// Changes the command line's defaults.
    fn adjust(&self, command: Command) -> Command {
        command
    }

    fn book_args(args: &Self::Args) -> Option<&BookArgs>;

    fn run<G: Playable>(args: &Self::Args, start: G, book: Option<Book<G>>) -> Finished;

    fn run_with_books<G: Playable + StableId>(args: &Self::Args, entry: Entry<G>) -> Finished {
        let book = Self::book_args(args)
            .map(|book_args| book_args.load(&entry))
            .transpose()?
            .flatten();
        Self::run(args, entry.start, book)
    }
}

type Size = (usize, usize);
type Launch<A> = Box<dyn FnOnce(&A) -> Finished>;

struct Item<A> {
    name: String,
    size: Option<Size>,
    launch: Launch<A>,
}

/// A program, with the games that its `--game` and `--size` flags choose among. The first is the default.
///
/// ```no_run
/// use game_cli::{Cli, Entry, Play};
///
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Play::new().players("mcts", "human")).game(game).run()
/// }
/// ```
#[must_use]
pub struct Cli<P: Program> {
    program: P,
    menu: Vec<Item<P::Args>>,
}

impl<P: Program> Cli<P> {
    /// `program`, with no game yet.
    pub fn new(program: P) -> Self {
        Self {
            program,
            menu: Vec::new(),
        }
    }

    /// Offers a game.
    pub fn game<G: Playable>(mut self, entry: Entry<G>) -> Self {
        let Entry {
            name, size, start, ..
        } = entry;
        let launch = move |args: &P::Args| {
            P::book_args(args).map_or(Ok(()), BookArgs::refuse)?;
            P::run(args, start, None)
        };
        self.menu.push(Item {
            name,
            size,
            launch: Box::new(launch),
        });
        self
    }

    /// Offers a game that can have opening books. `built_in` is the one to use unless a flag says otherwise.
    pub fn game_with_books<G: Playable + StableId>(
        mut self,
        entry: Entry<G>,
        built_in: Option<&'static [u8]>,
    ) -> Self {
        let (name, size) = (entry.name.clone(), entry.size);
        let entry = Entry {
            built_in_book: built_in,
            ..entry
        };
        self.menu.push(Item {
            name,
            size,
            launch: Box::new(move |args| P::run_with_books(args, entry)),
        });
        self
    }

    /// Runs the program on the process's arguments. The status is 0 if all went well, 1 for bad data or a failed check, 2 for bad usage.
    pub fn run(self) -> ExitCode {
        let mut command = self
            .program
            .adjust(P::Args::augment_args(Command::new("game-cli")))
            .about(P::ABOUT)
            .long_about(None);
        if self.menu.len() > 1 {
            let games = format!("The game; the first is the default: {}", self.names());
            command = command.arg(
                Arg::new("game")
                    .long("game")
                    .value_name("GAME")
                    .global(true)
                    .help(games),
            );
            command = command.arg(
                Arg::new("size")
                    .long("size")
                    .value_name("WxH")
                    .global(true)
                    .help("The board's width and height"),
            );
        }
        let parsed = command
            .try_get_matches()
            .and_then(|matches| Ok((P::Args::from_arg_matches(&matches)?, matches)));
        let (args, matches) = match parsed {
            Ok(parsed) => parsed,
            Err(error) => {
                let _ = error.print();
                return ExitCode::from(error.exit_code() as u8);
            }
        };
        let flag = |name| {
            matches
                .try_get_one::<String>(name)
                .ok()
                .flatten()
                .map(String::as_str)
        };
        self.pick(flag("game"), flag("size"))
            .and_then(|launch| launch(&args))
            .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
    }

    fn names(&self) -> String {
        let is_first = |at: usize| {
            self.menu[..at]
                .iter()
                .all(|earlier| earlier.name != self.menu[at].name)
        };
        (0..self.menu.len())
            .filter(|&at| is_first(at))
            .map(|at| &*self.menu[at].name)
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn pick(mut self, name: Option<&str>, size: Option<&str>) -> Result<Launch<P::Args>, Failure> {
        let name = name
            .or(self.menu.first().map(|item| &*item.name))
            .unwrap_or_default()
            .to_owned();
        let names = self.names();
        self.menu
            .retain(|item| item.name.eq_ignore_ascii_case(&name));
        if self.menu.is_empty() {
            return Err(Failure::Usage(format!(
                "there is no game {name:?}; the games are {names}"
            )));
        }
        let Some(size) = size else {
            return Ok(self.menu.swap_remove(0).launch);
        };
        let wanted = size
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
        if let Some(at) = self
            .menu
            .iter()
            .position(|item| item.size.is_some() && item.size == wanted)
        {
            return Ok(self.menu.swap_remove(at).launch);
        }
        let sizes: Vec<_> = self
            .menu
            .iter()
            .filter_map(|item| item.size)
            .map(|(width, height)| format!("{width}x{height}"))
            .collect();
        Err(Failure::Usage(if sizes.is_empty() {
            format!("{name} takes no --size")
        } else {
            format!(
                "{name} has no size {size:?}; its sizes are {}",
                sizes.join(", ")
            )
        }))
    }
}

impl<P: Program> fmt::Debug for Cli<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cli({})", self.names())
    }
}
