//! Identifies rules by a checksum of sample games. Stored books depend on it, so it must never
//! change.

use game_core::{Outcome, StableId};
use game_support::file::{put_number, take_number};

use crate::machinery::position::after;

/// No new sample game starts after `GAMES` games, or once `MOVES` moves have been listed.
const GAMES: usize = 256;
const MOVES: usize = 30_000;
/// The cap on moves listed in all. It is above `MOVES` so that even a long game reaches its end.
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

/// Extends the checksum `sum` with the position after `mv`, from the mover's point of view.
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
                // Without an id, only the move identifies the child independently of move order.
                None => crc.update(format!("{mv:?}").as_bytes()),
            }
        }
    }
    // A CRC is linear, so mix it with a multiplicative (golden ratio) hash.
    crc.finalize().wrapping_mul(0x9E37_79B9)
}
