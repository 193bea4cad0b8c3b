//! The n-tuple network's layout: its tuples, and the offsets of their weight tables.
//!
//! An n-tuple (Lucas, 2008) is a list of cells. Their states are the digits of an index into the
//! tuple's table of weights. All images of the tuple under the game's symmetries share that table
//! (symmetric sampling), and a position's value is the sum of the weights looked up.

use std::collections::HashSet;

use game_core::Player;

use crate::position::Shape;
use crate::symmetry::{ColourSwap, Symmetry};

/// Indices have 16 bits. Where a tuple has more patterns, they wrap around and so are hashed.
pub const MAX_TABLE_LEN: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub shape: Shape,
    pub symmetries: Vec<Symmetry>,
    /// If set, both players share the tables. Otherwise the second player's come after the first's.
    pub colour_swap: Option<ColourSwap>,
    pub tuples: Vec<Vec<usize>>,
    /// Whether tuples of the same [`form`] (translations of each other) share weights in training.
    pub shares_forms: bool,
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

    /// The base of a tuple's index. It is made odd for a hashed index, so that no digit is lost
    /// modulo `2^16`.
    pub fn radix(&self, tuple: &[usize]) -> u16 {
        u16::from(self.shape.states) | u16::from(self.patterns(tuple) > MAX_TABLE_LEN)
    }

    fn patterns(&self, tuple: &[usize]) -> usize {
        usize::from(self.shape.states).saturating_pow(tuple.len() as u32)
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

pub fn image(shape: Shape, symmetry: Symmetry, tuple: &[usize]) -> Vec<usize> {
    let images = tuple.iter().map(|&cell| symmetry.image(shape, cell));
    images.collect()
}

pub fn sorted(mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_unstable();
    cells
}

/// A tuple's shape: its cells, translated to the top left corner.
pub fn form(shape: Shape, tuple: &[usize]) -> Vec<usize> {
    let left = tuple.iter().map(|cell| cell % shape.width).min();
    let top = tuple.iter().map(|cell| cell / shape.width).min();
    let shift = top.unwrap_or(0) * shape.width + left.unwrap_or(0);
    tuple.iter().map(|cell| cell - shift).collect()
}
