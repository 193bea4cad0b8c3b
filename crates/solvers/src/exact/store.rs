//! How the exact search uses the table.
//!
//! Most subtrees take less time to search than a look into a big table does. Where they are
//! that small, a thread uses only its own corner of the table, which stays in the CPU's cache.

use std::hint::select_unpredictable;

use game_core::{Bounds, Player};

use crate::table::{Record, Shelf, Slot, Table, pack_bounds, unpack_bounds};
use crate::walk::seen_by;

/// Subtrees of at least 2 to the power of one less than this many nodes belong in the whole table.
const COSTLY: u8 = 6;
/// The running means weigh about this many subtrees.
const MEMORY: u16 = 16;
const PLIES: usize = 64;

pub struct Store<'a> {
    whole: Shelf<'a>,
    corner: Shelf<'a>,
    /// For each ply, a running mean of the worth of the subtrees below it, times [`MEMORY`].
    usual_worth: [u16; PLIES],
}

impl<'a> Store<'a> {
    pub fn new(table: &'a Table, thread: usize) -> Self {
        Self {
            whole: table.whole(),
            corner: table.corner(thread),
            usual_worth: [(u16::from(COSTLY) + 1) * MEMORY; PLIES],
        }
    }

    /// Where the children of a node at `ply` are kept.
    #[inline(always)]
    pub fn shelf(&self, ply: usize) -> Shelf<'a> {
        if self.is_costly(ply) {
            self.whole
        } else {
            self.corner
        }
    }

    /// Whether the subtrees below a node at `ply` tend to be large.
    #[inline(always)]
    pub fn is_costly(&self, ply: usize) -> bool {
        self.usual_worth[ply % PLIES] >= u16::from(COSTLY) * MEMORY
    }

    /// Stores the first player's bounds for a move from `ply`, which took `nodes` nodes to prove.
    #[inline(always)]
    pub fn remember(
        &mut self,
        shelf: Shelf<'_>,
        ply: usize,
        slot: Slot,
        bounds: Bounds,
        nodes: u64,
    ) {
        let record = Record {
            data: pack_bounds(bounds),
            worth: (nodes | 1).ilog2() as u8 + 1,
        };
        let usual = &mut self.usual_worth[ply % PLIES];
        *usual = *usual - *usual / MEMORY + u16::from(record.worth);
        shelf.put(slot, record);
        if record.worth > COSTLY {
            self.whole.put(slot, record);
        }
    }
}

/// What `shelf` knows of the move by `mover` that leads to `slot`.
///
/// The table holds the first player's bounds for the move that leads to a position.
/// They are the same for any such move, and need no knowledge of who moves next.
#[inline(always)]
pub fn recall(shelf: Shelf<'_>, slot: Slot, mover: Player) -> Bounds {
    let (record, is_hit) = shelf.peek(slot);
    seen_by(
        mover,
        Player::First,
        unpack_bounds(select_unpredictable(
            is_hit,
            record.data,
            pack_bounds(Bounds::UNKNOWN),
        )),
    )
}
