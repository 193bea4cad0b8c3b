//! Solves a file of positions.

mod answer;
mod args;
mod check;
mod input;
mod output;
mod progress;
mod solver;

use std::io::{self, Write};

use clap::{ArgMatches, Command};
use game_core::Grid;
use game_formats::{Options, Row, Rows};
use game_host::Item;
use game_host::erased::AnyReport;
use game_host::host::example;

use self::args::Args;
use self::check::check;
use self::input::Input;
use self::output::{Printer, placeholder};
use self::progress::Progress;
use self::solver::Solver;
use crate::failure::{Failure, Finished, note};
use crate::flags;
use crate::program::Runnable;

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

impl Runnable for Solve {
    fn describe(&self, command: Command) -> Command {
        args::describe(command)
    }

    fn run(&self, matches: &ArgMatches, item: &Item) -> Finished {
        if item.start.is_hidden() {
            let reason = "with hidden information a position has no value of its own; use play or arena, or `solvers::hidden::equilibrium`";
            return Err(Failure::Usage(reason.into()));
        }
        let mut args = Args::read(matches, item.start.is_two_player())?;
        // Where a move is a cell's name, other programs number the cells.
        let names_cells = Grid::parse_cell(&example(&item.start)).is_ok();
        args.input.numbers_cells = names_cells && matches.get_flag("zero-based");
        let configure = if args.input.numbers_cells {
            flags::with_book
        } else {
            flags::configured
        };
        solve(&args, &configure(matches, item)?)
    }
}

fn solve(args: &Args, item: &Item) -> Finished {
    let solver = Solver::new(args, item)?;
    let mut input = Input::open(args.file.as_deref())?;
    let options = Options {
        is_live: input.length.is_none(),
        is_typed: input.is_typed,
        ..args.input.clone()
    };
    let mut rows = Rows::new(&mut input.reader, item, options);

    let mut batch = Batch {
        args,
        solver,
        printer: Printer {
            start: &item.start,
            args,
        },
        progress: Progress::new(input.length),
        faults: 0,
        has_unsolved: false,
        is_output_closed: false,
    };
    // `--check` goes on after the output is closed, since its exit status covers every row.
    while args.check || !batch.is_output_closed {
        let row = rows.read();
        batch
            .progress
            .suspend(|| rows.notes.drain(..).for_each(note));
        let Some(row) = row.map_err(|error| Failure::about(&input.name, error))? else {
            break;
        };
        batch.print_row(&row)?;
        batch.progress.finish_row(rows.bytes_read(), input.is_typed);
    }
    if rows.has_text && batch.progress.rows == 0 {
        return Err(Failure::about(&input.name, "it has text, but no position"));
    }
    batch.finish()
}

struct Batch<'a> {
    args: &'a Args,
    solver: Solver<'a>,
    printer: Printer<'a>,
    progress: Progress,
    /// The rows that could not be read or solved, or failed the check.
    faults: u64,
    has_unsolved: bool,
    is_output_closed: bool,
}

impl Batch<'_> {
    fn print_row(&mut self, row: &Row) -> Finished {
        let line = row.line;
        let format = self.args.format;
        let mut show = |so_far: &AnyReport| self.progress.show(so_far.nodes);
        let (mut text, complaint) = match &row.position {
            Err(fault) => {
                let complaint = format!("line {line}, column {}: {fault}", fault.column);
                (placeholder(format, row, fault), Some(complaint))
            }
            Ok(game) => match self.solver.solve(row, game, &mut show) {
                Ok(answer) => {
                    let scale = self.printer.scale(game);
                    let checked = || check(row.label.as_ref(), game, &answer, scale).err();
                    let mismatch = self.args.check.then(checked).flatten();
                    let complaint = mismatch.map(|cause| format!("line {line}: {cause}"));
                    (self.printer.result(row, game, &answer), complaint)
                }
                Err(error) => {
                    let cause = error.to_string();
                    self.has_unsolved = true;
                    let complaint = format!("line {line}: {cause}");
                    (placeholder(format, row, &cause.into()), Some(complaint))
                }
            },
        };
        self.faults += u64::from(complaint.is_some());

        // One write for each row, so that Ctrl-C leaves only whole rows behind.
        text.push('\n');
        let written = self.progress.suspend(|| {
            if let Some(complaint) = complaint {
                note(complaint);
            }
            io::stdout()
                .write_all(text.as_bytes())
                .map_err(Failure::from)
        });
        self.is_output_closed = matches!(written, Err(Failure::ClosedPipe));
        if self.is_output_closed {
            Ok(())
        } else {
            written
        }
    }

    /// Takes the progress bar down, and sums up.
    fn finish(self) -> Finished {
        let rows = self.progress.rows;
        drop(self.progress);
        let faults = self.faults;
        let failure = match (self.args.check, faults) {
            (false, 0) => return Ok(()),
            (false, _) if self.has_unsolved => {
                format!("{faults} of {rows} positions could not be solved")
            }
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
