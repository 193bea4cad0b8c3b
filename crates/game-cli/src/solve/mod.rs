//! Solves a file of positions.

mod answer;
mod args;
mod check;
mod input;
mod output;
mod progress;
mod solver;
mod tally;

use std::path::PathBuf;

use clap::{ArgMatches, Command};
use game_core::Grid;
use game_formats::{Options, Row, Rows};
use game_host::Item;
use game_host::erased::AnyReport;
use game_host::host::example;
use game_support::shard::Job;
use solvers::Shard;

use self::args::Args;
use self::check::check;
use self::input::{Checksummed, Input};
use self::output::{Printer, placeholder};
use self::progress::Progress;
use self::solver::Solver;
use self::tally::{Solved, Tally};
use crate::failure::{Failure, Finished, note};
use crate::flags::{self, optional};
use crate::json::Object;
use crate::program::Runnable;
use crate::shards::{self, ShardWriter};

/// A shard's job tells what it has read, what it has skipped, and why it could read no more.
const INPUT: &str = "input";
const NOTES: &str = "notes on the input";
const FAULT: &str = "fault in the input";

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
        let job = shards::job(matches, item, &["FILE"]);
        if let Some(files) = shards::files_to_merge(matches) {
            return merge(&files, &job);
        } else if item.start.is_hidden() {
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
        let shard = optional(matches, "shard").map(|shard| (shard, job));
        solve(&args, &configure(matches, item)?, shard)
    }
}

fn solve(args: &Args, item: &Item, shard: Option<(Shard, Job)>) -> Finished {
    let mut solver = Solver::new(args, item)?;
    let mut input = Input::open(args.file.as_deref())?;
    let options = Options {
        is_live: input.length.is_none(),
        is_typed: input.is_typed,
        ..args.input.clone()
    };
    let mut reader = Checksummed::new(&mut input.reader);
    let mut rows = Rows::new(&mut reader, item, options);
    let printer = Printer {
        start: &item.start,
        args,
    };
    let mut progress = Progress::new(input.length);
    let mut tally = Tally::new(args.check);
    let mut writer = shard
        .as_ref()
        .map(|it| ShardWriter::begin(it.0))
        .transpose()?;

    let (mut notes, mut fault) = (Vec::new(), None);
    while tally.wants_more() {
        let row = rows.read().unwrap_or_else(|error| {
            fault = Some(error.to_string());
            None
        });
        progress.suspend(|| rows.notes.iter().for_each(note));
        notes.append(&mut rows.notes);
        let Some(row) = row else {
            break;
        };
        // Every shard reads every row, since one row can settle how another is read.
        if writer
            .as_ref()
            .is_none_or(|it| it.shard.owns(progress.rows))
        {
            let solved = solve_row(&row, &mut solver, &printer, &mut |it| {
                progress.show(it.nodes)
            });
            match &mut writer {
                Some(writer) => writer.add(&solved.to_json())?,
                None => progress.suspend(|| tally.print(solved))?,
            }
        }
        progress.finish_row(rows.bytes_read(), input.is_typed);
    }
    let count = progress.rows;
    if rows.has_text && count == 0 {
        fault.get_or_insert("it has text, but no position".into());
    }
    drop((progress, rows));

    let is_shard = writer.is_some();
    if let Some((writer, (_, mut job))) = writer.zip(shard) {
        job.insert(
            INPUT.into(),
            format!("{count} rows with the checksum {:08x}", reader.checksum()),
        );
        job.insert(NOTES.into(), notes.join("\n"));
        job.extend(fault.clone().map(|fault| (FAULT.into(), fault)));
        writer.finish(job, Object::default())?;
    }
    match fault {
        Some(fault) => Err(Failure::about(&input.name, fault)),
        None if is_shard => Ok(()),
        None => tally.finish(),
    }
}

fn solve_row(
    row: &Row,
    solver: &mut Solver<'_>,
    printer: &Printer<'_>,
    on_progress: &mut dyn FnMut(&AnyReport),
) -> Solved {
    let (line, args) = (row.line, printer.args);
    let mut is_unsolvable = false;
    let (row, complaint) = match &row.position {
        Err(fault) => {
            let complaint = format!("line {line}, column {}: {fault}", fault.column);
            (placeholder(args.format, row, fault), Some(complaint))
        }
        Ok(game) => match solver.solve(row, game, on_progress) {
            Ok(answer) => {
                let checked =
                    || check(row.label.as_ref(), game, &answer, printer.scale(game)).err();
                let mismatch = args.check.then(checked).flatten();
                let complaint = mismatch.map(|cause| format!("line {line}: {cause}"));
                (printer.result(row, game, &answer), complaint)
            }
            Err(error) => {
                is_unsolvable = true;
                let complaint = format!("line {line}: {error}");
                (
                    placeholder(args.format, row, &error.to_string().into()),
                    Some(complaint),
                )
            }
        },
    };
    Solved {
        row,
        complaint,
        is_unsolvable,
    }
}

fn merge(files: &[PathBuf], expected: &Job) -> Finished {
    let (job, results) = shards::merge(files, expected)?;
    let rows: Option<Vec<_>> = results.into_iter().map(Solved::from_json).collect();
    let rows = rows.filter(|_| job.contains_key(INPUT));
    let rows =
        rows.ok_or_else(|| Failure::about(files[0].display(), "this is not a shard of solve"))?;
    let mut tally = Tally::new(job.get("--check").is_some_and(|it| it == "true"));
    job.get(NOTES)
        .into_iter()
        .flat_map(|it| it.lines())
        .for_each(note);
    rows.into_iter().try_for_each(|row| tally.print(row))?;
    match job.get(FAULT) {
        Some(fault) => Err(Failure::about("the input", fault)),
        None => tally.finish(),
    }
}
