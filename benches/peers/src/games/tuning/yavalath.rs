//! Yavalath, on a hexagon of 61 cells: four in a row win, but three without a fourth lose.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, state, std_key, wide_ones};

/// Axial coordinates, with rows ten bits apart so that no line wraps round an edge.
const DIRECTIONS: [u32; 3] = [1, 9, 10];
const BOARD: u128 = {
    let mut board = 0;
    let mut at = 0;
    while at < 90 {
        if at % 10 < 9 && matches!(at % 10 + at / 10, 4..=12) {
            board |= 1 << at;
        }
        at += 1;
    }
    board
};

fn has_run(stones: u128, length: u32) -> bool {
    let starts = |step| (1..length).fold(stones, |run, n| run & stones >> (n * step));
    DIRECTIONS.into_iter().any(|step| starts(step) != 0)
}

#[derive(Clone, Hash, PartialEq)]
pub struct Yavalath {
    stones: [u128; 2],
    turn: Player,
    winner: Option<Player>,
}

impl Yavalath {
    pub const START: Self = Self {
        stones: [0; 2],
        turn: Player::First,
        winner: None,
    };

    /// Rates the open fours by their pairs of stones. Both ends are best, since either cell
    /// between them then makes a threat.
    fn promise(&self, side: usize) -> i32 {
        let in_direction = |step: u32| {
            let free = BOARD & !self.stones[1 - side];
            let open = (1..4).fold(free, |run, n| run & free >> (n * step));
            let [a, b, c, d] = [0, 1, 2, 3].map(|n| self.stones[side] >> (n * step) & open);
            3 * (a & d).count_ones() + ((a | d) & (b | c)).count_ones()
        };
        DIRECTIONS.into_iter().map(in_direction).sum::<u32>() as i32
    }
}

impl Game for Yavalath {
    type Move = u8;
    type Undo = u8;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        wide_ones(BOARD ^ self.stones[0] ^ self.stones[1])
    }

    fn play(&mut self, cell: u8) -> u8 {
        let own = &mut self.stones[self.turn.index()];
        *own |= 1 << cell;
        if has_run(*own, 3) {
            self.winner = Some(if has_run(*own, 4) {
                self.turn
            } else {
                self.turn.other()
            });
        }
        self.turn = self.turn.other();
        cell
    }

    fn unplay(&mut self, cell: u8) {
        self.turn = self.turn.other();
        self.stones[self.turn.index()] ^= 1 << cell;
        self.winner = None;
    }

    fn winner(&self) -> Option<Player> {
        self.winner
    }

    fn key(&self) -> Option<Key> {
        Some(std_key(self))
    }

    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(20 * lead(self.turn, |side| self.promise(side))))
    }
}

impl Cells for Yavalath {
    fn size(&self) -> (usize, usize) {
        (9, 9)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        state(self.stones, 10 * y + x)
    }
}
