//! A quick opinion of a position, for searches that cannot reach the end.

use game_core::Guess;

use crate::bits::{Bits, Lanes};
use crate::lines::{above, open_pairs};
use crate::position::Position;
use crate::shape::Layout;

/// A threat on the rows that its owner gets when the board fills up, with no such enemy threat below.
const DECISIVE_THREAT: i32 = 1_500;
const THREAT: i32 = 700;
const OPEN_PAIR: i32 = 200;
const CENTRE_STONE: i32 = 350;

/// How well the player to move stands.
#[inline(always)]
pub fn heuristic<S: Layout>(position: &Position<S>) -> Guess {
    let [own, enemy] = position.threats();
    let own_rows = S::TOP_PARITY ^ S::BOARD.when(position.plies_left().is_multiple_of(2));
    let (own_decisive, enemy_decisive) = (own & own_rows, enemy & !own_rows);
    let centre = S::column(S::WIDTH / 2) | S::column((S::WIDTH - 1) / 2);

    let worth = |stones: S::Bits, threats: S::Bits, decisive: S::Bits| {
        DECISIVE_THREAT * decisive.count() as i32
            + THREAT * threats.count() as i32
            + OPEN_PAIR * open_pairs::<S, _>(stones, position.empty()).low_word() as i32
            + CENTRE_STONE * (stones & centre).count() as i32
    };
    Guess::new(
        worth(
            position.mover,
            own,
            own_decisive & !above::<S, _>(enemy_decisive),
        ) - worth(
            position.waiter(),
            enemy,
            enemy_decisive & !above::<S, _>(own_decisive),
        ),
    )
}
