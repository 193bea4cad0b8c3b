//! Solves a file of positions.

mod answer;
mod args;
mod check;
mod fields;
mod input;
mod output;
mod progress;
mod rows;

use std::io::{self, Write};

use clap::{ArgMatches, Command};
use solvers::{Limits, Report, Request};

use self::answer::Answer;
use self::args::Args;
use self::check::mismatch;
use self::input::Input;
use self::output::Printer;
use self::progress::Progress;
use self::rows::{Row, Rows};
use crate::erased::{AnyGame, AnyMove, AnyStrategy};
use crate::failure::{Failure, Finished, note};
use crate::flags;
use crate::menu::MenuItem;
use crate::program::{Program, Runnable};

const NO_MARGINS: &str = "this game has no margins: they need `Scored` and `Entry::margins`";

/// Reads positions, one a line, and prints the exact result of each.
///
/// ```no_run
/// use game_cli::{Cli, Entry, Solve};
///
/// // Try `positions.txt --format json --all-moves`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("tictactoe", tictactoe::TicTacToe::new());
///     Cli::new(Solve::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solve;

impl Solve {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Program for Solve {}

impl Runnable for Solve {
    fn describe(&self, command: Command) -> Command {
        args::describe(command)
    }

    fn run(&self, matches: &ArgMatches, game: &MenuItem) -> Finished {
        let args = Args::read(matches)?;
        let searches = flags::searches(matches, game)?;
        let dialect = flags::dialect(matches, &game.start)?;

        let solver = if matches.get_flag("margin") {
            let no_margins = || Failure::Usage(NO_MARGINS.into());
            searches
                .exact_margin(&args.search)
                .ok_or_else(no_margins)??
        } else {
            searches.exact(&args.search)?
        };

        let mut input = Input::open(args.file.as_deref())?;
        let mut rows = Rows::new(&mut input.reader, game.start.clone(), dialect);
        rows.has_labels = args.scores.or(args.check.then_some(true));
        rows.may_look_ahead = !input.is_typed;

        let mut batch = Batch {
            args: &args,
            solver,
            printer: Printer {
                start: &game.start,
                format: args.format,
                is_outcome_only: args.search.outcome_only,
                shows_line: args.line,
            },
            progress: Progress::new(input.length),
            faults: 0,
        };
        while let Some(row) = rows
            .read()
            .map_err(|error| Failure::about(&input.name, error))?
        {
            batch.print_row(&row)?;
            batch.progress.finish_row(rows.bytes_read(), input.is_typed);
        }
        batch.finish()
    }
}

struct Batch<'a> {
    args: &'a Args,
    solver: AnyStrategy,
    printer: Printer<'a>,
    progress: Progress,
    /// The rows that could not be read, or failed the check.
    faults: u64,
}

impl Batch<'_> {
    fn print_row(&mut self, row: &Row) -> Finished {
        let line = row.line;
        let mut complaint = None;
        let mut text = match &row.position {
            Err(fault) => {
                complaint = Some(format!(
                    "line {line}, column {}: {}",
                    fault.column, fault.cause
                ));
                self.printer.placeholder(row, fault)
            }
            Ok(game) => {
                let answer = Answer::new(self.search(game), self.args.search.outcome_only);
                if self.args.check {
                    let cause = mismatch(row.label, &answer.value, self.printer.scale(game));
                    complaint = cause.map(|cause| format!("line {line}: {cause}"));
                }
                self.printer.result(row, game, &answer)
            }
        };
        self.faults += u64::from(complaint.is_some());

        // One write for each row, so that Ctrl-C leaves only whole rows behind.
        text.push('\n');
        self.progress.suspend(|| {
            if let Some(complaint) = complaint {
                note(complaint);
            }
            Ok(io::stdout().write_all(text.as_bytes())?)
        })
    }

    fn search(&mut self, game: &AnyGame) -> Report<AnyMove> {
        let limits = match self.args.time {
            Some(time) => Limits::new().time(time),
            None => Limits::new(),
        };
        let mut on_progress = |so_far: &Report<AnyMove>| self.progress.show(so_far.nodes);
        let mut request = Request::new(&limits).on_progress(&mut on_progress);
        if self.args.all_moves {
            request = request.all_moves();
        }
        if self.args.line {
            request = request.whole_line();
        }
        self.solver.run(game, request)
    }

    /// Takes the progress bar down, and sums up.
    fn finish(self) -> Finished {
        let rows = self.progress.rows;
        drop(self.progress);
        let faults = self.faults;
        let failure = match (self.args.check, faults) {
            (false, 0) => return Ok(()),
            (false, _) => format!("{faults} of {rows} positions could not be read"),
            (true, 0) if rows == 0 => "there were no positions to check".into(),
            (true, 0) => {
                note(format_args!("All {rows} positions match."));
                return Ok(());
            }
            (true, _) => format!("{faults} of {rows} positions failed the check"),
        };
        Err(Failure::Data(failure))
    }
}
