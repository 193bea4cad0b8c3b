//! Solves a file of positions.

mod fields;
mod output;
mod rows;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use solvers::{Book, Exact, Limits, Report, Request, Strategy, Value};

use self::fields::Label;
use self::output::{Format, Printer, Scale};
use self::rows::{Row, Rows};
use crate::cli::{Program, Runnable};
use crate::entry::{BookArgs, DialectArgs, Playable};
use crate::failure::{Failure, Finished, note};
use crate::player::{exact, parse_mebibytes, parse_threads, parse_time};
use crate::terminal::progress_bar;

/// A shorter run shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

/// Reads positions, one a line, and prints the exact result of each.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve;

impl Solve {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct SolveArgs {
    /// The positions, one a line; standard input if it is left out or is -
    file: Option<PathBuf>,
    /// How to print each row
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Find only who wins, which is faster
    #[arg(long)]
    outcome: bool,
    /// Also give the value of every move
    #[arg(long)]
    all_moves: bool,
    /// Also give the best line to the end of the game (not in the pons format)
    #[arg(long)]
    line: bool,
    /// Compare each result with the score on its line
    #[arg(long)]
    check: bool,
    /// Whether lines end with a score, where the file leaves that in doubt
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    scores: Option<bool>,
    /// The threads for each position
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: usize,
    /// The size of the table in MiB; by default it grows to 64
    #[arg(long, value_name = "N", value_parser = parse_mebibytes)]
    table_mb: Option<usize>,
    /// Give up on a position after this long, such as 5s
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Let proofs rest on keys that are only hashes
    #[arg(long)]
    trust_hashes: bool,
    #[command(flatten)]
    dialect: DialectArgs,
    #[command(flatten)]
    book: BookArgs,
}

impl Program for Solve {}

impl Runnable for Solve {
    type Args = SolveArgs;
    const ABOUT: &'static str = "Solves positions exactly, and prints a row for each.";

    fn book_args(args: &SolveArgs) -> Option<&BookArgs> {
        Some(&args.book)
    }

    fn run<G: Playable>(args: &SolveArgs, start: G, book: Option<Book<G>>) -> Finished {
        if args.check && args.scores == Some(false) {
            return Err(Failure::Usage(
                "--check needs a score on each line, so it cannot go with --scores no".into(),
            ));
        } else if args.line && args.format == Format::Pons {
            return Err(Failure::Usage(
                "the pons format has no room for --line; use text or json".into(),
            ));
        }
        let dialect = args.dialect.dialect(&start)?;
        let mut input = Input::open(args.file.as_ref())?;
        let mut rows = Rows::new(&mut input.reader, start.clone(), dialect);
        (rows.has_labels, rows.may_look_ahead) =
            (args.scores.or(args.check.then_some(true)), !input.is_typed);

        let printer = Printer {
            format: args.format,
            is_outcome_only: args.outcome,
            shows_line: args.line,
        };
        let mut batch = Batch {
            args,
            start,
            solver: args.solver(book.as_ref())?,
            printer,
            progress: Progress::new(input.length),
            faults: 0,
        };
        while let Some(row) = rows
            .read()
            .map_err(|error| Failure::about(&input.name, error))?
        {
            batch.answer(&row)?;
            batch.progress.finish_row(rows.bytes_read(), input.is_typed);
        }
        let (rows, faults) = (batch.progress.rows, batch.faults);
        drop(batch);
        match faults {
            0 if args.check && rows == 0 => {
                Err(Failure::Data("there were no positions to check".into()))
            }
            0 => {
                if args.check {
                    note(format_args!("All {rows} positions match."));
                }
                Ok(())
            }
            _ => Err(Failure::Data(format!(
                "{faults} of {rows} positions {}",
                if args.check {
                    "failed the check"
                } else {
                    "could not be read"
                }
            ))),
        }
    }
}

impl SolveArgs {
    fn solver<G: Playable>(&self, book: Option<&Book<G>>) -> Result<Exact<G>, Failure> {
        let solver = exact(book).threads(self.threads);
        let solver = if self.outcome {
            solver.outcome_only()
        } else {
            solver
        };
        let solver = if self.trust_hashes {
            solver.trust_hashes()
        } else {
            solver
        };
        Ok(self
            .table_mb
            .into_iter()
            .try_fold(solver, Exact::table_bytes)?)
    }
}

struct Input {
    reader: Box<dyn BufRead>,
    name: String,
    length: Option<u64>,
    is_typed: bool,
}

impl Input {
    fn open(path: Option<&PathBuf>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                note("Type one position a line, or start for the first. End with Ctrl-D.");
            }
            return Ok(Self {
                reader: Box::new(io::stdin().lock()),
                name: "standard input".into(),
                length: None,
                is_typed,
            });
        };
        let file = File::open(path).map_err(|error| Failure::about(path.display(), error))?;
        let length = file
            .metadata()
            .ok()
            .map(|metadata| metadata.len())
            .filter(|&length| length > 0);
        Ok(Self {
            reader: Box::new(BufReader::new(file)),
            name: path.display().to_string(),
            length,
            is_typed: false,
        })
    }
}

struct Batch<'a, G> {
    args: &'a SolveArgs,
    start: G,
    solver: Exact<G>,
    printer: Printer,
    progress: Progress,
    faults: u64,
}

impl<G: Playable> Batch<'_, G> {
    fn answer(&mut self, row: &Row<G>) -> Finished {
        let (text, complaint) = match &row.position {
            Err(fault) => (
                self.printer.placeholder(row, fault),
                Some(format!(
                    "line {}, column {}: {}",
                    row.line, fault.column, fault.cause
                )),
            ),
            Ok(game) => {
                let report = self.search(game);
                let mismatch = self
                    .args
                    .check
                    .then(|| mismatch(row.label, &report.value, self.printer.scale(game)))
                    .flatten();
                (
                    self.printer.result(row, &self.start, game, &report),
                    mismatch.map(|cause| format!("line {}: {cause}", row.line)),
                )
            }
        };
        self.faults += u64::from(complaint.is_some());
        // One write for each row, so that Ctrl-C leaves only whole rows behind.
        let print = || {
            complaint.iter().for_each(note);
            io::stdout().write_all(format!("{text}\n").as_bytes())
        };
        Ok(self
            .progress
            .bar
            .as_ref()
            .map_or_else(print, |bar| bar.suspend(print))?)
    }

    fn search(&mut self, game: &G) -> Report<G::Move> {
        let limits = self.args.time.into_iter().fold(Limits::new(), Limits::time);
        let mut on_progress = |so_far: &Report<G::Move>| self.progress.show(so_far.nodes);
        let request = Request::new(&limits).on_progress(&mut on_progress);
        let request = if self.args.all_moves {
            request.all_moves()
        } else {
            request
        };
        self.solver.run(
            game,
            if self.args.line {
                request.whole_line()
            } else {
                request
            },
        )
    }
}

/// Why `value` fails the check against `label`, if it does.
fn mismatch(label: Option<Label>, value: &Value, scale: Scale) -> Option<String> {
    match (label, value.outcome(), scale.number(value)) {
        (None, ..) => Some("there is no score to check".into()),
        (Some(Label::Outcome(expected)), Some(found), _) => (expected != found)
            .then(|| format!("the line says {expected}, but the result is {found}")),
        (Some(Label::Score(expected)), _, Some(found)) => {
            let is_match = found
                == if scale.plies_left.is_some() {
                    expected
                } else {
                    expected.signum()
                };
            let advice = if expected == found.signum() {
                "; if the file has only 1, 0 and -1, give --outcome"
            } else {
                ""
            };
            (!is_match)
                .then(|| format!("the line says {expected}, but the score is {found}{advice}"))
        }
        _ => Some("the search ended without a proof".into()),
    }
}

struct Progress {
    bar: Option<ProgressBar>,
    length: Option<u64>,
    began: Instant,
    rows: u64,
    bytes: u64,
}

impl Progress {
    fn new(length: Option<u64>) -> Self {
        Self {
            bar: None,
            length,
            began: Instant::now(),
            rows: 0,
            bytes: 0,
        }
    }

    fn show(&mut self, nodes: u64) {
        if self.began.elapsed() >= LONG_RUN && (self.bar.is_some() || io::stderr().is_terminal()) {
            let bar = self.bar.get_or_insert_with(|| progress_bar(self.length));
            bar.set_position(self.bytes);
            bar.set_message(if nodes == 0 {
                format!("{} solved", self.rows)
            } else {
                format!("{} solved; {nodes} nodes into the next", self.rows)
            });
        }
    }

    fn finish_row(&mut self, bytes: u64, is_typed: bool) {
        (self.rows, self.bytes) = (self.rows + 1, bytes);
        if is_typed {
            self.bar = None
        } else {
            self.show(0)
        }
    }
}
