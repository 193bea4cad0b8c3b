//! `book build`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{ArgMatches, Command, value_parser};
use game_host::Item;
use game_host::values::parse_mebibytes;
use game_host::wording::counted;
use solvers::{
    BookBuilder, BookError, BookProgress, StopHandle, TablebaseBuilder, TablebaseError,
    TablebaseProgress,
};

use crate::failure::{Failure, Finished, note};
use crate::flags::{self, option, optional, positional, required, switch};
use crate::interrupt::Interrupt;
use crate::progress_bar::{ProgressBar, whole_seconds};
use crate::shards;
use crate::terminal::all_cores;

/// How often a build writes its progress to a log, where no bar can be drawn.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

pub fn describe() -> Command {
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
    let tablebase = switch(
        "tablebase",
        "Solve every reachable position backwards, in memory and without a journal",
    );
    let memory = option("memory-mb", "N", "The most memory for a tablebase, in MiB");
    Command::new("build")
        .about("Build a book, or resume building it")
        .arg(file.value_parser(value_parser!(PathBuf)).required(true))
        .arg(
            plies
                .value_parser(value_parser!(u16))
                .required_unless_present("tablebase"),
        )
        .arg(tablebase.conflicts_with_all([
            "plies",
            "extend-above",
            "max-bytes",
            "table-mb",
            "shard",
            "merge",
        ]))
        .arg(
            memory
                .value_parser(parse_mebibytes)
                .default_value("2048")
                .conflicts_with("plies"),
        )
        .arg(switch(
            "force",
            "Replace even a deeper book, a damaged one, or one from before a change of rules",
        ))
        .arg(extend_above.value_parser(value_parser!(u64)))
        .arg(max_bytes.value_parser(value_parser!(usize)))
        .arg(flags::threads_flag(
            "The threads; by default, one for each core",
        ))
        .arg(table.value_parser(parse_mebibytes).default_value("64"))
        .args(shards::flags())
}

pub fn run(matches: &ArgMatches, game: &Item) -> Finished {
    let file: PathBuf = required(matches, "FILE");
    let interrupt = Interrupt::catch();
    let (stop, mut output) = (interrupt.handle(), io::stdout());
    if matches.get_flag("tablebase") {
        let positions = build_tablebase(matches, game, &file, stop)?;
        return announce(&file, positions);
    }
    let (functions, builder) = (game.book_functions()?, builder(matches, stop));
    let refuse = |error| refusal(&file, &error);
    if let Some(shard) = optional(matches, "shard") {
        let written = (functions.build_shard)(
            &game.start,
            &builder,
            &file,
            shard,
            &mut book_progress(&file),
        );
        return Ok(writeln!(
            output,
            "Wrote {}, for --merge.",
            written.map_err(refuse)?.display()
        )?);
    }
    let book = (functions.build)(&game.start, &builder, &file, &mut book_progress(&file));
    announce(&file, book.map_err(refuse)?.positions())?;
    let path = file.display();
    Ok(writeln!(
        output,
        "{path}.journal would speed up a deeper build, and is safe to delete."
    )?)
}

fn announce(file: &Path, positions: usize) -> Finished {
    let (path, bytes) = (file.display(), file.metadata()?.len());
    Ok(writeln!(
        io::stdout(),
        "Wrote {path}: {positions} positions in {bytes} bytes."
    )?)
}

fn builder(matches: &ArgMatches, stop: &StopHandle) -> BookBuilder {
    let mut builder = BookBuilder::new(required(matches, "plies"))
        .threads(optional(matches, "threads").unwrap_or_else(all_cores))
        .table_bytes(required(matches, "table-mb"))
        .stop(stop);
    if matches.get_flag("force") {
        builder = builder.force();
    }
    if let Some(nodes) = optional(matches, "extend-above") {
        builder = builder.extend_above(nodes);
    }
    if let Some(bytes) = optional(matches, "max-bytes") {
        builder = builder.max_bytes(bytes);
    }
    if let Some(files) = shards::files_to_merge(matches) {
        builder = builder.merge(files);
    }
    builder
}

fn book_progress(file: &Path) -> impl FnMut(&BookProgress) {
    let mut show = progress_display();
    let mut has_warned = false;
    move |progress| {
        let BookProgress {
            ply, done, total, ..
        } = *progress;
        if progress.damaged_records > 0 && !std::mem::replace(&mut has_warned, true) {
            note(format_args!(
                "warning: {}.journal is damaged in {}; only what stood there is solved again",
                file.display(),
                counted(progress.damaged_records as u32, "place")
            ));
        }
        let left = whole_seconds(progress.time_left);
        show(
            done,
            Some(total),
            &format!("ply {ply}: {done} of {total} positions, about {left} left"),
        );
    }
}

fn refusal(file: &Path, error: &BookError) -> Failure {
    let advice = match error {
        BookError::Shard(message) => return Failure::Data(message.clone()),
        BookError::Deeper | BookError::OtherRules => "; --force replaces it",
        BookError::Truncated | BookError::Damaged => {
            ", and may be another game's; --force replaces it"
        }
        _ => "",
    };
    Failure::about(file.display(), format_args!("{error}{advice}"))
}

fn build_tablebase(
    matches: &ArgMatches,
    game: &Item,
    file: &Path,
    stop: &StopHandle,
) -> Result<usize, Failure> {
    let mut builder = TablebaseBuilder::new()
        .threads(optional(matches, "threads").unwrap_or_else(all_cores))
        .max_bytes(required(matches, "memory-mb"))
        .stop(stop);
    if matches.get_flag("force") {
        builder = builder.force();
    }
    let mut show = progress_display();
    let mut on_progress = |progress: &TablebaseProgress| {
        let TablebaseProgress {
            found,
            explored,
            decided,
            plies,
            ..
        } = *progress;
        if plies == 0 {
            let mebibytes = progress.bytes >> 20;
            show(
                explored,
                None,
                &format!("explored {explored} of {found} positions found, in {mebibytes} MiB"),
            );
        } else {
            show(
                decided,
                Some(found),
                &format!("{decided} of {found} positions end within {plies} plies"),
            );
        }
    };
    let build = game.book_functions()?.build_tablebase;
    build(&game.start, &builder, file, &mut on_progress).map_err(|error| match error {
        TablebaseError::TooLarge(_) => Failure::about(
            file.display(),
            format_args!("{error}; --memory-mb allows more"),
        ),
        TablebaseError::Book(error) => refusal(file, &error),
        error => Failure::about(file.display(), error),
    })
}

/// Shows how much is done of a total, with a message: as a bar, or now and then in a log.
fn progress_display() -> impl FnMut(usize, Option<usize>, &str) {
    let mut bar = ProgressBar::default();
    bar.show(0, Some(1), "");
    let mut last_log = Instant::now();
    move |done, total, message| {
        if last_log.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            last_log = Instant::now();
            note(message);
        }
        bar.show(done as u64, total.map(|total| total as u64), message);
    }
}
