//! The positions that need no search.

use game_core::{Bounds, Game};

use crate::vocabulary::{Line, Report, Request, Value};

/// The report for a finished game, or for a forced move on a game clock, which saves time for
/// later.
#[inline(never)]
pub fn without_search<G: Game>(
    game: &G,
    request: &Request<'_, G::Move>,
) -> Option<Report<G::Move>> {
    if let Some(report) = Report::of_finished(game) {
        return Some(report);
    }
    request.limits.game_clock()?;
    let mut moves = game.moves();
    let only = moves.next()?;
    if moves.next().is_some() {
        return None;
    }
    let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
    let mut report = Report::new(Some(only.clone()), unknown);
    if request.best_moves > 0 {
        report.lines.push(Line::new(report.line.clone(), unknown));
    }
    if request.all_moves {
        report.moves.push((only, unknown));
    }
    Some(report)
}
