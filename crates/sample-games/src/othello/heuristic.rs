//! The classic opinions: corners are safe, their neighbours give them away, and choice is good.

use game_core::Guess;

use super::OthelloBoard;
use super::bitboard::surroundings;

const CORNER: i32 = 1_200;
const DIAGONAL_TO_OPEN_CORNER: i32 = -450;
const BESIDE_OPEN_CORNER: i32 = -150;
const MOVE: i32 = 120;
/// A disc that touches an empty cell gives the opponent moves.
const FRONTIER: i32 = -45;
/// Discs only count near the end.
const LATE_DISC: i32 = 60;
const LATE_EMPTIES: u32 = 10;

impl<const N: usize> OthelloBoard<N> {
    pub(super) const CORNERS: u64 = (1 | 1 << (N - 1)) * (1 | 1 << (8 * (N - 1)));
    const DIAGONAL_TO_CORNERS: u64 = (2 | 1 << (N - 2)) * (1 << 8 | 1 << (8 * (N - 2)));

    #[inline(always)]
    pub(super) fn guess(&self) -> Guess {
        let empty = Self::BOARD & !(self.mover | self.waiter);
        let risky = surroundings(empty & Self::CORNERS);
        let lead = |cells: u64| {
            (self.mover & cells).count_ones() as i32 - (self.waiter & cells).count_ones() as i32
        };
        let mobility =
            self.placements.count_ones() as i32 - self.waiter_placements().count_ones() as i32;
        let discs = if empty.count_ones() <= LATE_EMPTIES {
            lead(Self::BOARD)
        } else {
            0
        };
        Guess::new(
            CORNER * lead(Self::CORNERS)
                + DIAGONAL_TO_OPEN_CORNER * lead(risky & Self::DIAGONAL_TO_CORNERS)
                + BESIDE_OPEN_CORNER * lead(risky & !Self::DIAGONAL_TO_CORNERS)
                + MOVE * mobility
                + FRONTIER * lead(surroundings(empty))
                + LATE_DISC * discs,
        )
    }
}
