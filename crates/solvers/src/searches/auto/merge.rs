//! Makes one report of what several searches found.

use game_core::{Bounds, Score};

use crate::vocabulary::{Line, Report, Value};

/// Whether the exact solver's `report` has every score that was asked for.
pub fn is_complete<M>(report: &Report<M>) -> bool {
    let of_moves = report.moves.iter().map(|(_, value)| value);
    let of_lines = report.lines.iter().map(|line| &line.value);
    let mut values = of_moves.chain(of_lines).chain([&report.value]);
    values.all(|value| value.score().is_some())
}

/// The report with the better move, and what the other adds to it.
///
/// That is the `proof` if it is sure of more than the `guess` is sure of, or hopes for.
pub fn merged<M: Clone + Eq>(proof: Report<M>, guess: Report<M>) -> Report<M> {
    let assured = proof.value.bounds.lower();
    let is_no_worse = assured >= guess.value.bounds.lower();
    let keeps_draw = assured >= Score::DRAW && guess.value.expected().is_none_or(|it| it < 0.0);
    let takes_proof = is_no_worse && (proof.value.is_proven() || keeps_draw);
    let (mut report, other) = if takes_proof {
        (proof, guess)
    } else {
        (guess, proof)
    };

    report.known = report.known.intersect(other.known);
    for ((_, value), (_, more)) in report.moves.iter_mut().zip(&other.moves) {
        let both = Value::new(value.player, value.bounds.intersect(more.bounds));
        *value = (value.guess.or(more.guess)).map_or(both, |guess| both.with_guess(guess));
    }
    // The exact solver has no order for the moves that it has not solved.
    if takes_proof && report.lines.iter().any(|line| !line.value.is_proven()) {
        let own = std::mem::take(&mut report.lines);
        let count = own.len();
        let lines = own[..1].iter().chain(&other.lines).chain(&own);
        report.lines = distinct(lines.cloned(), count);
    }
    report
}

/// Plays `mv` in place of the moves that are `refuted`, each of which has its proven value.
pub fn replace_move<M: Clone + Eq>(report: &mut Report<M>, mv: M, refuted: &[(M, Value)]) {
    let refutation = |mv: &M| refuted.iter().find(|it| it.0 == *mv).map(|it| it.1);
    for (mv, value) in &mut report.moves {
        *value = refutation(mv).unwrap_or(*value);
    }
    let of_moves = report.moves.iter().map(|(mv, value)| (mv, value));
    let of_lines = report
        .lines
        .iter()
        .map(|line| (&line.moves[0], &line.value));
    let own = of_moves.chain(of_lines).find(|it| *it.0 == mv);
    report.value.guess = own.and_then(|it| it.1.guess);
    report.value.bounds = Bounds::at_most(report.known.upper());
    report.line = vec![mv.clone()];
    report.best_move = Some(mv);
    report.depth = 1;

    let own = std::mem::take(&mut report.lines);
    let best = Line::new(report.line.clone(), report.value);
    let open = own.iter().filter(|it| refutation(&it.moves[0]).is_none());
    let lost = refuted.iter().map(|it| Line::new(vec![it.0.clone()], it.1));
    let lines = [best].into_iter().chain(open.cloned()).chain(lost);
    report.lines = distinct(lines, own.len());
}

/// The first `count` lines that begin with different moves.
fn distinct<M: Eq>(lines: impl Iterator<Item = Line<M>>, count: usize) -> Vec<Line<M>> {
    let mut kept: Vec<Line<M>> = Vec::new();
    for line in lines {
        if kept.len() < count && kept.iter().all(|it| it.moves[0] != line.moves[0]) {
            kept.push(line);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use game_core::{Guess, Player};

    use super::*;

    #[test]
    fn a_move_that_replaces_a_refuted_one_has_its_own_guess() {
        let guessed = |points| {
            let mut value = Value::new(Player::First, Bounds::UNKNOWN);
            value.guess = Some(Guess::new(points));
            value
        };
        let mut report = Report::new(Some('a'), guessed(900));
        report.moves = vec![('a', guessed(900)), ('b', guessed(-300))];
        let lost = Value::new(Player::First, Bounds::at_most(Score::loss_in(2)));
        replace_move(&mut report, 'b', &[('a', lost)]);
        assert_eq!(report.best_move, Some('b'));
        assert_eq!(report.value.guess, Some(Guess::new(-300)));
    }
}
