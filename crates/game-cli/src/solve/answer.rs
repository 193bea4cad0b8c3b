//! What a row may claim, given a search's report.

use game_core::{Bounds, Outcome, Score};
use game_play::Verdict;
use solvers::{Report, Value};

/// Puts the proven result in `report.value`, and drops distances if only outcomes are wanted.
///
/// A book or a hint can prove a result before any move is known to achieve it. The answer then gives
/// that result, and names no move and no line.
pub fn answer<M>(mut report: Report<M, Verdict>, is_outcome_only: bool) -> Report<M, Verdict> {
    let Verdict::Value(value) = &mut report.value else {
        return report;
    };
    let known = Value::new(value.player, report.known);
    let move_achieves_known = if is_outcome_only {
        value.outcome() == known.outcome()
    } else {
        value.bounds.lower() >= known.bounds.lower()
    };
    if known.is_proven() {
        (value.bounds, value.guess) = (known.bounds, None);
        if !move_achieves_known {
            report.best_move = None;
            report.line.clear();
            report.lines.clear();
        }
    }
    let of_moves = report.moves.iter_mut().map(|(_, verdict)| verdict);
    let of_lines = report.lines.iter_mut().map(|line| &mut line.value);
    for verdict in of_moves.chain(of_lines).chain([&mut report.value]) {
        if let (Verdict::Value(value), true) = (verdict, is_outcome_only) {
            drop_distance(value);
        }
    }
    report
}

/// A distance that was not asked for depends on what the search happened to meet.
fn drop_distance(value: &mut Value) {
    let is_over = value.score().and_then(Score::plies) == Some(0);
    match value.outcome() {
        _ if is_over => {}
        Some(Outcome::Win(winner)) if winner == value.player => value.bounds = Bounds::WIN,
        Some(Outcome::Win(_)) => value.bounds = Bounds::LOSS,
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use game_core::Player;

    use super::*;

    #[test]
    fn a_move_is_named_only_beside_a_result_that_it_achieves() {
        let unknown = Bounds::UNKNOWN;
        let win = Bounds::exact(Score::win_in(33));
        let loss = Bounds::exact(Score::loss_in(8));
        let slower_win = Bounds::new(Score::win_in(35), Score::win_in(33));
        let quicker_loss = Bounds::at_most(Score::loss_in(8));
        for (achieved, known, is_outcome_only, shown, names_move) in [
            (win, win, false, win, true),
            (unknown, win, false, win, false),
            (slower_win, win, false, win, false),
            (quicker_loss, loss, false, loss, false),
            (unknown, Bounds::at_least(Score::DRAW), false, unknown, true),
            (unknown, win, true, Bounds::WIN, false),
            (slower_win, win, true, Bounds::WIN, true),
            (quicker_loss, loss, true, Bounds::LOSS, true),
        ] {
            let mut report = Report::new(Some(4), Value::new(Player::First, achieved));
            report.known = known;
            let answer = answer(report.map(|&mv| mv, |&it| it.into()), is_outcome_only);
            assert_eq!(
                answer.value.value().unwrap().bounds,
                shown,
                "{achieved}; {known}"
            );
            assert_eq!(
                answer.best_move.is_some(),
                names_move,
                "{achieved}; {known}"
            );
            assert_eq!(answer.line.is_empty(), !names_move, "{achieved}; {known}");
        }
    }
}
