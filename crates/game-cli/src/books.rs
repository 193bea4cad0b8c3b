//! Builds and verifies opening books.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{ArgMatches, Command, value_parser};
use game_core::{Game, Notation, Score};
use solvers::{BookBuilder, BookProgress, Limits, Random, SEARCH_PLY_LIMIT, Strategy};

use crate::erased::{AnyBook, AnyGame, SearchOptions};
use crate::failure::{Failure, Finished, note};
use crate::flags::{self, option, optional, positional, required};
use crate::interrupt::Interrupt;
use crate::menu::MenuItem;
use crate::program::{Program, Runnable};
use crate::progress_bar::{ProgressBar, whole_seconds};
use crate::terminal::{all_cores, fresh_seed};
use crate::values::parse_mebibytes;

/// How often a build writes its progress to a log, where no bar can be drawn.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Builds an opening book, or verifies one.
///
/// Its games come from [`Cli::game_with_books`](crate::Cli::game_with_books).
///
/// ```no_run
/// use game_cli::{Books, Cli, Entry};
///
/// // Try `build openings.book --plies 2`, then `verify openings.book`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Books::new()).game_with_books(game, None).run()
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

impl Program for Books {}

impl Runnable for Books {
    fn describe(&self, command: Command) -> Command {
        command
            .about("Builds and verifies opening books.")
            .subcommand(describe_build())
            .subcommand(describe_verify())
            .subcommand_required(true)
            .arg_required_else_help(true)
    }

    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished {
        // A game without books gets the same error from either task.
        game.book_functions()?;
        match matches.subcommand() {
            Some(("build", matches)) => build(matches, game),
            Some(("verify", matches)) => verify(matches, game),
            _ => Err(Failure::Usage("name a task: build or verify".into())),
        }
    }
}

fn describe_build() -> Command {
    let file = positional(
        "FILE",
        "The book to write; finished work is kept in FILE.journal",
    );
    let plies = option("plies", "N", "Solve every position up to this many moves");
    let extend_above = option(
        "extend-above",
        "NODES",
        "Go deeper wherever a position took more nodes than this",
    );
    let max_bytes = option(
        "max-bytes",
        "N",
        "Leave out the cheapest of those deeper positions until the file fits",
    );
    let table = option(
        "table-mb",
        "N",
        "The size of the table in MiB; a long build gains from gigabytes",
    );
    Command::new("build")
        .about("Build a book, or resume building it")
        .arg(file.value_parser(value_parser!(PathBuf)).required(true))
        .arg(plies.value_parser(value_parser!(u16)).required(true))
        .arg(extend_above.value_parser(value_parser!(u64)))
        .arg(max_bytes.value_parser(value_parser!(usize)))
        .arg(flags::threads_flag(
            "The threads; by default, one for each core",
        ))
        .arg(table.value_parser(parse_mebibytes).default_value("64"))
}

fn build(matches: &ArgMatches, game: &MenuItem) -> Finished {
    let file: PathBuf = required(matches, "FILE");
    let interrupt = Interrupt::catch();
    let mut builder = BookBuilder::new(required(matches, "plies"))
        .threads(optional(matches, "threads").unwrap_or_else(all_cores))
        .table_bytes(required(matches, "table-mb"))
        .stop(interrupt.handle());
    if let Some(nodes) = optional(matches, "extend-above") {
        builder = builder.extend_above(nodes);
    }
    if let Some(bytes) = optional(matches, "max-bytes") {
        builder = builder.max_bytes(bytes);
    }

    let mut bar = ProgressBar::new();
    bar.show(0, Some(1), "");
    let mut last_log = Instant::now();
    let mut on_progress = |progress: &BookProgress| {
        let message = format!(
            "ply {}: {} of {} positions, about {} left",
            progress.ply,
            progress.done,
            progress.total,
            whole_seconds(progress.time_left)
        );
        if last_log.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            last_log = Instant::now();
            note(&message);
        }
        bar.show(progress.done as u64, Some(progress.total as u64), &message);
    };
    let built = (game.book_functions()?.build)(&game.start, &builder, &file, &mut on_progress);
    drop(bar);

    let path = file.display();
    let positions = built
        .map_err(|error| Failure::about(&path, error))?
        .positions();
    let bytes = file.metadata()?.len();
    let mut output = io::stdout();
    writeln!(
        output,
        "Wrote {path}: {positions} positions in {bytes} bytes."
    )?;
    writeln!(
        output,
        "{path}.journal would speed up a deeper build, and is safe to delete."
    )?;
    Ok(())
}

fn describe_verify() -> Command {
    let file = positional(
        "FILE",
        "The book to read; the game's built-in one if it is left out",
    );
    let sample = option(
        "sample",
        "N",
        "The number of random games to follow through the book",
    );
    Command::new("verify")
        .about("Solve a sample of a book's positions afresh, and compare")
        .arg(file.value_parser(value_parser!(PathBuf)))
        .arg(
            sample
                .value_parser(value_parser!(u64).range(1..))
                .default_value("100"),
        )
        .arg(flags::seed_flag("Repeat the sample that printed this seed"))
}

/// Follows random games through the book.
///
/// A position whose children are all in the book must agree with them. Any other is solved afresh.
fn verify(matches: &ArgMatches, item: &MenuItem) -> Finished {
    let file: Option<PathBuf> = optional(matches, "FILE");
    let samples = required(matches, "sample");
    let Some(book) = item.open_book(file.as_deref())? else {
        return Err(Failure::Usage(
            "this game has no built-in book; name a file".into(),
        ));
    };
    let seed = optional(matches, "seed").unwrap_or_else(fresh_seed);
    let mut random = Random::new().seed(seed);
    let mut solver = item.searches.exact(&SearchOptions::default())?;
    let mut checked = 0;
    let mut solved = 0;

    let mut bar = ProgressBar::new();
    for sample in 0..samples {
        bar.show(sample, Some(samples), "");
        let mut game = item.start.clone();
        let mut moves = Vec::new();
        while let Some(stored) = book.score(&game)
            && moves.len() < SEARCH_PLY_LIMIT as usize
        {
            let found = score_from_children(&game, &book).or_else(|| {
                solved += 1;
                solver.search(&game, &Limits::new()).known.score()
            });
            if found != Some(stored) {
                let found = found.map_or("unknown".into(), |score| score.to_string());
                return Err(Failure::Data(format!(
                    "after the moves [{}] the book says {stored}, but the score is {found}",
                    moves.join(" ")
                )));
            }
            checked += 1;
            let Some(mv) = random.search(&game, &Limits::new()).best_move else {
                break;
            };
            moves.push(game.move_text(&mv));
            game.play(mv);
        }
    }
    drop(bar);

    if checked == 0 {
        return Err(Failure::Data(
            "the book does not have this game's starting position".into(),
        ));
    }
    writeln!(
        io::stdout(),
        "The book of {} positions is whole. \
         All {checked} sampled agree, {solved} of them solved afresh. Seed {seed}",
        book.positions()
    )?;
    Ok(())
}

/// One step of negamax. `None` if a child is neither finished nor in the book.
fn score_from_children(game: &AnyGame, book: &AnyBook) -> Option<Score> {
    let mut best = None;
    for mv in game.moves() {
        let mut child = game.clone();
        child.play(mv);
        let score = match child.outcome() {
            Some(outcome) => Score::of(outcome, child.turn()),
            None => book.score(&child)?,
        };
        let for_mover = if child.turn() == game.turn() {
            score
        } else {
            -score
        };
        best = best.max(Some(for_mover.delayed()));
    }
    best
}
