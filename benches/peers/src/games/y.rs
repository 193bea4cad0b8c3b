//! The game of Y, on a triangle of 66 cells: whoever joins all three sides wins.

use solvers::game_core::{Cells, Game, Key, Player};

use super::{mix, state, wide_ones};

pub const SIDE: usize = 11;
/// One more than a row needs, so that no step wraps round an edge.
const STRIDE: usize = SIDE + 1;

/// The cells with `x + y < SIDE`, and then those of each side.
const MASKS: [u128; 4] = {
    let mut masks = [0, (1 << SIDE) - 1, 0, 0];
    let mut y = 0;
    while y < SIDE {
        masks[0] |= ((1 << (SIDE - y)) - 1) << (STRIDE * y);
        masks[2] |= 1 << (STRIDE * y);
        masks[3] |= 1 << (STRIDE * y + SIDE - 1 - y);
        y += 1;
    }
    masks
};

fn place((x, y): (u8, u8)) -> usize {
    STRIDE * usize::from(y) + usize::from(x)
}

fn joins_the_sides(stones: u128, mut group: u128) -> bool {
    loop {
        let around = [1, STRIDE - 1, STRIDE]
            .iter()
            .fold(group, |all, step| all | group << step | group >> step);
        if around & stones == group {
            return MASKS[1..].iter().all(|side| side & group != 0);
        }
        group = around & stones;
    }
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Y {
    stones: [u128; 2],
    turn: Player,
    winner: Option<Player>,
}

impl Y {
    pub const START: Self = Self {
        stones: [0; 2],
        turn: Player::First,
        winner: None,
    };
}

impl Game for Y {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        let empty = MASKS[0] ^ self.stones[0] ^ self.stones[1];
        wide_ones(empty).map(|at| (at % STRIDE as u8, at / STRIDE as u8))
    }

    fn play(&mut self, cell: (u8, u8)) -> Self {
        let before = *self;
        let own = &mut self.stones[self.turn.index()];
        *own |= 1 << place(cell);
        self.winner = joins_the_sides(*own, 1 << place(cell)).then_some(self.turn);
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// The number of stones gives the turn.
    fn key(&self) -> Option<Key> {
        let add = |hash, bits: &u128| mix(mix(hash ^ *bits as u64) ^ (bits >> 64) as u64);
        Some(Key::hash(self.stones.iter().fold(0, add)))
    }

    fn move_index(&self, &cell: &(u8, u8)) -> Option<usize> {
        Some(place(cell))
    }
}

impl Cells for Y {
    fn size(&self) -> (usize, usize) {
        (SIDE, SIDE)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        if x + y < SIDE {
            state(self.stones, STRIDE * y + x)
        } else {
            0
        }
    }
}
