//! Identifies a game by its behaviour. Stored models depend on it, so it must never change.

use game_core::Outcome;

use crate::position::{Position, View};

/// The fingerprint ends after this many games, or once it has seen this many moves.
const GAMES: usize = 16;
const MOVES: usize = 10_000;

/// A checksum of the board's shape and of some games from `start`.
///
/// Each move is chosen by the checksum of the position after it, so the order in which a game lists
/// its moves does not matter.
pub fn fingerprint(start: &dyn Position) -> u32 {
    let shape = start.shape();
    let mut sum = [shape.width, shape.height, shape.states.into()]
        .iter()
        .fold(0, |sum, &number| mix(sum, &(number as u32).to_le_bytes()));
    let mut moves_seen = 0;
    for _ in 0..GAMES {
        let mut game = start.duplicate();
        sum = checksum(sum, &game.view());
        while moves_seen < MOVES && game.count_moves() > 0 {
            let mut sums = Vec::new();
            game.find_move(&mut |child| {
                sums.push(checksum(sum, child));
                false
            });
            moves_seen += sums.len();
            let least = (0..sums.len()).min_by_key(|&index| sums[index]);
            game.play_nth(least.unwrap_or(0));
            sum = sums.into_iter().fold(0, u32::wrapping_add);
        }
    }
    sum
}

fn checksum(sum: u32, view: &View) -> u32 {
    let status = match view.outcome {
        None => view.turn.index(),
        Some(Outcome::Win(winner)) => 2 + winner.index(),
        Some(Outcome::Draw) => 4,
    };
    mix(mix(sum, &view.cells), &[status as u8])
}

/// Continues a CRC-32, then multiplies by `2^32 / φ` (Fibonacci hashing), since a CRC is linear.
fn mix(sum: u32, bytes: &[u8]) -> u32 {
    let mut crc = crc32fast::Hasher::new_with_initial(sum);
    crc.update(bytes);
    crc.finalize().wrapping_mul(0x9E37_79B9)
}
