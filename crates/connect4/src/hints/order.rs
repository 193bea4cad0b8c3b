//! Which move to search first: the one likely to settle the question at the least cost.
//!
//! A priority is a weighted sum. It only orders the search, so no result depends on it.

use crate::bits::{Bits, Lanes};
use crate::lines::{above, open_pairs};
use crate::position::Position;
use crate::shape::Layout;

use super::verdict::Verdict;

const FEATURES: usize = 9;
const COLUMNS: usize = 4;
const ROWS: usize = 6;

/// The weights of the features, then of the columns from the centre out, then of the rows from the top down.
pub type Weights = [i32; FEATURES + COLUMNS + ROWS];

/// For a mover with an even and with an odd number of plies left. `fit` made them.
#[rustfmt::skip]
pub static WEIGHTS: [Weights; 2] = [
    [259, 346, 261, 101, 148, -96, 84, -33, 351, 250, 77, 41, -9, 99, 66, 90, 25, 8, -125],
    [270, 306, 247, 770, 34, -127, 69, -46, 99, 276, 59, -10, -47, 83, 8, 162, 7, -16, -41],
];

/// Weighs what a move achieved, given the position after it, the enemy's threats, and the verdict on it.
#[inline(always)]
pub fn achievement<S: Layout, L: Lanes<S::Bits>>(
    child: &Position<S, L>,
    enemy: L,
    verdict: &Verdict<L>,
    weights: &Weights,
) -> L {
    // The player who fills the board's last cell tends to get the top row's parity.
    let own_rows = S::TOP_PARITY ^ S::BOARD.when(child.plies_left() % 2 == 1);
    let (own, playable, one) = (verdict.threats, child.playable(), S::Bits::ONE);
    // A threat is worth little if it is blocked at once, or lies just above one of the enemy's.
    let lasting = own & !playable & !(enemy << 1);
    let features: [L; FEATURES] = [
        (lasting & own_rows & !above::<S, L>(enemy & !own_rows)).counts(),
        lasting.counts(),
        (lasting & (playable << 1)).counts(),
        (own & (own >> 1) & !(enemy << 1)).if_any() & one,
        (own & playable).if_any() & one,
        verdict.replies.counts(),
        open_pairs::<S, L>(child.waiter(), child.empty()),
        open_pairs::<S, L>(child.mover, child.empty()),
        verdict.cannot_lose & one,
    ];
    let mut sum = L::number(0);
    for (&feature, &weight) in features.iter().zip(weights) {
        sum = sum.plus_times(feature, weight);
    }
    sum
}

/// Weighs where a move is, given the number of its cell.
#[inline(always)]
pub fn placement<S: Layout>(cell: usize, weights: &Weights) -> i32 {
    let (column, row) = const { &places::<S>() }[cell % 128];
    weights[usize::from(column)] + weights[usize::from(row)]
}

/// For each cell, where the weights of its column and row are.
const fn places<S: Layout>() -> [(u8, u8); 128] {
    let mut places = [(0, 0); 128];
    let mut cell = 0;
    while cell < S::WIDTH * S::STRIDE {
        let off_centre = (2 * (cell / S::STRIDE)).abs_diff(S::WIDTH - 1) / 2;
        let depth = (S::HEIGHT - 1).saturating_sub(cell % S::STRIDE);
        // Larger boards repeat the outermost column, and a middle row of the same parity.
        let column = if off_centre < COLUMNS {
            off_centre
        } else {
            COLUMNS - 1
        };
        let row = if depth < ROWS { depth } else { 2 + depth % 2 };
        places[cell] = ((FEATURES + column) as u8, (FEATURES + COLUMNS + row) as u8);
        cell += 1;
    }
    places
}
