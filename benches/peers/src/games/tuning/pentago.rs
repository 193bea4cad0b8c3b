//! Pentago: place a stone on 6×6, then turn a quadrant. Five in a row win, and a five each draws.

use std::sync::LazyLock;

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones, state};

/// Rows are eight bits apart, so no line wraps round an edge.
const BOARD: u64 = 0x3F3F_3F3F_3F3F;
const DIRECTIONS: [u32; 4] = [1, 7, 8, 9];
const CORNERS: [u8; 4] = [0, 3, 24, 27];
/// The outer cells of a quadrant, clockwise.
const RING: [u8; 8] = [0, 1, 2, 10, 18, 17, 16, 8];

static LINES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let lines = |step| {
        ones(fives(BOARD, step)).map(move |at| (0..5).map(|n| 1 << (n * step) << at).sum::<u64>())
    };
    DIRECTIONS.into_iter().flat_map(lines).collect()
});

/// The first cell of each five in one direction.
fn fives(stones: u64, step: u32) -> u64 {
    (0..5).fold(stones, |run, n| run & stones >> (n * step))
}

fn has_five(stones: u64) -> bool {
    DIRECTIONS.iter().any(|&step| fives(stones, step) != 0)
}

fn turned(stones: u64, corner: u8, is_clockwise: bool) -> u64 {
    let shift = if is_clockwise { 2 } else { 6 };
    let quadrant = stones >> corner;
    let ring = (0..8).fold(0, |ring, at| {
        ring | (quadrant >> RING[at] & 1) << RING[(at + shift) % 8]
    });
    stones & !(0x07_0507 << corner) | ring << corner
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: u8,
    pub quadrant: u8,
    pub is_clockwise: bool,
}

#[derive(Clone, Hash, PartialEq)]
pub struct Pentago {
    stones: [u64; 2],
    turn: Player,
}

impl Pentago {
    pub const START: Self = Self {
        stones: [0; 2],
        turn: Player::First,
    };
}

impl Game for Pentago {
    type Move = Move;
    type Undo = [u64; 2];

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let is_over = has_five(self.stones[0]);
        let empty = if is_over {
            0
        } else {
            BOARD ^ self.stones[0] ^ self.stones[1]
        };
        ones(empty).flat_map(|cell| {
            (0..8).map(move |n| Move {
                cell,
                quadrant: n / 2,
                is_clockwise: n % 2 == 0,
            })
        })
    }

    fn play(&mut self, mv: Move) -> [u64; 2] {
        let before = self.stones;
        self.stones[self.turn.index()] |= 1 << mv.cell;
        // A five wins at once, before the turn could break it.
        if !has_five(self.stones[self.turn.index()]) {
            let corner = CORNERS[usize::from(mv.quadrant)];
            self.stones = self.stones.map(|it| turned(it, corner, mv.is_clockwise));
        }
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: [u64; 2]) {
        self.stones = before;
        self.turn = self.turn.other();
    }

    fn winner(&self) -> Option<Player> {
        match self.stones.map(has_five) {
            [true, false] => Some(Player::First),
            [false, true] => Some(Player::Second),
            _ => None,
        }
    }

    /// The number of stones gives the turn.
    fn key(&self) -> Option<Key> {
        Some(Key::exact_wide(
            u128::from(self.stones[0]) << 64 | u128::from(self.stones[1]),
        ))
    }

    fn heuristic(&self) -> Option<Guess> {
        const WEIGHTS: [i32; 6] = [0, 1, 4, 16, 64, 256];
        let worth = |side: usize| {
            let open = LINES
                .iter()
                .filter(|&line| line & self.stones[1 - side] == 0);
            open.map(|line| WEIGHTS[(line & self.stones[side]).count_ones() as usize])
                .sum()
        };
        Some(Guess::new(lead(self.turn, worth)))
    }
}

impl Cells for Pentago {
    fn size(&self) -> (usize, usize) {
        (6, 6)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        state(self.stones, 8 * y + x)
    }
}
