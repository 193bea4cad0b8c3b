//! Incrementally updates the table index of every [`Reading`] as the board changes.
//!
//! An evaluator is not told of moves, but consecutive positions differ little. So it diffs the
//! board against the last one, and for each changed cell updates 64 indices at once:
//! `index += (new_state - old_state) * place_value`.

use game_core::Player;

use crate::layout::{Layout, Reading};

/// Readings are processed in *groups* of this many, and cells in *words* of this many.
pub const LANES: usize = 64;

/// The cells, in words. Those past the board's end are 0.
pub type Board = Vec<[u8; LANES]>;

pub fn empty_board(cells: usize) -> Board {
    vec![[0; LANES]; cells.div_ceil(LANES)]
}

/// A number for each reading of a group.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes(pub [u16; LANES]);

/// The two operations that SIMD speeds up.
pub trait Simd: Copy {
    /// A bit for each cell that differs.
    fn differences(self, old: &[u8; LANES], new: &[u8; LANES]) -> u64;
    /// `sums += lanes * factor` for each term, lane-wise and wrapping.
    fn add_products<'a>(self, sums: &mut Lanes, terms: impl Iterator<Item = (&'a Lanes, u16)>);
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn differences(self, old: &[u8; LANES], new: &[u8; LANES]) -> u64 {
        let differs: [u8; LANES] = std::array::from_fn(|cell| u8::from(old[cell] != new[cell]));
        // The product gathers the low bits of eight bytes in its top byte.
        let gather = |bytes| (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080)) >> 56;
        let bytes = differs.as_chunks().0.iter().rev();
        bytes.fold(0, |bits, &eight| bits << 8 | gather(eight))
    }

    #[inline(always)]
    fn add_products<'a>(self, sums: &mut Lanes, terms: impl Iterator<Item = (&'a Lanes, u16)>) {
        for (lanes, factor) in terms {
            for (sum, lane) in sums.0.iter_mut().zip(lanes.0) {
                *sum = sum.wrapping_add(lane.wrapping_mul(factor));
            }
        }
    }
}

/// The contribution of one word of cells to the indices of one group of readings.
struct Patch {
    word: usize,
    /// A bit for each cell that the group reads.
    cells: u64,
    /// For each cell, its place value in each reading's index.
    place_values: [Lanes; LANES],
}

/// The tables that map a board to the readings' indices, for one side to move.
pub struct Indexer {
    groups: Vec<Vec<Patch>>,
    states: [u8; 256],
    cells: usize,
}

impl Indexer {
    pub fn new(layout: &Layout, mover: Player, readings: &[Reading]) -> Self {
        let cells = layout.shape.cells();
        let patch = |group: &[Reading], word| {
            let mut patch = Patch {
                word,
                cells: 0,
                place_values: [Lanes([0; LANES]); LANES],
            };
            for (lane, reading) in group.iter().enumerate() {
                let radix = layout.radix(&reading.cells);
                for (digit, cell) in (0..).zip(&reading.cells) {
                    if cell / LANES == word {
                        patch.cells |= 1 << (cell % LANES);
                        patch.place_values[cell % LANES].0[lane] = radix.wrapping_pow(digit);
                    }
                }
            }
            (patch.cells != 0).then_some(patch)
        };
        let patches = |group| {
            let words = 0..cells.div_ceil(LANES);
            words.filter_map(|word| patch(group, word)).collect()
        };
        Self {
            groups: readings.chunks(LANES).map(patches).collect(),
            states: layout.states_seen_by(mover),
            cells,
        }
    }
}

/// The indices of the latest board.
#[derive(Clone)]
pub struct Indices {
    board: Board,
    /// For each word, a mask of the cells that differ in the current update.
    changed: Vec<u64>,
    pub groups: Vec<Lanes>,
}

impl Indices {
    /// The indices of a board whose cells are all 0.
    pub fn new(indexer: &Indexer) -> Self {
        let of_zeros = |patches: &Vec<Patch>| {
            let mut lanes = Lanes([0; LANES]);
            let place_values = patches.iter().flat_map(|patch| &patch.place_values);
            let zero = indexer.states[0].into();
            Portable.add_products(&mut lanes, place_values.map(|values| (values, zero)));
            lanes
        };
        let board = empty_board(indexer.cells);
        Self {
            changed: vec![0; board.len()],
            board,
            groups: indexer.groups.iter().map(of_zeros).collect(),
        }
    }

    /// Updates the indices to `board`, and calls `on_change` for each group that has changed.
    #[inline(always)]
    pub fn update(
        &mut self,
        simd: impl Simd,
        indexer: &Indexer,
        board: &[[u8; LANES]],
        mut on_change: impl FnMut(usize, &Lanes),
    ) {
        for ((changed, old), new) in self.changed.iter_mut().zip(&self.board).zip(board) {
            *changed = simd.differences(old, new);
        }
        let seen = |state: u8| u16::from(indexer.states[usize::from(state)]);
        for (group, (lanes, patches)) in self.groups.iter_mut().zip(&indexer.groups).enumerate() {
            let mut has_changed = false;
            for patch in patches {
                let mut cells = self.changed[patch.word] & patch.cells;
                if cells == 0 {
                    continue;
                }
                has_changed = true;
                let old = &self.board[patch.word];
                let new = &board[patch.word];
                let terms = std::iter::from_fn(|| {
                    let cell = (cells != 0).then(|| cells.trailing_zeros() as usize % LANES)?;
                    cells &= cells - 1;
                    let change = seen(new[cell]).wrapping_sub(seen(old[cell]));
                    Some((&patch.place_values[cell], change))
                });
                simd.add_products(lanes, terms);
            }
            if has_changed {
                on_change(group, lanes);
            }
        }
        // A board is usually one or two words, too few to be worth a call to `memcpy`.
        for ((old, new), &changed) in self.board.iter_mut().zip(board).zip(&self.changed) {
            if changed != 0 {
                *old = *new;
            }
        }
    }
}
