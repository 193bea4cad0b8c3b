//! Whether a position is reachable by legal play.

use std::collections::HashSet;

use game_core::PositionError;

use crate::any_size::AnySize;
use crate::lines::in_a_four;
use crate::position::each_cell;

/// The backward search gives up and accepts the position after this many nodes. It is exponential
/// in the width, and 7×6 never needs more.
const MAX_POSITIONS: usize = 1 << 20;

/// Checks that the players can have placed these stones in turn, and stopped at the first four.
pub fn check(position: AnySize) -> Result<(), PositionError> {
    if mover_has_four(position) {
        return Err(PositionError::PlayedOn(position.turn()));
    }
    if !position.winning_cells().is_empty() && predecessors(position).next().is_none() {
        return Err(PositionError::PlayedOn(position.turn().other()));
    }
    if leads_back_to_start(position, &mut HashSet::new()) {
        Ok(())
    } else {
        Err(PositionError::Impossible(
            "no order of moves, taken in turn, stacks the stones like this".into(),
        ))
    }
}

/// The unfinished positions from which one move leads to `position`.
fn predecessors(position: AnySize) -> impl Iterator<Item = AnySize> {
    let AnySize { mover, filled, .. } = position;
    let tops = filled & !(filled >> 1);
    let before = move |cell: u128| AnySize {
        mover: mover ^ filled ^ cell,
        filled: filled ^ cell,
        ..position
    };
    each_cell(tops & !mover)
        .map(before)
        .filter(|&earlier| !mover_has_four(earlier))
}

fn mover_has_four(position: AnySize) -> bool {
    in_a_four(position.mover, position.height + 1) != 0
}

fn leads_back_to_start(position: AnySize, tried: &mut HashSet<u128>) -> bool {
    if position.filled == 0 || tried.len() >= MAX_POSITIONS {
        return true;
    }
    let is_new = tried.insert(position.filled);
    is_new && predecessors(position).any(|earlier| leads_back_to_start(earlier, tried))
}
