//! The same work on both sides, in turn, compared by the ratio of median times.
//!
//! Our side is this plain release build. The peer's is the same program, rebuilt with LTO for the
//! CPU at hand.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use crate::adapters::OPTION_SETS;

pub const ALL: &[(&str, fn())] = &[
    ("playouts", playouts),
    ("tictactoe", || {
        race("1,000 solves", "ours tictactoe", "peer tictactoe")
    }),
    ("exact", exact),
    ("book", || pons("L1_R3", 1_000, "book")),
    ("mcts", mcts),
    ("alpha-beta", alpha_beta),
    ("threads", threads),
];

static TUNED: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("target");
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--profile", "tuned", "--target-dir"])
        .arg(&target)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("RUSTFLAGS", "-C target-cpu=native")
        .status();
    assert!(status.unwrap().success());
    target.join("tuned/peers")
});

struct Run {
    seconds: f64,
    mebibytes: f64,
    answer: String,
}

fn run(job: &str) -> Run {
    let program = if job.starts_with("peer") {
        TUNED.clone()
    } else {
        std::env::current_exe().unwrap()
    };
    let output = Command::new(program)
        .arg("--work")
        .args(job.split(' '))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{job}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let text = String::from_utf8(output.stdout).unwrap();
    let words: Vec<_> = text.trim().splitn(3, ' ').collect();
    Run {
        seconds: words[0].parse().unwrap(),
        mebibytes: words[1].parse::<f64>().unwrap() / 1024.0,
        answer: words[2].into(),
    }
}

fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

/// Runs both jobs `ROUNDS` times, 3 by default, and checks that they find the same answer.
fn race(name: &str, ours: &str, theirs: &str) {
    let rounds =
        std::env::var("ROUNDS").map_or(3, |rounds| rounds.parse().expect("ROUNDS is a number"));
    let mut our_runs = Vec::new();
    let mut their_runs = Vec::new();
    for _ in 0..rounds {
        our_runs.push(run(ours));
        their_runs.push(run(theirs));
    }
    let ours = median(our_runs);
    let theirs = median(their_runs);
    assert!(
        ours.answer == theirs.answer && ours.answer != "false",
        "{name}: {} against {}",
        ours.answer,
        theirs.answer
    );
    let ratio = theirs.seconds / ours.seconds;
    println!(
        "{name}: {:.4} s, {:.0} MiB against {:.4} s, {:.0} MiB: {ratio:.2} times as fast",
        ours.seconds, ours.mebibytes, theirs.seconds, theirs.mebibytes
    );
}

fn playouts() {
    race("7 M playouts", "ours playouts 1", "peer playouts");
    race(
        "two threads against our one",
        "ours playouts 2",
        "ours playouts 1",
    );
}

fn pons(set: &str, count: usize, mode: &str) {
    let Ok(folder) = std::env::var("PONS_DIR") else {
        return println!(
            "{set}: skipped, since PONS_DIR does not name the folder of Pons's test sets"
        );
    };
    let job = format!("exact {folder}/Test_{set} {count} {mode}");
    race(
        &format!("{set}, first {count}"),
        &format!("ours {job}"),
        &format!("peer {job}"),
    );
}

fn exact() {
    for set in ["L3_R1", "L2_R1", "L1_R1"] {
        pons(set, 1_000, "growing");
    }
    for (set, count) in [("L2_R2", 1_000), ("L1_R2", 200), ("L1_R3", 15)] {
        pons(set, count, "plain");
    }
}

fn mcts() {
    race(
        "1 M simulations",
        "ours mcts 1000000 1",
        "peer mcts 1000000",
    );
    race(
        "1 M against our 10 M",
        "ours mcts 1000000 1",
        "ours mcts 10000000 1",
    );
}

/// The peer's option set: the one that a variable such as `OTHELLO_OPTIONS` names, or else the
/// fastest. All are timed at `depth`, and the best four again two plies deeper.
pub fn peer_options(game: &str, depth: u32) -> u32 {
    if let Ok(set) = std::env::var(format!("{}_OPTIONS", game.to_uppercase())) {
        return set.parse().expect("an option set is a number");
    }
    let mut sets: Vec<_> = (0..OPTION_SETS).collect();
    for (depth, kept) in [(depth, 4), (depth + 2, 1)] {
        sets.sort_by_cached_key(|set| {
            Duration::from_secs_f64(run(&format!("peer alpha-beta {game} {depth} {set}")).seconds)
        });
        sets.truncate(kept);
    }
    sets[0]
}

fn alpha_beta() {
    for (game, depth) in [("connect4", 14), ("othello", 10)] {
        let set = peer_options(game, depth - 4);
        race(
            &format!("{game} to depth {depth}, option set {set}"),
            &format!("ours alpha-beta {game} {depth} 1"),
            &format!("peer alpha-beta {game} {depth} {set}"),
        );
    }
}

fn threads() {
    race(
        "exact, the empty board",
        "ours exact start 1 threads",
        "ours exact start 1 plain",
    );
    race(
        "alpha-beta, connect4",
        "ours alpha-beta connect4 16 2",
        "ours alpha-beta connect4 16 1",
    );
    race(
        "mcts, 1 M simulations",
        "ours mcts 1000000 2",
        "ours mcts 1000000 1",
    );
}
