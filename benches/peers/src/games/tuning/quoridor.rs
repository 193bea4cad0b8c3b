//! Quoridor on 7×7, with six walls each: a race in which a wall may lengthen a path but not cut it.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones, state};

const BOARD: u64 = 0x7F_7F7F_7F7F_7F7F;
/// A wall is named by the cell to the north-west of its middle.
const SLOTS: u64 = 0x3F3F_3F3F_3F3F;
const GOALS: [u64; 2] = [0x7F << 48, 0x7F];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pawn(u8),
    Across(u8),
    Down(u8),
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub struct Quoridor {
    pawns: [u8; 2],
    in_hand: [u8; 2],
    across: u64,
    down: u64,
    turn: Player,
}

impl Quoridor {
    pub const START: Self = Self {
        pawns: [3, 51],
        in_hand: [6; 2],
        across: 0,
        down: 0,
        turn: Player::First,
    };

    /// Where `cells` lead in one step to the south, north, east and west.
    fn steps(&self, cells: u64) -> [u64; 4] {
        let south = !(self.across | self.across << 1);
        let east = !(self.down | self.down << 8);
        [
            (cells & south) << 8,
            cells >> 8 & south,
            (cells & east) << 1,
            cells >> 1 & east,
        ]
        .map(|it| it & BOARD)
    }

    fn around(&self, cells: u64) -> u64 {
        self.steps(cells).iter().fold(0, |all, it| all | it)
    }

    fn distance(&self, side: usize) -> Option<i32> {
        let mut reached = 1 << self.pawns[side];
        let mut steps = 0;
        while reached & GOALS[side] == 0 {
            let further = reached | self.around(reached);
            if further == reached {
                return None;
            }
            reached = further;
            steps += 1;
        }
        Some(steps)
    }

    /// A pawn jumps over the other, or steps beside it if a wall or the edge is behind.
    fn pawn_targets(&self) -> u64 {
        let own = 1 << self.pawns[self.turn.index()];
        let other = 1 << self.pawns[self.turn.other().index()];
        let ways = self.steps(own).into_iter().zip(self.steps(other));
        ways.fold(0, |all, (step, jump)| match (step == other, jump) {
            (false, _) => all | step,
            (true, 0) => all | self.around(other) & !own,
            (true, _) => all | jump,
        })
    }

    fn leaves_paths(mut self, wall: Move) -> bool {
        self.play(wall);
        self.distance(0).is_some() && self.distance(1).is_some()
    }
}

impl Game for Quoridor {
    type Move = Move;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        let has_walls = self.in_hand[self.turn.index()] > 0;
        let free = if has_walls {
            SLOTS & !(self.across | self.down)
        } else {
            0
        };
        let across = ones(free & !(self.across << 1 | self.across >> 1)).map(Move::Across);
        let down = ones(free & !(self.down << 8 | self.down >> 8)).map(Move::Down);
        let walls = across.chain(down).filter(|&wall| self.leaves_paths(wall));
        ones(self.pawn_targets()).map(Move::Pawn).chain(walls)
    }

    fn play(&mut self, mv: Move) -> Self {
        let before = *self;
        let side = self.turn.index();
        match mv {
            Move::Pawn(to) => self.pawns[side] = to,
            Move::Across(slot) => self.across |= 1 << slot,
            Move::Down(slot) => self.down |= 1 << slot,
        }
        self.in_hand[side] -= u8::from(!matches!(mv, Move::Pawn(_)));
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let last = self.turn.other();
        (GOALS[last.index()] >> self.pawns[last.index()] & 1 == 1).then_some(last)
    }

    fn key(&self) -> Option<Key> {
        let side = |it: usize| u128::from(self.pawns[it]) << 3 | u128::from(self.in_hand[it]);
        let walls = u128::from(self.across) << 48 | u128::from(self.down);
        Some(Key::exact_wide(
            walls << 19 | side(0) << 10 | side(1) << 1 | self.turn.index() as u128,
        ))
    }

    fn heuristic(&self) -> Option<Guess> {
        let worth = |side| 6 * i32::from(self.in_hand[side]) - 10 * self.distance(side).unwrap();
        Some(Guess::new(lead(self.turn, worth)))
    }
}

/// A cell holds its pawn and the wall that it names. The last row has the walls in hand.
impl Cells for Quoridor {
    fn size(&self) -> (usize, usize) {
        (7, 8)
    }

    fn states(&self) -> u8 {
        9
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        if y == 7 {
            return self.in_hand.get(x).copied().unwrap_or(0);
        }
        let pawns = self.pawns.map(|at| 1_u64 << at);
        state(pawns, 8 * y + x) + 3 * state([self.across, self.down], 8 * y + x)
    }
}
