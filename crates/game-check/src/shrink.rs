//! Makes a failing sequence of moves shorter.

/// The longest stretch of moves that is taken out at once.
const MAX_CUT: usize = 4;
/// Replays are slow in some games, and a nearly shortest sequence serves as well.
const MAX_TRIES: usize = 1_500;

/// Cuts the same plies out of all `lines` while `retry` still fails, and returns the last failure.
///
/// `retry` returns a failure together with its own lines, which may be shorter still.
pub fn shrink<M: Clone, F>(
    mut failure: F,
    mut lines: Vec<Vec<M>>,
    retry: impl Fn(&[Vec<M>]) -> Option<(F, Vec<Vec<M>>)>,
) -> F {
    let mut tries = 0;
    'shrinking: loop {
        let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
        for cut in cuts(longest).take(MAX_TRIES - tries) {
            tries += 1;
            let shorter: Vec<_> = lines.iter().map(|line| without(line, &cut)).collect();
            if let Some((new_failure, new_lines)) = retry(&shorter) {
                failure = new_failure;
                lines = new_lines;
                continue 'shrinking;
            }
        }
        return failure;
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
