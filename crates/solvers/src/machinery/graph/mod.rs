//! A game as an explicit graph, which is how play that repeats is solved.
//!
//! `explorer` lists the positions breadth first, `index` numbers them, and `retrograde` solves them
//! backwards. Only the explorer knows the game.

mod explorer;
mod index;
mod moves;
mod retrograde;

pub use self::explorer::{Batch, Explorer, Scope, exact_id};
pub use self::index::Index;
pub use self::moves::Halt;
pub use self::retrograde::{Rank, Solution, solve};

/// The memory for a search's graph, unless the caller has named a size for the table.
pub const DEFAULT_GRAPH_BYTES: usize = 1 << 30;
/// The least memory for a graph, so that small games are solved even with a tiny table.
pub const MIN_GRAPH_BYTES: usize = 16 << 20;
