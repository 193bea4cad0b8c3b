//! Ataxx: a stone grows by one step or jumps two, and flips the enemies around where it lands.
//!
//! The count of stones swings by several with every move.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones, state};

const BOARD: u64 = 0x7F_7F7F_7F7F_7F7F;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Grow(u8),
    Jump(u8, u8),
    Pass,
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Ataxx {
    stones: [u64; 2],
    turn: Player,
}

/// The cells and their neighbours.
fn spread(cells: u64) -> u64 {
    let row = cells | cells << 1 | cells >> 1;
    (row | row << 8 | row >> 8) & BOARD
}

impl Ataxx {
    pub const START: Self = Self {
        stones: [1 | 1 << 54, 1 << 6 | 1 << 48],
        turn: Player::First,
    };

    fn empty(&self) -> u64 {
        BOARD ^ self.stones[0] ^ self.stones[1]
    }

    fn is_over(&self) -> bool {
        self.stones.contains(&0) || self.empty() == 0
    }

    fn margin(&self) -> i32 {
        lead(self.turn, |side| self.stones[side].count_ones() as i32)
    }
}

impl Game for Ataxx {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let own = self.stones[self.turn.index()];
        let empty = self.empty();
        let jumps = ones(own).flat_map(move |from| {
            let near = spread(1 << from);
            ones(spread(near) & !near & empty).map(move |to| Move::Jump(from, to))
        });
        let pass = (spread(spread(own)) & empty == 0).then_some(Move::Pass);
        ones(spread(own) & empty)
            .map(Move::Grow)
            .chain(jumps)
            .chain(pass)
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = *self;
        let (left, landed) = match mv {
            Move::Grow(to) => (0, 1 << to),
            Move::Jump(from, to) => (1 << from, 1 << to),
            Move::Pass => (0, 0),
        };
        let side = self.turn.index();
        let flipped = spread(landed) & self.stones[1 - side];
        self.stones[side] ^= left | landed | flipped;
        self.stones[1 - side] ^= flipped;
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    /// A full board has 49 stones, so there is no tie.
    fn winner(&self) -> Option<Player> {
        self.is_over().then(|| {
            if self.margin() > 0 {
                self.turn
            } else {
                self.turn.other()
            }
        })
    }

    fn key(&self) -> Option<Key> {
        let stones = u128::from(self.stones[0]) << 56 | u128::from(self.stones[1]);
        Some(Key::exact_wide(stones << 1 | self.turn.index() as u128))
    }

    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(100 * self.margin()))
    }
}

impl Cells for Ataxx {
    fn size(&self) -> (usize, usize) {
        (7, 7)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        state(self.stones, 8 * y + x)
    }
}
