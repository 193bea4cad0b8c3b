//! The n-tuple network's layout: its tuples, and the offsets of their weight tables.
//!
//! An n-tuple (Lucas, 2008) is a list of cells. Their states are the digits of an index into the
//! tuple's table of weights. All images of the tuple under the game's symmetries share that table
//! (symmetric sampling), and a position's value is the sum of the weights looked up.

use std::collections::HashSet;

use game_core::Player;

use crate::board::scanner::Shape;
use crate::board::symmetry::{ColourSwap, Symmetry};

/// Indices have 16 bits. Where a tuple has more patterns, they wrap around and so are hashed.
pub const MAX_TABLE_LEN: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub shape: Shape,
    /// The number of states of each cell.
    pub states: Vec<u8>,
    pub symmetries: Vec<Symmetry>,
    /// If set, both players share the tables. Otherwise the second player's come after the first's.
    pub colour_swap: Option<ColourSwap>,
    pub tuples: Vec<Vec<usize>>,
}

/// One symmetric image of a tuple, and so one table lookup.
pub struct Reading {
    pub cells: Vec<usize>,
    pub table: usize,
    /// Whether an earlier reading has the same cells in another order. Evaluation skips such a
    /// repeat; training updates it to keep the table symmetric.
    pub is_repeat: bool,
}

impl Layout {
    /// The tuple of each table.
    pub fn tables(&self) -> impl Iterator<Item = &[usize]> {
        let sides = if self.colour_swap.is_some() { 1 } else { 2 };
        (0..sides).flat_map(|_| self.tuples.iter().map(Vec::as_slice))
    }

    pub fn table_len(&self, tuple: &[usize]) -> usize {
        self.patterns(tuple).min(MAX_TABLE_LEN)
    }

    /// The offset of each table in the weights, followed by the total number of weights.
    pub fn offsets(&self) -> Vec<usize> {
        let mut offsets = vec![0];
        for (table, tuple) in self.tables().enumerate() {
            offsets.push(offsets[table] + self.table_len(tuple));
        }
        offsets
    }

    pub fn weights(&self) -> usize {
        self.tables().map(|tuple| self.table_len(tuple)).sum()
    }

    /// What each cell's state is multiplied by in a tuple's index. The bases of a hashed index are
    /// made odd, so that no digit is lost modulo `2^16`.
    pub fn place_values(&self, tuple: &[usize]) -> impl Iterator<Item = u16> {
        let odd = u16::from(self.patterns(tuple) > MAX_TABLE_LEN);
        tuple.iter().scan(1_u16, move |next, &cell| {
            let base = u16::from(self.states[cell]) | odd;
            Some(std::mem::replace(next, next.wrapping_mul(base)))
        })
    }

    fn patterns(&self, tuple: &[usize]) -> usize {
        patterns(&self.states, tuple)
    }

    /// The readings with `mover` to move, sorted by place on the board, with the repeats last.
    pub fn readings(&self, mover: Player) -> Vec<Reading> {
        let (seat, first_table) = match (mover, &self.colour_swap) {
            (Player::First, _) => (Symmetry::IDENTITY, 0),
            (Player::Second, Some(swap)) => (swap.symmetry, 0),
            (Player::Second, None) => (Symmetry::IDENTITY, self.tuples.len()),
        };
        let mut readings = Vec::new();
        for (table, tuple) in (first_table..).zip(&self.tuples) {
            let mut lists = HashSet::new();
            let mut sets = HashSet::new();
            for symmetry in &self.symmetries {
                let cells = image(self.shape, symmetry.then(seat), tuple);
                if lists.insert(cells.clone()) {
                    readings.push(Reading {
                        is_repeat: !sets.insert(sorted(cells.clone())),
                        cells,
                        table,
                    });
                }
            }
        }
        readings.sort_by_key(|reading| (reading.is_repeat, self.locality(&reading.cells)));
        readings
    }

    /// A sort key that groups nearby tuples: `(y / 4, x)` of the centroid of `cells`.
    fn locality(&self, cells: &[usize]) -> (usize, usize) {
        let width = self.shape.width;
        let x: usize = cells.iter().map(|cell| cell % width).sum();
        let y: usize = cells.iter().map(|cell| cell / width).sum();
        (y / cells.len() / 4, x / cells.len())
    }

    /// Maps each cell state to `mover`'s point of view.
    pub fn states_seen_by(&self, mover: Player) -> [u8; 256] {
        let swap = self.colour_swap.as_ref();
        let states = swap.filter(|_| mover == Player::Second);
        std::array::from_fn(|state| match states {
            Some(swap) => swap.states.get(state).copied().unwrap_or(0),
            None => state as u8,
        })
    }
}

pub fn patterns(states: &[u8], tuple: &[usize]) -> usize {
    let states = tuple.iter().map(|&cell| usize::from(states[cell]));
    states.fold(1, usize::saturating_mul)
}

pub fn image(shape: Shape, symmetry: Symmetry, tuple: &[usize]) -> Vec<usize> {
    let images = tuple.iter().map(|&cell| symmetry.image(shape, cell));
    images.collect()
}

pub fn sorted(mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_unstable();
    cells
}
