//! Amazons on 6×6: a piece moves like a queen, then shoots an arrow that blocks a cell for good.
//!
//! No constant of the solvers was chosen on this game, so it shows how they carry over.

use solvers::game_core::{Game, Player};

use super::ones;

/// Rows are eight bits apart, so a step off the board lands on a cell that is never empty.
const BOARD: u64 = 0x3F3F_3F3F_3F3F;

#[derive(Clone, Copy, PartialEq)]
pub struct Amazons {
    pieces: [u64; 2],
    empty: u64,
    /// The piece that has moved, and has yet to shoot.
    shooter: Option<u8>,
    turn: Player,
}

impl Amazons {
    pub const START: Self = {
        let pieces = [1 << 3 | 1 << 42, 1 << 16 | 1 << 29];
        Self {
            pieces,
            empty: BOARD ^ pieces[0] ^ pieces[1],
            shooter: None,
            turn: Player::First,
        }
    };

    fn reach(&self, from: u8) -> u64 {
        let mut cells = 0;
        for step in [1, 7, 8, 9, 55, 56, 57, 63] {
            let mut ray = (1_u64 << from).rotate_left(step) & self.empty;
            while ray != 0 {
                cells |= ray;
                ray = ray.rotate_left(step) & self.empty;
            }
        }
        cells
    }
}

/// A turn is two moves, each from one cell to another: the piece's, and then the arrow's.
impl Game for Amazons {
    type Move = (u8, u8, bool);
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = (u8, u8, bool)> {
        let own = self.pieces[self.turn.index()];
        let is_arrow = self.shooter.is_some();
        ones(self.shooter.map_or(own, |cell| 1 << cell))
            .flat_map(move |from| ones(self.reach(from)).map(move |to| (from, to, is_arrow)))
    }

    fn play(&mut self, (from, to, is_arrow): (u8, u8, bool)) -> Self {
        let before = *self;
        self.empty ^= 1 << to;
        self.shooter = (!is_arrow).then_some(to);
        if is_arrow {
            self.turn = self.turn.other();
        } else {
            self.empty ^= 1 << from;
            self.pieces[self.turn.index()] ^= 1 << from | 1 << to;
        }
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        let own = self.pieces[self.turn.index()];
        let row = own | own << 1 | own >> 1;
        ((row | row << 8 | row >> 8) & self.empty == 0).then(|| self.turn.other())
    }

    fn move_index(&self, &(from, to, is_arrow): &(u8, u8, bool)) -> Option<usize> {
        // An arrow does the same from wherever it is shot.
        let source = if is_arrow { 0 } else { 1 + usize::from(from) };
        Some(48 * source + usize::from(to))
    }
}
