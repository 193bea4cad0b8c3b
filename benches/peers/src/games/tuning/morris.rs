//! Nine Men's Morris, with flying. Closing a mill gives an extra turn, in which a man is taken.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones, state};

/// Each ring is a byte, clockwise from a corner, so the odd bits lie on the spokes.
const BOARD: u32 = 0xFF_FFFF;
const MILLS: [u32; 16] = [
    0x07, 0x1C, 0x70, 0xC1, 0x0700, 0x1C00, 0x7000, 0xC100, 0x07_0000, 0x1C_0000, 0x70_0000,
    0xC1_0000, 0x02_0202, 0x08_0808, 0x20_2020, 0x80_8080,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Place(u8),
    Slide(u8, u8),
    Take(u8),
}

#[derive(Clone, Hash, PartialEq)]
pub struct Morris {
    men: [u32; 2],
    in_hand: [u8; 2],
    must_take: bool,
    turn: Player,
}

fn neighbours(points: u32) -> u32 {
    let clockwise = (points & 0x7F_7F7F) << 1 | (points & 0x80_8080) >> 7;
    let back = (points & 0xFE_FEFE) >> 1 | (points & 0x01_0101) << 7;
    let spokes = points & 0xAA_AAAA;
    (clockwise | back | spokes << 8 | spokes >> 8) & BOARD
}

fn in_mills(men: u32) -> u32 {
    let closed = MILLS.iter().filter(|&&mill| men & mill == mill);
    closed.fold(0, |all, mill| all | mill)
}

impl Morris {
    pub const START: Self = Self {
        men: [0; 2],
        in_hand: [9; 2],
        must_take: false,
        turn: Player::First,
    };

    fn empty(&self) -> u32 {
        BOARD ^ self.men[0] ^ self.men[1]
    }

    fn material(&self, side: usize) -> i32 {
        self.men[side].count_ones() as i32 + i32::from(self.in_hand[side])
    }

    fn room(&self, side: usize) -> i32 {
        (neighbours(self.men[side]) & self.empty()).count_ones() as i32
    }
}

impl Game for Morris {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let side = self.turn.index();
        let mut moves = Vec::new();
        if self.must_take {
            let theirs = self.men[1 - side];
            let loose = theirs & !in_mills(theirs);
            moves.extend(ones(if loose == 0 { theirs } else { loose }.into()).map(Move::Take));
        } else if self.in_hand[side] > 0 {
            moves.extend(ones(self.empty().into()).map(Move::Place));
        } else {
            let flies = self.material(side) == 3;
            for from in ones(self.men[side].into()) {
                let reach = if flies { BOARD } else { neighbours(1 << from) };
                moves.extend(ones((reach & self.empty()).into()).map(|to| Move::Slide(from, to)));
            }
        }
        moves.into_iter()
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = self.clone();
        let side = self.turn.index();
        match mv {
            Move::Place(to) => {
                self.men[side] ^= 1 << to;
                self.in_hand[side] -= 1;
            }
            Move::Slide(from, to) => self.men[side] ^= 1 << from | 1 << to,
            Move::Take(at) => self.men[1 - side] ^= 1 << at,
        }
        let arrived = self.men[side] & !before.men[side];
        self.must_take = in_mills(self.men[side]) & arrived != 0;
        if !self.must_take {
            self.turn = self.turn.other();
        }
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let side = self.turn.index();
        let must_slide = !self.must_take && self.in_hand[side] == 0 && self.material(side) > 3;
        let has_lost = self.material(side) < 3 || (must_slide && self.room(side) == 0);
        has_lost.then(|| self.turn.other())
    }

    fn key(&self) -> Option<Key> {
        let side = |it: usize| u64::from(self.men[it]) << 4 | u64::from(self.in_hand[it]);
        let phase = u64::from(self.must_take) << 1 | self.turn.index() as u64;
        Some(Key::exact(side(0) << 30 | side(1) << 2 | phase))
    }

    fn heuristic(&self) -> Option<Guess> {
        let worth = |side| 100 * self.material(side) + 5 * self.room(side);
        Some(Guess::new(
            lead(self.turn, worth) + 100 * i32::from(self.must_take),
        ))
    }
}

/// A row for each ring, and a last one for the men in hand and a pending capture.
impl Cells for Morris {
    fn size(&self) -> (usize, usize) {
        (8, 4)
    }

    fn states(&self) -> u8 {
        4
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        match (x, y) {
            (_, ..3) => state(self.men, 8 * y + x),
            (..2, _) => self.in_hand[x].div_ceil(3),
            _ => u8::from(x == 2 && self.must_take),
        }
    }
}
