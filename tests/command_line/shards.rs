//! `--shard` and `--merge`, against the same job on one machine.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Run, run};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Runs a command in which `@` stands for the folder.
    fn run(&self, command: &str) -> Run {
        run(&command.replace('@', &self.path("")), "")
    }

    /// Writes each shard's output to `@PREFIX1` and so on, and returns those names, the last first.
    fn shards(&self, command: &str, count: u32, prefix: &str) -> String {
        let write = |number| {
            let run = self.run(&format!("{command} --shard {number}/{count}"));
            assert_eq!(run.status, 0, "{run:?}");
            fs::write(self.path(&format!("{prefix}{number}")), run.out).unwrap();
            format!("@{prefix}{number}")
        };
        (1..=count).rev().map(write).collect::<Vec<_>>().join(" ")
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn refuses(&self, command: &str, cause: &str) {
        let run = self.run(command);
        assert!(
            run.status == 1 && run.out.is_empty() && run.err.contains(cause),
            "{cause}: {run:?}"
        );
    }
}

fn without_times(run: &Run) -> Value {
    let mut report: Value = serde_json::from_str(&run.out).unwrap();
    report["seconds_per_move"].take();
    report
}

#[test]
fn a_matchs_shards_merge_to_the_same_report_and_records() {
    for (job, count) in [
        ("mcts:nodes=20 random --games 21", 3),
        (
            "mcts:nodes=100 random --games 100 --sprt 0,150 --game kalah",
            4,
        ),
        // Games that repeat count for less, also across shards.
        (
            "minimax minimax --games 12 --opening-plies 0 --game tictactoe",
            2,
        ),
        ("mcts:nodes=5 random --games 12 --game pig --players 3", 5),
        ("auto:nodes=5 random --games 12 --game oh-hell", 2),
    ] {
        let folder = Folder::new();
        let job = format!("arena {job} --seed 7");
        let files = folder.shards(&job, count, "s");
        let single = folder.run(&format!(
            "{job} --format json --threads 1 --records @single"
        ));
        let merged = folder.run(&format!(
            "arena --merge {files} --format json --records @merged"
        ));
        let report = without_times(&merged);
        assert_eq!(report, without_times(&single), "{job}");
        assert_eq!(
            job.contains("sprt"),
            report["sprt"] == "high" && report["games"] != 100
        );
        assert_eq!(folder.read("merged"), folder.read("single"), "{job}");
    }
}

#[test]
fn solves_shards_merge_to_the_same_rows_complaints_and_status() {
    let folder = Folder::new();
    folder.run("arena random random --game tictactoe --games 20 --seed 1 --records @games");
    let games = String::from_utf8(folder.read("games")).unwrap();
    let positions = games.lines().flat_map(|game| {
        game.match_indices(' ')
            .map(|it| format!("{} 0\n", &game[..it.0]))
    });
    fs::write(folder.path("in"), positions.collect::<String>() + "z9 0\n").unwrap();
    for flags in ["", " --all-moves", " --check --format pons"] {
        let job = format!("solve @in --game tictactoe{flags}");
        let files = folder.shards(&job, 3, "s");
        let single = folder.run(&job);
        assert!(single.status == 1 && single.out.lines().count() > 100);
        assert_eq!(folder.run(&format!("solve --merge {files}")), single);
    }

    fs::write(folder.path("in"), "a1 0\n").unwrap();
    folder.shards(
        "solve @in --game tictactoe --check --format pons",
        3,
        "other",
    );
    folder.refuses(
        "solve --merge @s1 @other2 @s3",
        "other2 (shard 2/3) is from another job",
    );
    folder.refuses("arena --merge @s1 @s2 @s3", "not a shard of a match");

    fs::write(folder.path("in"), format!("4455\n{}", "[\n".repeat(200))).unwrap();
    fs::write(
        folder.path("only"),
        folder.run("solve @in --format pons --shard 1/1").out,
    )
    .unwrap();
    let merged = folder.run("solve --merge @only");
    assert_eq!((merged.status, merged.out.as_str()), (1, "4455 18\n"));
    assert!(merged.err.contains("line 2: the document has more than"));
}

#[test]
fn a_shard_that_does_not_belong_is_named() {
    let folder = Folder::new();
    folder.shards("arena random random --games 12", 3, "s");
    folder.shards("arena random random --games 12 --seed 1", 3, "seed");
    folder.shards("arena random random --games 12", 2, "half");
    let whole = String::from_utf8(folder.read("s2")).unwrap();
    let json: Value = serde_json::from_str(&whole).unwrap();
    let pretty = format!("\u{FEFF}{json:#}")
        .replace('\n', "\r\n")
        .replace("1.0,", "1,");
    for (name, text) in [
        ("cut", &whole[..whole.len() / 2]),
        ("empty", ""),
        ("edited", &whole.replacen("[1.0,0.0]", "[0.0,1.0]", 1)),
        ("renamed", &whole.replace("2/3", "3/3")),
        ("report", "{}"),
        ("pretty", &pretty),
    ] {
        fs::write(folder.path(name), text).unwrap();
    }
    for (files, cause) in [
        ("@s1 @s2 @renamed", "renamed: the shard is damaged"),
        ("@s1 @s3", "shard 2/3 is missing"),
        ("@s2", "2 shards are missing: 1/3, 3/3"),
        ("@s1 @s2 @s3 @s2", "shard 2/3 is repeated"),
        ("@s1 @cut @s3", "cut: the shard is cut short"),
        ("@s1 @empty @s3", "empty: the shard is cut short"),
        ("@s1 @edited @s3", "edited: the shard is damaged"),
        (
            "@s1 @report @s3",
            "report: this is not the output of --shard",
        ),
        ("@seed1 @s2 @s3", "seed1 (shard 1/3) is from another job"),
        ("@s1 @half2 @s3", "half2 (shard 2/2) is from another job"),
        ("@s1 @s2 @s3 --game kalah", "its game is"),
    ] {
        folder.refuses(&format!("arena --merge {files}"), cause);
    }
    assert_eq!(
        folder.run("arena --merge @s1 @pretty @s3"),
        folder.run("arena --merge @s1 @s2 @s3")
    );
    for shard in ["0/3", "4/3", "1/0", "1"] {
        assert_eq!(
            folder
                .run(&format!("arena random random --shard {shard}"))
                .status,
            2
        );
    }
}

#[test]
fn a_books_shards_merge_to_the_same_bytes() {
    for job in [
        "--size 4x4 --plies 4",
        "--game othello --size 4x4 --plies 3",
        "--game tictactoe --plies 2 --extend-above 0",
    ] {
        let folder = Folder::new();
        assert_eq!(
            folder
                .run(&format!("book build @single {job} --threads 2"))
                .status,
            0
        );
        folder.shards(&format!("book build @merged {job} --threads 1"), 3, "log");
        let merged = folder.run(&format!(
            "book build @merged {job} --merge @merged.3-of-3 @merged.1-of-3 @merged.2-of-3"
        ));
        assert_eq!(merged.status, 0, "{merged:?}");
        assert_eq!(folder.read("merged"), folder.read("single"), "{job}");
    }
}

#[test]
fn a_books_shard_is_checked_and_can_be_run_again() {
    let folder = Folder::new();
    let build = "book build @b --game tictactoe --plies 3";
    folder.shards(build, 2, "log");
    folder.shards("book build @other --game tictactoe --plies 2", 2, "log");
    let whole = folder.read("b.2-of-2");
    fs::write(folder.path("b.2-of-2"), &whole[..whole.len() - 9]).unwrap();
    for (files, cause) in [
        ("", "shard 2/2 is missing"),
        (" @b.1-of-2", "shard 1/2 is repeated"),
        (" @b.2-of-2", "b.2-of-2: the shard is cut short"),
        (
            " @other.2-of-2",
            "other.2-of-2 (shard 2/2) is from another job",
        ),
        (" @log1", "log1: this is not a shard of a book"),
    ] {
        folder.refuses(&format!("{build} --merge @b.1-of-2{files}"), cause);
    }
    folder.refuses(
        "book build @b --game tictactoe --plies 2 --shard 1/2",
        "a shard of another job",
    );
    assert_eq!(folder.run(&format!("{build} --shard 2/2")).status, 0);
    assert_eq!(folder.read("b.2-of-2"), whole);
}
