//! Whether a game can have led to a set of stones.

use std::collections::HashSet;

use game_core::PositionError;

use crate::lines::has_four;
use crate::position::{Position, columns_of};
use crate::shape::Layout;

/// A position is accepted once this many earlier ones have been searched without an answer.
/// The search is exponential in the width, and this covers all that 7×6 can need.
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

/// The unfinished positions that are one move away from becoming `position`.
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
