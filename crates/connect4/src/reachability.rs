//! Whether a position is reachable by legal play.

use std::collections::HashSet;

use game_core::PositionError;

use crate::lines::has_four;
use crate::position::{Position, columns_of};
use crate::shape::Layout;

/// The backward search gives up and accepts the position after this many nodes. It is exponential
/// in the width, and 7×6 never needs more.
const MAX_POSITIONS: usize = 1 << 20;

/// Checks that the players can have placed these stones in turn, and stopped at the first four.
pub fn check<S: Layout>(position: &Position<S>) -> Result<(), PositionError> {
    if has_four::<S>(position.mover) {
        return Err(PositionError::PlayedOn(position.turn()));
    }
    if position.is_won() && predecessors(position).next().is_none() {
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
fn predecessors<S: Layout>(position: &Position<S>) -> impl Iterator<Item = Position<S>> {
    let last_stones = position.tops() & position.opponent();
    columns_of::<S>(last_stones)
        .map(move |column| position.before(last_stones & S::column(column)))
        .filter(|earlier| !has_four::<S>(earlier.mover))
}

fn leads_back_to_start<S: Layout>(position: &Position<S>, tried: &mut HashSet<S::Bits>) -> bool {
    if position.stones == 0 || tried.len() >= MAX_POSITIONS {
        return true;
    }
    let is_new = tried.insert(position.filled);
    is_new && predecessors(position).any(|earlier| leads_back_to_start(&earlier, tried))
}
