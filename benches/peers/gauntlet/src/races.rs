//! Races to solve a game that has a key and no other hint.

use std::time::{Duration, Instant};

use solvers::game_core::{Game, Outcome};
use solvers::{Exact, Limits, Strategy};

use crate::Line;
use crate::games::stripped::{Stripped, WithKey};
use crate::opponents::depth_first;
use crate::options::Options;

/// One attempt to solve a game.
#[derive(Clone, Copy)]
struct Run {
    /// `None` if the time ran out.
    outcome: Option<Outcome>,
    nodes: u64,
    time: Duration,
}

/// Times `solve`, which also makes and frees its table.
fn timed(solve: impl FnOnce() -> (Option<Outcome>, u64)) -> Run {
    let began = Instant::now();
    let (outcome, nodes) = solve();
    Run {
        outcome,
        nodes,
        time: began.elapsed(),
    }
}

fn median(mut runs: Vec<Run>) -> Run {
    runs.sort_by_key(|run| run.time);
    runs[runs.len() / 2]
}

/// Races `Exact` against depth-first search: for the outcome alone, as the opponent finds it, and
/// with the distance too, as `Exact` does by default.
pub fn race<G: Game>(options: &Options, start: G) -> Vec<Line> {
    let start: WithKey<G> = Stripped(start);
    let limits = Limits::new().time(options.solve_time);
    let solve = |mut solver: Exact<_>, needs_distance: bool| {
        let report = solver.search(&start, &limits);
        let is_done = !needs_distance || report.value.score().is_some();
        (report.value.outcome().filter(|_| is_done), report.nodes)
    };
    let mut theirs = Vec::new();
    let mut outcome_only = Vec::new();
    let mut with_distance = Vec::new();
    // The solvers take turns, so that a busy spell slows them alike. One that gave up would again.
    let may_finish = |runs: &[Run]| runs.iter().all(|run| run.outcome.is_some());
    for _ in 0..options.runs.get() {
        theirs.push(timed(|| {
            let (outcome, nodes) = depth_first::solve(&start);
            (Some(outcome), nodes)
        }));
        if may_finish(&outcome_only) {
            outcome_only.push(timed(|| solve(Exact::new().outcome_only(), false)));
        }
        if may_finish(&with_distance) {
            with_distance.push(timed(|| solve(Exact::new(), true)));
        }
    }
    let theirs = median(theirs);
    vec![
        compare("outcome", median(outcome_only), theirs),
        compare("distance", median(with_distance), theirs),
    ]
}

fn compare(goal: &str, ours: Run, theirs: Run) -> Line {
    let ratio = match ours.outcome {
        None => "unsolved".into(),
        Some(_) => {
            assert_eq!(ours.outcome, theirs.outcome, "the solvers disagree");
            format!("{:.2}x", theirs.time.div_duration_f64(ours.time))
        }
    };
    let cost = |run: Run| format!("{:.2?} and {:.2} M nodes", run.time, run.nodes as f64 / 1e6);
    Line {
        result: format!("{ratio} ({goal})"),
        details: format!("{} against {}", cost(ours), cost(theirs)),
    }
}
