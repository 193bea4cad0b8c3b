//! The programs keep to their memory, and make do with little.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::{limited, start};

/// The most memory that a running process has had, in MiB.
fn peak_mebibytes(child: &Child) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let line = status.lines().find(|it| it.starts_with("VmHWM:")).unwrap();
    let kibibytes: u64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    kibibytes >> 10
}

#[test]
fn a_check_of_outcomes_and_margins_takes_one_table() {
    let mut child = start("solve --game othello --size 4x4 --check --table-mb 100");
    let mut input = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, result) in [
        ("-----OX--XO----- X; B1:-10;", "by 10"),
        ("start -1", "plies"),
    ] {
        writeln!(input, "{line}").unwrap();
        let row = rows.next().unwrap().unwrap();
        assert!(row.contains(result), "{row}");
    }
    assert!((100..150).contains(&peak_mebibytes(&child)));
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_match_keeps_no_games() {
    let mut child = start("arena random random --game pig --games 999999999 --records /dev/stdout");
    let mut games = BufReader::new(child.stdout.take().unwrap()).lines();
    let [early, late] = [500, 5_000].map(|count| {
        games.nth(count).unwrap().unwrap();
        peak_mebibytes(&child)
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(late < early + 10, "{early} MiB, then {late}");
}

#[test]
fn training_starts_only_the_threads_that_fit() {
    let folder = tempfile::tempdir().unwrap();
    let train = "train model --game othello --games 50 --threads 64 --opponent none";
    let output = limited("-v 300000", train).current_dir(&folder).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(folder.path().join("model").exists());
}
