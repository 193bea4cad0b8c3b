//! Domineering: the first player lays upright dominoes, the second flat ones, until one cannot.

use solvers::game_core::{Game, Key, Player};

use super::ones;

/// A board of `W` by `H` cells, fewer than 64 in all. A move is the domino's first cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Domineering<const W: usize, const H: usize> {
    empty: u64,
    turn: Player,
}

impl<const W: usize, const H: usize> Domineering<W, H> {
    pub const START: Self = Self {
        empty: (1 << (W * H)) - 1,
        turn: Player::First,
    };
    const LEFT_COLUMN: u64 = Self::START.empty / ((1 << W) - 1);

    /// The cells where the mover's domino can start.
    fn room(&self) -> u64 {
        match self.turn {
            Player::First => self.empty & self.empty >> W,
            Player::Second => self.empty & (self.empty & !Self::LEFT_COLUMN) >> 1,
        }
    }
}

impl<const W: usize, const H: usize> Game for Domineering<W, H> {
    type Move = u8;
    type Undo = Self;

    fn turn(&self) -> Player {
        self.turn
    }

    fn moves(&self) -> impl Iterator<Item = u8> {
        ones(self.room())
    }

    fn play(&mut self, cell: u8) -> Self {
        let before = *self;
        let step = if self.turn == Player::First { W } else { 1 };
        self.empty ^= (1 | 1 << step) << cell;
        self.turn = self.turn.other();
        before
    }

    fn unplay(&mut self, before: Self) {
        *self = before;
    }

    fn winner(&self) -> Option<Player> {
        (self.room() == 0).then(|| self.turn.other())
    }

    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.empty << 1 | self.turn.index() as u64))
    }
}
