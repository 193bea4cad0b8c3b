//! A game that is one large cycle.

use solvers::game_core::Key;
use solvers::general::{GeneralGame, Turn};

/// A random walk from the middle of a row of cells, which is won at the right end.
#[derive(Clone)]
pub struct Walk {
    at: u64,
    cells: u64,
}

impl Walk {
    pub const fn new(cells: u64) -> Self {
        let at = cells / 2;
        Self { at, cells }
    }
}

impl GeneralGame for Walk {
    type Move = i64;

    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.at.is_multiple_of(self.cells) {
            Turn::Over
        } else {
            Turn::Chance
        }
    }
    fn moves(&self) -> impl Iterator<Item = i64> {
        [-1, 1].into_iter()
    }
    fn play(&mut self, step: i64) {
        self.at = self.at.wrapping_add_signed(step);
    }
    fn payoff(&self, _: usize) -> f64 {
        f64::from(self.at == self.cells)
    }
    fn key(&self) -> Option<Key> {
        Some(Key::exact(self.at))
    }
}
