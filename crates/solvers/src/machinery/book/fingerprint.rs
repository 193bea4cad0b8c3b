//! Tells rules apart by how they play. Stored books depend on it, so it must never change.

use game_core::{Outcome, StableId};

use crate::machinery::file::{put_number, take_number};
use crate::machinery::position::after;

/// No game starts after this many games, or once this many moves have been seen.
const GAMES: usize = 256;
const MOVES: usize = 30_000;
/// A game goes on until this many have been seen, so that even a long one shows how it ends.
const MAX_MOVES: usize = 300_000;

/// Where a book starts, and a checksum of some games from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// The start's [`StableId::position_id`], or 0 if it has none.
    pub start: u128,
    checksum: u32,
}

impl Fingerprint {
    /// Each move is chosen by the checksum of the position after it. So the order of the moves does
    /// not matter, and nor does which of two mirror images is the start.
    pub fn of<G: StableId>(start: &G) -> Self {
        let mut sum = 0_u32;
        let mut moves_seen = 0;
        for _ in 0..GAMES {
            if moves_seen >= MOVES {
                break;
            }
            let mut game = start.clone();
            while moves_seen < MAX_MOVES && game.outcome().is_none() {
                let children = game.moves().map(|mv| (checksum(sum, &game, &mv), mv));
                let children: Vec<_> = children.collect();
                moves_seen += children.len();
                sum = children.iter().fold(0, |sum, it| sum.wrapping_add(it.0));
                if let Some((_, mv)) = children.into_iter().min_by_key(|it| it.0) {
                    game.play(mv);
                }
            }
        }
        Self {
            start: start.position_id().unwrap_or(0),
            checksum: sum,
        }
    }

    pub fn put(self, bytes: &mut Vec<u8>) {
        put_number(bytes, self.start);
        put_number(bytes, self.checksum.into());
    }

    pub fn take(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self {
            start: take_number(bytes)?,
            checksum: take_number(bytes)?.try_into().ok()?,
        })
    }
}

/// Continues `sum` with what `mv` leads to, as its mover sees it.
fn checksum<G: StableId>(sum: u32, parent: &G, mv: &G::Move) -> u32 {
    let mover = parent.turn();
    let child = after(parent, mv.clone());
    let mut crc = crc32fast::Hasher::new_with_initial(sum);
    match child.outcome() {
        Some(Outcome::Win(winner)) => crc.update(&[2 + u8::from(winner == mover)]),
        Some(Outcome::Draw) => crc.update(&[4]),
        None => {
            crc.update(&[u8::from(child.turn() == mover)]);
            match child.position_id() {
                Some(id) => crc.update(&id.to_le_bytes()),
                // Nothing else tells such children apart, but for their order.
                None => crc.update(format!("{mv:?}").as_bytes()),
            }
        }
    }
    // A CRC is linear, so it is then multiplied by the golden ratio.
    crc.finalize().wrapping_mul(0x9E37_79B9)
}
