//! How a search for scores uses the transposition table.
//!
//! An entry holds the first player's bounds for the move that leads to its position. They are the
//! same for any such move, so a parent can read them without knowing who moves next.
//!
//! A cheap subtree takes less time to search than a probe of a big table does. At plies where
//! subtrees tend to be cheap, a thread therefore uses only its shallow table. Costs count the
//! game's work too, so that in a game without previews hardly any subtree is that cheap.

use game_core::{Bounds, Player};

use crate::machinery::score::{pack_bounds, seen_by};
use crate::machinery::table::{Entry, Table, TableKey, TableView};
use crate::searches::exact::parameters::{MIN_MAIN_TABLE_WORK, WORK_PLIES, WORK_WINDOW};

pub struct TablePolicy<'a> {
    /// The shallow table, then the main one.
    tables: [TableView<'a>; 2],
    /// For each ply, an exponential moving average of its children's work, times [`WORK_WINDOW`].
    mean_work: [u16; WORK_PLIES],
}

impl<'a> TablePolicy<'a> {
    pub fn new(table: &'a Table, thread: usize) -> Self {
        Self {
            tables: [table.shallow(thread), table.main()],
            mean_work: [(u16::from(MIN_MAIN_TABLE_WORK) + 1) * WORK_WINDOW; WORK_PLIES],
        }
    }

    /// Whether the subtrees below a node at `ply` tend to be large.
    #[inline]
    pub fn is_costly(&self, ply: usize) -> bool {
        self.mean_work[ply % WORK_PLIES] >= u16::from(MIN_MAIN_TABLE_WORK) * WORK_WINDOW
    }

    #[inline]
    pub fn for_children_of(&self, ply: usize) -> &TableView<'a> {
        &self.tables[usize::from(self.is_costly(ply))]
    }

    /// Stores `mover`'s bounds for a move from `ply`, whose proof cost as much as `nodes` nodes.
    #[inline(always)]
    pub fn store(&mut self, ply: usize, key: TableKey, mover: Player, bounds: Bounds, nodes: u64) {
        let entry = Entry {
            data: pack_bounds(seen_by(Player::First, mover, bounds)),
            work: (nodes | 1).ilog2() as u8 + 1,
        };
        let is_costly = self.is_costly(ply);
        self.tables[usize::from(is_costly)].store(key, entry);
        if !is_costly && entry.work > MIN_MAIN_TABLE_WORK {
            self.tables[1].store(key, entry);
        }
        let mean = &mut self.mean_work[ply % WORK_PLIES];
        *mean = *mean - *mean / WORK_WINDOW + u16::from(entry.work);
    }
}
