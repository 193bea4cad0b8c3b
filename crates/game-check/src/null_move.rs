//! The law of the null move.

use game_core::Game;

use crate::failure::{CheckResult, Law, Violation, ensure, forbid};
use crate::rules::{Equality, check_moves, check_unplay, difference_from};

/// Makes a null move on `reused` and takes it back. It must then be like `fresh`, an unfinished
/// position that has never had a move taken back.
pub fn check<G: Game>(reused: &mut G, fresh: &G, is_equal: Equality<G>) -> CheckResult {
    if fresh.is_threatened() {
        return Ok(());
    }
    let what_happened = match reused.null_move() {
        None => "after `null_move` gave `None`,",
        Some(undo) => {
            check_handover(reused, fresh, is_equal)?;
            reused.unplay(undo);
            "after a null move was made and unplayed,"
        }
    };
    let found = difference_from(fresh, is_equal)(reused);
    forbid(Law::NullMove, what_happened, found)
}

/// Checks `passed`, the position after a null move in `before`.
fn check_handover<G: Game>(passed: &mut G, before: &G, is_equal: Equality<G>) -> CheckResult {
    ensure!(
        passed.turn() != before.turn(),
        NullMove,
        "a null move leaves `turn` as it was"
    );
    ensure!(
        before.key().is_none() || passed.key() != before.key(),
        NullMove,
        "a null move leaves `key` as it was"
    );
    ensure!(
        before.symmetric_key().is_none() || passed.symmetric_key() != before.symmetric_key(),
        NullMove,
        "a null move leaves `symmetric_key` as it was"
    );
    // A search continues from here, even if the position is unreachable by legal play.
    let copy = passed.clone();
    check_moves(&copy)
        .and_then(|()| check_unplay(passed, &copy, is_equal))
        .map_err(|Violation(law, detail)| {
            let law = if law == Law::Unplay {
                law
            } else {
                Law::NullMove
            };
            Violation(law, format!("following a null move here: {detail}"))
        })
}
