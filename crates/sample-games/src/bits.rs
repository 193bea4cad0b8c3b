//! What the games on bitboards share.

use game_core::{Grid, Player};

/// The index of each set bit, in ascending order.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Turns random bits into a number below `count`, or 0 if that is 0.
///
/// Multiply-shift range reduction is as uniform as a modulo, and needs no division.
#[inline]
pub fn below(count: usize, random_bits: u64) -> usize {
    ((u128::from(random_bits) * count as u128) >> 64) as usize
}

/// The `Cells` state at bit `place` of the players' bitboards: 0 for empty, else 1 or 2.
#[inline]
pub fn state_at([first, second]: [u64; 2], place: usize) -> u8 {
    (first >> place & 1 | (second >> place & 1) << 1) as u8
}

/// Who has bit `place` in the players' bitboards.
pub fn owner_at(bitboards: [u64; 2], place: usize) -> Option<Player> {
    let holds = |player: &Player| bitboards[player.index()] >> place & 1 == 1;
    [Player::First, Player::Second].into_iter().find(holds)
}

/// The players' bitboards for `grid`, in which cell `(x, y)` is bit `stride * y + x`.
pub fn bitboards(grid: &Grid, stride: usize) -> [u64; 2] {
    let mut bitboards = [0; 2];
    for place in 0..64 {
        if let Some(owner) = grid.get(place % stride, place / stride) {
            bitboards[owner.index()] |= 1 << place;
        }
    }
    bitboards
}

/// The `x` and `y` of a cell that is numbered row by row.
pub fn coordinates(cell: u8, width: usize) -> (usize, usize) {
    (usize::from(cell) % width, usize::from(cell) / width)
}
