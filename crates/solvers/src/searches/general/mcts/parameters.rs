//! The constants of MCTS for general games.

/// Multiplies the exploration constant at the root, where only the final choice counts (simple
/// regret) and not the visits spent on bad moves (Tolpin and Shimony, 2012).
pub const ROOT_EXPLORATION: f32 = 4.0;
/// From this depth on, a simulation stops at a transposition that has more visits than the edge
/// into it, and backs up that node's value. Otherwise, in a small graph, each simulation would walk
/// a whole game.
pub const LONG_PATH: usize = 16;
/// A leaf is expanded at this visit, a power of two. Sooner is slower, and later less accurate.
pub const EXPANDING_VISIT: u32 = 4;
/// A selected edge gets a batch of `1 + visits / VISITS_PER_EXTRA` simulations. They all start
/// below it, so most simulations skip the top of the tree.
pub const VISITS_PER_EXTRA: u32 = 4;
/// A chance node with more outcomes than this gets this many samples, if the game can draw them.
/// Every visit scans a node's edges.
pub const MAX_OUTCOMES: usize = 1_024;
/// First-play urgency: large enough to put an unvisited move first, even at the least exploration.
pub const UNVISITED: f32 = 1e18;
/// The relative tolerance within which payoffs count as equal, to allow for rounding.
pub const TIE: f32 = 5e-7;

// The hash table.

/// Its initial size, which is small so that a short search touches little memory.
pub const MIN_SLOTS: usize = 1 << 12;
/// The cap on linear probing. A key that finds no free slot is dropped, and loses its
/// transpositions.
pub const MAX_PROBES: usize = 16;
/// It gets at most `bytes / HASH_TABLE_DIVISOR`, since a slot is far smaller than a node.
pub const HASH_TABLE_DIVISOR: usize = 8;
