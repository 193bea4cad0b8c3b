//! Halma on 8×8: ten men race to the far corner, by steps or by chains of jumps over any man.
//!
//! A full camp with one arrival in it wins, so that staying at home does not block the opponent.

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, ones, state};

const CAMP: u64 = 0x0103_070F;
const GOALS: [u64; 2] = [CAMP.reverse_bits(), CAMP];
const DIRECTIONS: [(i8, i8); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

/// The bit of the square so many steps away, or 0 off the board.
fn beyond(square: u8, (dx, dy): (i8, i8), steps: i8) -> u64 {
    let (x, y) = (square as i8 % 8 + steps * dx, square as i8 / 8 + steps * dy);
    if (0..8).contains(&x) && (0..8).contains(&y) {
        1 << (8 * y + x)
    } else {
        0
    }
}

#[derive(Clone, Hash, PartialEq)]
pub struct Halma {
    /// Each player's squares, sorted so that a position has one form.
    men: [[u8; 10]; 2],
    turn: Player,
}

impl Halma {
    pub const START: Self = Self {
        men: [
            [0, 1, 2, 3, 8, 9, 10, 16, 17, 24],
            [39, 46, 47, 53, 54, 55, 60, 61, 62, 63],
        ],
        turn: Player::First,
    };

    fn squares(&self, side: usize) -> u64 {
        self.men[side].iter().fold(0, |all, at| all | 1 << at)
    }
}

fn targets(from: u8, others: u64) -> u64 {
    let mut reached = 1 << from;
    let mut pending: u64 = reached;
    while let Some(at) = ones(pending).next() {
        pending ^= 1 << at;
        for way in DIRECTIONS {
            if beyond(at, way, 1) & others != 0 {
                let landing = beyond(at, way, 2) & !others & !reached;
                reached |= landing;
                pending |= landing;
            }
        }
    }
    let steps = DIRECTIONS
        .iter()
        .fold(0, |all, &way| all | beyond(from, way, 1));
    (reached ^ 1 << from) | steps & !others
}

impl Game for Halma {
    type Move = (u8, u8);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        let all = self.squares(0) | self.squares(1);
        let men = self.men[self.turn.index()].into_iter();
        men.flat_map(move |from| ones(targets(from, all ^ 1 << from)).map(move |to| (from, to)))
    }

    fn play(&mut self, (from, to): (u8, u8)) -> Self {
        let before = self.clone();
        let men = &mut self.men[self.turn.index()];
        *men.iter_mut().find(|at| **at == from).unwrap() = to;
        men.sort_unstable();
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let squares = [self.squares(0), self.squares(1)];
        [Player::First, Player::Second].into_iter().find(|player| {
            let goal = GOALS[player.index()];
            (squares[0] | squares[1]) & goal == goal && squares[player.index()] & goal != 0
        })
    }

    fn key(&self) -> Option<Key> {
        let men = self.men.as_flattened().iter();
        Some(Key::exact_wide(
            men.fold(self.turn.index() as u128, |bits, &at| {
                bits << 6 | u128::from(at)
            }),
        ))
    }

    /// Rows and columns still to go, at one point each, so that many positions tie.
    fn heuristic(&self) -> Option<Guess> {
        let advance = |side: usize| {
            let from_home = self.men[side].map(|at| if side == 0 { at } else { 63 - at });
            from_home.iter().map(|at| i32::from(at % 8 + at / 8)).sum()
        };
        Some(Guess::new(lead(self.turn, advance)))
    }
}

impl Cells for Halma {
    fn size(&self) -> (usize, usize) {
        (8, 8)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        state([self.squares(0), self.squares(1)], 8 * y + x)
    }
}
