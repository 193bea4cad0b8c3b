//! How the exact search uses the transposition table.
//!
//! An entry holds the first player's bounds for the move that leads to its position. They are the
//! same for any such move, so a parent can read them without knowing who moves next.
//!
//! A cheap subtree takes less time to search than a probe of a big table does. At plies where
//! subtrees tend to be cheap, a thread therefore uses only its shallow table. Costs count the
//! game's work too, so that in a game without previews hardly any subtree is that cheap.

use game_core::{Bounds, Player};

use crate::machinery::score::{pack_bounds, seen_by, unpack_bounds};
use crate::machinery::table::{Entry, Table, TableKey, TableView};

/// A subtree's work is the bit length of its cost in nodes. A ply whose mean work is at least this
/// uses the main table.
const COSTLY_WORK: u8 = 7;
/// The window of the moving averages, in subtrees.
const SMOOTHING: u16 = 16;
/// Averages are indexed by `ply % PLIES`.
const PLIES: usize = 64;

pub struct TablePolicy<'a> {
    /// The shallow table, then the main one.
    tables: [TableView<'a>; 2],
    /// For each ply, an exponential moving average of its children's work, times [`SMOOTHING`].
    mean_work: [u16; PLIES],
}

impl<'a> TablePolicy<'a> {
    pub fn new(table: &'a Table, thread: usize) -> Self {
        Self {
            tables: [table.shallow(thread), table.main()],
            mean_work: [(u16::from(COSTLY_WORK) + 1) * SMOOTHING; PLIES],
        }
    }

    /// Whether the subtrees below a node at `ply` tend to be large.
    #[inline]
    pub fn is_costly(&self, ply: usize) -> bool {
        self.mean_work[ply % PLIES] >= u16::from(COSTLY_WORK) * SMOOTHING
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
        if !is_costly && entry.work > COSTLY_WORK {
            self.tables[1].store(key, entry);
        }
        let mean = &mut self.mean_work[ply % PLIES];
        *mean = *mean - *mean / SMOOTHING + u16::from(entry.work);
    }
}

/// What `table` knows of the move by `mover` that leads to `key`.
#[inline]
pub fn probe(table: &TableView<'_>, key: Option<TableKey>, mover: Player) -> Bounds {
    let Some(key) = key else {
        return Bounds::UNKNOWN;
    };
    let data = table.probe_or(key, pack_bounds(Bounds::UNKNOWN));
    seen_by(mover, Player::First, unpack_bounds(data))
}
