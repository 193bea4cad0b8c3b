//! Connect6 on 13×13: after the first stone each player places two, and six in a row win.

use std::sync::LazyLock;

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::mix;

const SIDE: usize = 13;
const CELLS: usize = SIDE * SIDE;
/// A line of six is numbered by its first cell and its direction.
const LINES: usize = 4 * CELLS;
/// Four stones are nearly as good as five, since either wins in one turn.
const WEIGHTS: [i32; 7] = [0, 1, 4, 14, 60, 70, 0];

static LINES_THROUGH: LazyLock<Vec<Vec<usize>>> = LazyLock::new(|| {
    let mut through = vec![Vec::new(); CELLS];
    for line in 0..LINES {
        let (dx, dy) = [(1, 0), (0, 1), (1, 1), (-1, 1)][line % 4];
        let (x, y) = (line / 4 % SIDE, line / 4 / SIDE);
        let nth = |n: isize| (x.wrapping_add_signed(n * dx), y.wrapping_add_signed(n * dy));
        if nth(5).0 < SIDE && nth(5).1 < SIDE {
            for (x, y) in (0..6).map(nth) {
                through[SIDE * y + x].push(line);
            }
        }
    }
    through
});

/// A line's worth to the first player.
fn worth(stones: [u8; 2]) -> i32 {
    match stones.map(usize::from) {
        [first, 0] => WEIGHTS[first],
        [0, second] => -WEIGHTS[second],
        _ => 0,
    }
}

#[derive(Clone, Hash, PartialEq)]
pub struct Connect6 {
    cells: [Option<Player>; CELLS],
    placed: u8,
    /// Each player's stones in each line. With `worth` and `zobrist`, it follows from `cells`.
    lines: [[u8; 2]; LINES],
    worth: i32,
    zobrist: u64,
    winner: Option<Player>,
}

impl Connect6 {
    pub const START: Self = Self {
        cells: [None; CELLS],
        placed: 0,
        lines: [[0; 2]; LINES],
        worth: 0,
        zobrist: 0,
        winner: None,
    };

    /// Counts the mover's stone in or out.
    fn count(&mut self, cell: usize, change: i8) {
        let mover = self.turn();
        self.zobrist ^= mix((2 * cell + mover.index()) as u64);
        self.winner = None;
        for &line in &LINES_THROUGH[cell] {
            let stones = &mut self.lines[line];
            self.worth -= worth(*stones);
            stones[mover.index()] = stones[mover.index()].wrapping_add_signed(change);
            self.worth += worth(*stones);
            if stones[mover.index()] == 6 {
                self.winner = Some(mover);
            }
        }
    }
}

impl Game for Connect6 {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player {
        if matches!(self.placed % 4, 0 | 3) {
            Player::First
        } else {
            Player::Second
        }
    }

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&cell| self.cells[cell].is_none())
    }

    fn play(&mut self, cell: usize) -> usize {
        self.cells[cell] = Some(self.turn());
        self.count(cell, 1);
        self.placed += 1;
        cell
    }

    fn unplay(&mut self, cell: usize) {
        self.placed -= 1;
        self.count(cell, -1);
        self.cells[cell] = None;
    }

    fn winner(&self) -> Option<Player> {
        self.winner
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self.zobrist))
    }

    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(self.worth * i32::from(self.turn().sign())))
    }
}

impl Cells for Connect6 {
    fn size(&self) -> (usize, usize) {
        (SIDE, SIDE)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        self.cells[SIDE * y + x].map_or(0, |owner| 1 + owner.index() as u8)
    }
}
