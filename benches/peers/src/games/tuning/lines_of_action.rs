//! Lines of Action: a piece moves as far as there are pieces on its line, over friends but not
//! enemies, and may land on an enemy. Whoever joins all their pieces wins; if both do, the mover.

use std::sync::LazyLock;

use solvers::game_core::{Cells, Game, Guess, Key, Player};

use crate::games::{lead, mix, ones, state};

/// Opposite directions are neighbours in the list.
const DIRECTIONS: [(i8, i8); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, -1),
    (1, -1),
    (-1, 1),
];

/// For each square and direction, the squares up to the edge.
static RAYS: LazyLock<[[u64; 8]; 64]> = LazyLock::new(|| {
    std::array::from_fn(|from| {
        DIRECTIONS.map(|(dx, dy)| {
            let squares = (1..8).map(|n| (from as i8 % 8 + n * dx, from as i8 / 8 + n * dy));
            let inside = squares.filter(|(x, y)| (0..8).contains(x) && (0..8).contains(y));
            inside.map(|(x, y)| 1_u64 << (8 * y + x)).sum()
        })
    })
});

fn is_joined(pieces: u64) -> bool {
    let mut group = pieces & pieces.wrapping_neg();
    loop {
        let row =
            group | (group & 0x7F7F_7F7F_7F7F_7F7F) << 1 | (group & 0xFEFE_FEFE_FEFE_FEFE) >> 1;
        let grown = (row | row << 8 | row >> 8) & pieces;
        if grown == group {
            return group == pieces;
        }
        group = grown;
    }
}

/// The mean squared distance from the centre of mass, in hundredths.
fn scatter(pieces: u64) -> i32 {
    let count = pieces.count_ones() as i32;
    let (mut xs, mut ys, mut squares) = (0, 0, 0);
    for at in ones(pieces).map(i32::from) {
        let (x, y) = (at % 8, at / 8);
        xs += x;
        ys += y;
        squares += x * x + y * y;
    }
    100 * (count * squares - xs * xs - ys * ys) / (count * count)
}

#[derive(Clone, Hash, PartialEq)]
pub struct LinesOfAction {
    pieces: [u64; 2],
    turn: Player,
}

impl LinesOfAction {
    pub const START: Self = Self {
        pieces: [0x7E00_0000_0000_007E, 0x0081_8181_8181_8100],
        turn: Player::First,
    };
}

/// A move is from one square to another, and `None` is a forced pass.
impl Game for LinesOfAction {
    type Move = Option<(u8, u8)>;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let own = self.pieces[self.turn.index()];
        let enemies = self.pieces[self.turn.other().index()];
        let mut moves = Vec::with_capacity(48);
        for from in ones(own) {
            let rays = &RAYS[usize::from(from)];
            for (way, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
                let length = 1 + ((rays[way] | rays[way ^ 1]) & (own | enemies)).count_ones() as i8;
                let (x, y) = (from as i8 % 8 + length * dx, from as i8 / 8 + length * dy);
                if (0..8).contains(&x) && (0..8).contains(&y) {
                    let to = (8 * y + x) as u8;
                    let passed = rays[way] ^ RAYS[usize::from(to)][way] ^ 1 << to;
                    if passed & enemies == 0 && own >> to & 1 == 0 {
                        moves.push(Some((from, to)));
                    }
                }
            }
        }
        if moves.is_empty() {
            moves.push(None);
        }
        moves.into_iter()
    }

    fn play(&mut self, mv: Self::Move) -> Self {
        let before = self.clone();
        if let Some((from, to)) = mv {
            self.pieces[self.turn.index()] ^= 1 << from | 1 << to;
            self.pieces[self.turn.other().index()] &= !(1 << to);
        }
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        [self.turn.other(), self.turn]
            .into_iter()
            .find(|it| is_joined(self.pieces[it.index()]))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(
            mix(mix(self.pieces[0]) ^ self.pieces[1]) ^ self.turn.index() as u64,
        ))
    }

    fn heuristic(&self) -> Option<Guess> {
        Some(Guess::new(lead(self.turn, |side| {
            -scatter(self.pieces[side])
        })))
    }
}

impl Cells for LinesOfAction {
    fn size(&self) -> (usize, usize) {
        (8, 8)
    }

    fn states(&self) -> u8 {
        3
    }

    fn cell(&self, x: usize, y: usize) -> u8 {
        state(self.pieces, 8 * y + x)
    }
}
