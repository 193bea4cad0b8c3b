//! Builds and verifies opening books.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use game_core::{Score, StableId};
use indicatif::HumanDuration;
use solvers::{Book, BookBuilder, Exact, Limits, Random, Strategy};

use crate::cli::{Program, Runnable};
use crate::entry::{BookArgs, Entry, Playable, no_books};
use crate::failure::{Failure, Finished, note};
use crate::player::{parse_mebibytes, parse_threads};
use crate::terminal::{all_cores, fresh_seed, interrupt_handle, progress_bar};

/// How often a build writes its progress to a log, where no bar can be drawn.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// Builds an opening book, or verifies one. Its games come from [`Cli::game_with_books`](crate::Cli::game_with_books).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Books;

impl Books {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

#[derive(Debug, clap::Args)]
pub struct BooksArgs {
    #[command(subcommand)]
    task: Task,
}

#[derive(Debug, clap::Subcommand)]
enum Task {
    /// Build a book, or resume building it
    Build(BuildArgs),
    /// Solve a sample of a book's positions afresh, and compare
    Verify(VerifyArgs),
}

#[derive(Debug, clap::Args)]
struct BuildArgs {
    /// The book to write; finished work is kept in FILE.journal
    file: PathBuf,
    /// Solve every position up to this many moves
    #[arg(long, value_name = "N")]
    plies: u16,
    /// Go deeper wherever a position took more nodes than this
    #[arg(long, value_name = "NODES")]
    extend_above: Option<u64>,
    /// Leave out the cheapest of those deeper positions until the file fits
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// The threads; by default, one for each core
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// The size of the table in MiB; a long build gains from gigabytes
    #[arg(long, value_name = "N", default_value = "64", value_parser = parse_mebibytes)]
    table_mb: usize,
}

#[derive(Debug, clap::Args)]
struct VerifyArgs {
    /// The book to read; the game's built-in one if it is left out
    file: Option<PathBuf>,
    /// The number of random games to follow through the book
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    sample: u64,
    /// Repeat the sample that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Program for Books {}

impl Runnable for Books {
    type Args = BooksArgs;
    const ABOUT: &'static str = "Builds and verifies opening books.";

    fn book_args(_: &BooksArgs) -> Option<&BookArgs> {
        None
    }

    fn run<G: Playable>(_: &BooksArgs, _: G, _: Option<Book<G>>) -> Finished {
        Err(no_books())
    }

    fn run_with_books<G: Playable + StableId>(args: &BooksArgs, entry: Entry<G>) -> Finished {
        match &args.task {
            Task::Build(args) => build(args, &entry.start),
            Task::Verify(args) => {
                let book = BookArgs::choose(args.file.as_deref(), &entry)?;
                verify(
                    args,
                    &entry.start,
                    &book.ok_or_else(|| {
                        Failure::Usage("this game has no built-in book; name a file".into())
                    })?,
                )
            }
        }
    }
}

fn build<G: Playable + StableId>(args: &BuildArgs, start: &G) -> Finished {
    let builder = BookBuilder::new(args.plies)
        .threads(args.threads.unwrap_or_else(all_cores))
        .table_bytes(args.table_mb)
        .stop(&interrupt_handle());
    let builder = args
        .extend_above
        .into_iter()
        .fold(builder, BookBuilder::extend_above);
    let builder = args
        .max_bytes
        .into_iter()
        .fold(builder, BookBuilder::max_bytes);

    let (bar, mut logged) = (progress_bar(Some(1)), Instant::now());
    bar.tick();
    let built = builder.build(start, &args.file, |progress| {
        let message = format!(
            "ply {}: {} of {} positions, about {} left",
            progress.ply,
            progress.done,
            progress.total,
            HumanDuration(progress.time_left)
        );
        if logged.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            logged = Instant::now();
            note(&message);
        }
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        bar.set_message(message);
    });
    drop(bar);
    let path = &args.file;
    let book = built.map_err(|error| Failure::about(path.display(), error))?;
    writeln!(
        io::stdout(),
        "Wrote {}: {} positions in {} bytes.",
        path.display(),
        book.len(),
        path.metadata()?.len()
    )?;
    Ok(writeln!(
        io::stdout(),
        "{}.journal would speed up a deeper build, and is safe to delete.",
        path.display()
    )?)
}

/// Follows random games through the book. A position whose children are all there must agree with them; any other is solved afresh.
fn verify<G: Playable>(args: &VerifyArgs, start: &G, book: &Book<G>) -> Finished {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let (mut random, mut solver, bar) = (
        Random::new().seed(seed),
        Exact::new(),
        progress_bar(Some(args.sample)),
    );
    let (mut checked, mut solved) = (0, 0);
    for _ in bar.wrap_iter(0..args.sample) {
        let (mut game, mut moves) = (start.clone(), vec![]);
        while let Some(stored) = book
            .get(&game)
            .filter(|_| moves.len() < solvers::SEARCH_PLY_LIMIT as usize)
        {
            let found = from_children(&game, book).or_else(|| {
                solved += 1;
                solver.search(&game, &Limits::new()).value.score()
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
    Ok(writeln!(
        io::stdout(),
        "The book of {} positions is whole. All {checked} sampled agree, {solved} of them solved afresh. Seed {seed}",
        book.len()
    )?)
}

fn from_children<G: Playable>(game: &G, book: &Book<G>) -> Option<Score> {
    let mut best = None;
    for mv in game.moves() {
        let mut child = game.clone();
        child.play(mv);
        let score = child
            .outcome()
            .map(|outcome| Score::of(outcome, child.turn()))
            .or_else(|| book.get(&child))?;
        best = best.max(Some(
            if child.turn() == game.turn() {
                score
            } else {
                -score
            }
            .delayed(),
        ));
    }
    best
}
