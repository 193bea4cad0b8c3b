//! Races: both sides do the same work in turn, so that a busy spell slows them alike.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;

use rivals::Run;

use crate::Fallible;
use crate::table::{NOT_RUN, Table, duration, significant};

/// The program `rivals`, built on first use with LTO for the CPU at hand.
pub static RIVALS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--package", "rivals"])
        .args(["--profile", "tuned", "--target-dir", "target"])
        .current_dir(folder)
        .env("RUSTFLAGS", "-C target-cpu=native")
        .status();
    assert!(status.is_ok_and(|it| it.success()), "cannot build rivals");
    folder.join("target/tuned/rivals")
});

/// A table with a row for each race.
pub struct Races {
    runs: usize,
    pub table: Table,
}

impl Races {
    pub fn new(runs: usize) -> Self {
        let table = Table::new(&[
            "Work", "Against", "Its time", "Our time", "Speed-up", "Runs",
        ]);
        Self { runs, table }
    }

    pub fn run(
        &mut self,
        work: &str,
        peer: &str,
        ours: impl Fn() -> Fallible<Run>,
        theirs: impl Fn() -> Fallible<Run>,
    ) -> Fallible {
        self.run_if(work, peer, ours, Some(theirs))
    }

    /// Races a peer that may be missing, in which case our side runs alone.
    pub fn run_if(
        &mut self,
        work: &str,
        peer: &str,
        ours: impl Fn() -> Fallible<Run>,
        theirs: Option<impl Fn() -> Fallible<Run>>,
    ) -> Fallible {
        let mut our_runs = Vec::new();
        let mut their_runs = Vec::new();
        let mut ratios = Vec::new();
        for _ in 0..self.runs {
            let ours = ours()?;
            if let Some(theirs) = &theirs {
                let theirs = theirs()?;
                assert_eq!(ours.answer, theirs.answer, "{work}: {peer} disagrees");
                ratios.push(theirs.seconds / ours.seconds);
                their_runs.push(theirs);
            }
            our_runs.push(ours);
        }

        let ours = median(our_runs).ok_or("a race needs a run")?;
        let Some(theirs) = median(their_runs) else {
            let time = duration(ours.seconds);
            self.table
                .row(&[&work, &peer, &NOT_RUN, &time, &NOT_RUN, &self.runs]);
            return Ok(());
        };
        let mut speed_up = format!("{}×", significant(theirs.seconds / ours.seconds, 2));
        ratios.sort_by(f64::total_cmp);
        if let [low, .., high] = ratios[..] {
            speed_up += &format!(" ({} to {})", significant(low, 2), significant(high, 2));
        }
        let cost = |run: &Run| match ours.peak_kib.and(run.peak_kib) {
            Some(peak) => format!("{}, {} MiB", duration(run.seconds), peak / 1024),
            None => duration(run.seconds),
        };
        self.table.row(&[
            &work,
            &peer,
            &cost(&theirs),
            &cost(&ours),
            &speed_up,
            &self.runs,
        ]);
        Ok(())
    }

    /// Adds the row of a race whose positions are missing.
    pub fn skip(&mut self, work: &str, peer: &str) {
        self.table
            .row(&[&work, &peer, &NOT_RUN, &NOT_RUN, &NOT_RUN]);
    }
}

pub fn median(mut runs: Vec<Run>) -> Option<Run> {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let middle = runs.len() / 2;
    runs.into_iter().nth(middle)
}

/// Runs a program to its end, and returns its wall-clock seconds and its output.
pub fn execute(command: &mut Command, input: &str) -> Fallible<(f64, String)> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    let began = Instant::now();
    let output = command.stdin(file).output();
    let seconds = began.elapsed().as_secs_f64();
    let output = output.map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?}: {}\n{message}", output.status).into());
    }
    Ok((seconds, String::from_utf8(output.stdout)?))
}
