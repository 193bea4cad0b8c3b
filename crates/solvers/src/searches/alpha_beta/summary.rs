//! Reads a report off the root's moves.

use game_core::{Bounds, Player, Score};

use super::root::{MoveResult, RootMove, RootMoves};
use crate::vocabulary::{Report, Value};

/// The report on the best move so far.
pub fn report<M: Clone>(root: &RootMoves<M>, mover: Player) -> Report<M> {
    // A search that was stopped may have just refuted its first move, and tried no other.
    let is_lost = |mv: &&RootMove<M>| bounds(mv.result).upper() < Score::DRAW;
    let mut in_order = root.order.iter().map(|&index| &root.moves[index]);
    let best = in_order.find(|mv| !is_lost(mv));
    let best = best.unwrap_or(&root.moves[root.order[0]]);

    let uppers = root.moves.iter().map(|mv| bounds(mv.result).upper());
    let proven = Bounds::new(
        bounds(best.result).lower(),
        uppers.fold(Bounds::UNKNOWN.lower(), Score::max),
    );
    let mut report = Report::new(
        Some(best.mv().clone()),
        with_guess(mover, proven, best.result),
    );
    report.line.extend(best.line.iter().rev().cloned());
    report
}

pub fn value(mover: Player, result: Option<MoveResult>) -> Value {
    with_guess(mover, bounds(result), result)
}

fn with_guess(mover: Player, bounds: Bounds, result: Option<MoveResult>) -> Value {
    let value = Value::new(mover, bounds);
    result.map_or(value, |result| value.with_guess(result.eval.guess()))
}

/// What a move's result proves.
fn bounds(result: Option<MoveResult>) -> Bounds {
    let Some(result) = result else {
        return Bounds::UNKNOWN;
    };
    // A win or loss within the depth would have been seen, so any other lies beyond it.
    let beyond = Score::win_in(result.full_width_depth + 1);
    let bounds = match result.eval.score() {
        Some(score) if result.is_solved => Bounds::exact(score),
        Some(win) if win > Score::DRAW => Bounds::new(win, win.max(beyond)),
        Some(loss) => Bounds::new(loss.min(-beyond), loss),
        None if result.is_solved => Bounds::exact(Score::DRAW),
        None => Bounds::new(-beyond, beyond),
    };
    if result.is_exact {
        bounds
    } else {
        Bounds::at_most(bounds.upper())
    }
}
