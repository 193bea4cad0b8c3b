//! Amazons with four queens each. A queen's move and its arrow are one move, so there are hundreds.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, mix};

/// Room for 10×10 inside a border of blocked cells.
const STRIDE: usize = 12;
const DIRECTIONS: [isize; 8] = [-13, -12, -11, -1, 1, 11, 12, 13];

#[derive(Clone, Copy, Hash, PartialEq)]
enum Cell {
    Empty,
    Blocked,
    Queen(Player),
}

impl Cell {
    fn number(self) -> u8 {
        match self {
            Self::Empty => 0,
            Self::Queen(player) => 1 + player.index() as u8,
            Self::Blocked => 3,
        }
    }
}

/// On `N` by `N` cells, for `N` up to 10.
#[derive(Clone, Hash, PartialEq)]
pub struct Amazons<const N: usize> {
    cells: [Cell; STRIDE * STRIDE],
    queens: [[u8; 4]; 2],
    turn: Player,
    zobrist: u64,
}

impl<const N: usize> Amazons<N> {
    pub fn new() -> Self {
        let near = N / 2 - 1;
        let home = [(1, near), (near, 1), (N + 1 - near, 1), (N, near)];
        let queens = [home, home.map(|(x, y)| (x, N + 1 - y))]
            .map(|side| side.map(|(x, y)| (STRIDE * y + x) as u8));
        let is_inside = |at| (1..=N).contains(&(at % STRIDE)) && (1..=N).contains(&(at / STRIDE));
        let cells = std::array::from_fn(|at| {
            if is_inside(at) {
                Cell::Empty
            } else {
                Cell::Blocked
            }
        });
        let mut game = Self {
            cells,
            queens,
            turn: Player::First,
            zobrist: 0,
        };
        for player in [Player::First, Player::Second] {
            for at in queens[player.index()] {
                game.set(at, Cell::Queen(player));
            }
        }
        game
    }

    fn set(&mut self, at: u8, cell: Cell) {
        let old = std::mem::replace(&mut self.cells[usize::from(at)], cell);
        let number = |cell: Cell| mix(4 * u64::from(at) + u64::from(cell.number()));
        self.zobrist ^= number(old) ^ number(cell);
    }

    fn shift(&mut self, from: u8, to: u8) {
        self.set(from, Cell::Empty);
        self.set(to, Cell::Queen(self.turn));
        let queens = &mut self.queens[self.turn.index()];
        *queens.iter_mut().find(|at| **at == from).unwrap() = to;
    }

    /// The cells in a queen's line of `from`, with `vacated` counted as empty.
    fn reach(&self, from: u8, vacated: u8) -> impl Iterator<Item = u8> {
        DIRECTIONS.into_iter().flat_map(move |step| {
            let ray = (1..).map(move |n| (isize::from(from) + n * step) as u8);
            ray.take_while(move |&at| self.cells[usize::from(at)] == Cell::Empty || at == vacated)
        })
    }
}

/// A move is the queen's cell, where it goes, and where its arrow lands.
impl<const N: usize> Game for Amazons<N> {
    type Move = [u8; 3];
    type Undo = [u8; 3];

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = [u8; 3]> {
        self.queens[self.turn.index()]
            .into_iter()
            .flat_map(move |from| {
                self.reach(from, from)
                    .flat_map(move |to| self.reach(to, from).map(move |arrow| [from, to, arrow]))
            })
    }

    fn play(&mut self, [from, to, arrow]: [u8; 3]) -> [u8; 3] {
        self.shift(from, to);
        self.set(arrow, Cell::Blocked);
        self.turn = self.turn.other();
        [from, to, arrow]
    }

    fn unplay(&mut self, [from, to, arrow]: [u8; 3]) {
        self.turn = self.turn.other();
        self.set(arrow, Cell::Empty);
        self.shift(to, from);
    }

    fn winner(&self) -> Option<Player> {
        let can_move = |&at: &u8| self.reach(at, at).next().is_some();
        (!self.queens[self.turn.index()].iter().any(can_move)).then(|| self.turn.other())
    }

    /// The number of arrows gives the turn.
    fn key(&self) -> Option<Key> {
        Some(Key::hash(self.zobrist))
    }

    /// Mobility. The root makes a queen that is nearly shut in count for more.
    fn heuristic(&self) -> Option<Guess> {
        let freedom = |&at: &u8| (200.0 * (self.reach(at, at).count() as f32).sqrt()) as i32;
        Some(Guess::new(lead(self.turn, |side| {
            self.queens[side].iter().map(freedom).sum()
        })))
    }
}

impl<const N: usize> Cells for Amazons<N> {
    fn size(&self) -> (usize, usize) {
        (N, N)
    }

    fn states(&self) -> u8 {
        4
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        self.cells[STRIDE * (y + 1) + x + 1].number()
    }
}
