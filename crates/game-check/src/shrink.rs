//! Makes a failing sequence of moves shorter.

use game_core::general::GeneralGame;

use crate::failure::{CheckResult, Failure, Violation, catch_panic, failure};
use crate::line::replay;

/// The longest stretch of moves that is taken out at once.
const MAX_CUT: usize = 4;
/// Replays are slow in some games, and a nearly shortest sequence serves as well.
const MAX_TRIES: usize = 1_500;

/// Shortens the moves of `found` while `check` finds the same law broken.
pub fn shrink_line<M: Clone>(
    found: Failure<M>,
    check: impl Fn(&[M]) -> Option<Failure<M>>,
) -> Failure<M> {
    let law = found.law;
    shrink(found, |lines| check(&lines[0]).filter(|it| it.law == law))
}

/// Shortens two lines while `check` still rejects the pair of positions that they lead to.
pub fn shrink_pair<G: GeneralGame>(
    violation: Violation,
    start: &G,
    [moves, other]: [Vec<G::Move>; 2],
    check: impl Fn(&G, &G) -> CheckResult,
) -> Failure<G::Move> {
    let of_pair = |violation, moves: &[G::Move], other| Failure {
        other_moves: Some(other),
        ..failure(violation, moves)
    };
    shrink(of_pair(violation, &moves, other), |pair| {
        let checked = catch_panic(
            || match (replay(start, &pair[0]), replay(start, &pair[1])) {
                (Some(a), Some(b)) => check(&a, &b),
                _ => Ok(()),
            },
        );
        Some(of_pair(checked.err()?, &pair[0], pair[1].clone()))
    })
}

/// Cuts the same plies out of each line of `found` while `retry` still fails on them.
fn shrink<M: Clone>(
    mut found: Failure<M>,
    retry: impl Fn(&[Vec<M>]) -> Option<Failure<M>>,
) -> Failure<M> {
    let mut tries = 0;
    'shrinking: loop {
        let lines: Vec<_> = std::iter::once(&found.moves)
            .chain(&found.other_moves)
            .collect();
        let longest = lines.iter().map(|line| line.len()).max().unwrap_or(0);
        for cut in cuts(longest).take(MAX_TRIES - tries) {
            tries += 1;
            let shorter: Vec<_> = lines.iter().map(|line| without(line, &cut)).collect();
            if let Some(failure) = retry(&shorter) {
                found = failure;
                continue 'shrinking;
            }
        }
        return found;
    }
}

/// The sets of plies to try cutting from a line of `plies` plies.
fn cuts(plies: usize) -> impl Iterator<Item = Vec<usize>> {
    let stretches = (1..=MAX_CUT)
        .rev()
        .flat_map(move |len| (0..plies).map(move |at| (at..at + len).collect()));
    // Two moves far apart, one by each player, can often go where neither can alone.
    let pairs = (0..plies).flat_map(move |first| {
        (first + 3..plies)
            .step_by(2)
            .map(move |second| vec![first, second])
    });
    stretches.chain(pairs)
}

fn without<M: Clone>(line: &[M], cut: &[usize]) -> Vec<M> {
    let kept = (0..line.len()).filter(|ply| !cut.contains(ply));
    kept.map(|ply| line[ply].clone()).collect()
}
