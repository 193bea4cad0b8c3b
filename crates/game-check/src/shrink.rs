//! Makes a failing sequence of moves shorter.

/// The longest stretch of moves that is taken out at once.
const LONGEST_CUT: usize = 4;
/// Replays are slow in some games, and a nearly shortest sequence serves as well.
const MOST_TRIES: usize = 1_500;

/// Cuts moves out of all of `lines` at once for as long as `retry` still fails, and returns the last failure.
///
/// `retry` returns a failure together with its own lines, which may be shorter still.
pub fn shrink<M: Clone, F>(
    mut failure: F,
    mut lines: Vec<Vec<M>>,
    retry: impl Fn(&[Vec<M>]) -> Option<(F, Vec<Vec<M>>)>,
) -> F {
    let mut tries = 0;
    loop {
        let longest = lines.iter().map(Vec::len).max().unwrap_or(0);
        let stretches = (1..=LONGEST_CUT)
            .rev()
            .flat_map(|len| (0..longest).map(move |at| (at..at + len).collect()));
        // Two moves far apart, one by each player, can often go where neither can alone.
        let pairs = (0..longest).flat_map(|first| {
            (first + 3..longest)
                .step_by(2)
                .map(move |second| vec![first, second])
        });
        let shorter =
            stretches
                .chain(pairs)
                .take(MOST_TRIES - tries)
                .find_map(|cut: Vec<usize>| {
                    tries += 1;
                    let without = |line: &Vec<M>| {
                        line.iter()
                            .enumerate()
                            .filter(|(at, _)| !cut.contains(at))
                            .map(|(_, mv)| mv.clone())
                            .collect()
                    };
                    retry(&lines.iter().map(without).collect::<Vec<_>>())
                });
        match shorter {
            Some(found) => (failure, lines) = found,
            None => return failure,
        }
    }
}
