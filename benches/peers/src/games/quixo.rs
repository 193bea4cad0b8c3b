//! Quixo on 4×4 tiles.
//!
//! The mover takes a tile from the rim that is blank or their own, makes it their own, and pushes
//! it back in from another end of its row or column. Four in a line wins, but a move that gives
//! the opponent a line loses.

use solvers::game_core::{Game, Key, Player, StableId};

#[derive(Clone, Copy, PartialEq)]
pub struct Quixo {
    /// The mover's tiles in the low half, and the opponent's in the high one.
    tiles: u32,
    turn: Player,
}

/// The tile taken, where it goes back in, and the tiles that shift towards the gap.
#[derive(Clone, Copy)]
struct Push {
    taken: u32,
    entry: u32,
    shifted: u32,
    rotation: u32,
}

/// Multiplies a set of cells into both halves.
const BOTH: u32 = 0x1_0001;

/// Four directions for each cell, in which the impossible pushes take nothing.
const PUSHES: [Push; 64] = {
    let mut pushes = [Push {
        taken: 0,
        entry: 0,
        shifted: 0,
        rotation: 0,
    }; 64];
    let mut index = 0;
    while index < 64 {
        let cell = index as i32 / 4;
        let [x, y] = [cell % 4, cell / 4];
        let (entry, step) = [(4 * y, 1), (4 * y + 3, -1), (x, 4), (12 + x, -4)][index % 4];
        if entry != cell && (x % 3 == 0 || y % 3 == 0) {
            let mut shifted = 0;
            let mut at = entry;
            while at != cell {
                shifted |= BOTH << at;
                at += step;
            }
            let rotation = (32 + step) as u32 % 32;
            pushes[index] = Push {
                taken: 1 << cell,
                entry: 1 << entry,
                shifted,
                rotation,
            };
        }
        index += 1;
    }
    pushes
};

/// For each byte of the opponent's tiles, the pushes that are left.
const ALLOWED: [[u32; 256]; 2] = {
    let mut allowed = [[0; 256]; 2];
    let mut index = 0;
    while index < 64 * 256 {
        let [push, byte] = [index / 256, index % 256];
        if PUSHES[push].taken != 0 && byte >> (push / 4 % 8) & 1 == 0 {
            allowed[push / 32][byte] |= 1 << (push % 32);
        }
        index += 1;
    }
    allowed
};

fn has_line(tiles: u32) -> bool {
    let pairs = |step: u32| tiles & tiles >> step;
    let fours = |step: u32, starts: u32| pairs(step) & pairs(step) >> (2 * step) & starts;
    fours(1, 0x1111) | fours(4, 0xF) | fours(5, 1) | fours(3, 8) != 0
}

/// Swaps the bits in `mask` with those `distance` above them.
fn swap(bits: u64, mask: u16, distance: u32) -> u64 {
    let moved = (bits ^ bits >> distance) & (u64::from(mask) * 0x1_0001_0001_0001);
    bits ^ moved ^ moved << distance
}

impl Quixo {
    pub const START: Self = Self {
        tiles: 0,
        turn: Player::First,
    };

    /// The least of the board's eight images, which are made two at a time.
    fn least_image(self) -> u32 {
        let transposed = swap(swap(self.tiles.into(), 0x0A0A, 3), 0x00CC, 6);
        let pair = transposed << 32 | u64::from(self.tiles);
        let mirrored = swap(swap(pair, 0x5555, 1), 0x3333, 2);
        let upturned = |pair| swap(swap(pair, 0x0F0F, 4), 0x00FF, 8);
        let pairs = [pair, mirrored, upturned(pair), upturned(mirrored)];
        let least = |least: u32, pair: u64| least.min(pair as u32).min((pair >> 32) as u32);
        pairs.into_iter().fold(u32::MAX, least)
    }
}

impl Game for Quixo {
    type Move = u8;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        let allowed =
            |byte: usize| u64::from(ALLOWED[byte][self.tiles.to_le_bytes()[2 + byte] as usize]);
        super::ones(allowed(1) << 32 | allowed(0))
    }

    fn play(&mut self, push: u8) -> Self {
        let before = *self;
        let push = PUSHES[usize::from(push)];
        let kept = self.tiles & !(push.shifted | push.taken);
        let shifted = (self.tiles & push.shifted).rotate_left(push.rotation);
        self.tiles = (kept | shifted | push.entry).rotate_left(16);
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        if has_line(self.tiles) {
            Some(self.turn)
        } else {
            has_line(self.tiles >> 16).then(|| self.turn.other())
        }
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(
            u64::from(self.tiles) << 1 | self.turn.index() as u64,
        ))
    }

    fn symmetric_key(&self) -> Option<Key> {
        Some(Key::exact(
            u64::from(self.least_image()) << 1 | self.turn.index() as u64,
        ))
    }
}

impl StableId for Quixo {
    fn rules_id(&self) -> String {
        "quixo 4x4".into()
    }

    fn position_id(&self) -> Option<u128> {
        Some(self.least_image().into())
    }
}

/// Every board that has the mover's and the opponent's tiles apart, reachable or not.
pub fn every_board() -> impl Iterator<Item = Quixo> {
    (0..=0xFFFF_u32).flat_map(|own| {
        let free = !own & 0xFFFF;
        let subsets = std::iter::successors(Some(free), move |&it| Some(it.checked_sub(1)? & free));
        subsets.map(move |other| Quixo {
            tiles: other << 16 | own,
            turn: Player::First,
        })
    })
}
