//! The same work on both sides, in turn, compared by the ratio of median times.
//!
//! Our side is this plain release build. The peer's is the same program, rebuilt with LTO for the CPU at hand.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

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
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--profile", "tuned", "--target-dir"])
        .arg(&target);
    assert!(
        cargo
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .env("RUSTFLAGS", "-C target-cpu=native")
            .status()
            .unwrap()
            .success()
    );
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

/// Runs both jobs `ROUNDS` times, 3 by default, and checks that they find the same answer.
fn race(name: &str, ours: &str, theirs: &str) {
    let rounds =
        std::env::var("ROUNDS").map_or(3, |rounds| rounds.parse().expect("ROUNDS is a number"));
    let (our_runs, their_runs): (Vec<_>, Vec<_>) =
        (0..rounds).map(|_| (run(ours), run(theirs))).unzip();
    let [ours, theirs] = [our_runs, their_runs].map(|mut runs| {
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        runs.swap_remove(runs.len() / 2)
    });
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

/// The peer's fastest options at `depth`.
pub fn best_options(game: &str, depth: u32) -> u32 {
    let timed = |set| {
        (
            run(&format!("peer alpha-beta {game} {depth} {set}")).seconds,
            set,
        )
    };
    let mut times: Vec<_> = (0..OPTION_SETS).map(timed).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    times[..4]
        .iter()
        .map(|&(_, set)| {
            (
                run(&format!("peer alpha-beta {game} {} {set}", depth + 2)).seconds,
                set,
            )
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap()
        .1
}

fn alpha_beta() {
    for (game, depth) in [("connect4", 14), ("othello", 10)] {
        let set = std::env::var(format!("{}_OPTIONS", game.to_uppercase())).map_or_else(
            |_| best_options(game, depth - 4),
            |set| set.parse().unwrap(),
        );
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
