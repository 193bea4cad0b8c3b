//! The graph's tunable constants. None of them changes a result.

// Memory.

/// The memory for a search's graph, unless the caller has named a size for the table. It holds
/// some tens of millions of positions.
pub const DEFAULT_GRAPH_BYTES: usize = 1 << 30;
/// The least memory for a graph, so that small games are solved even with a tiny table.
pub const MIN_GRAPH_BYTES: usize = 16 << 20;

// Exploring.

/// A batch has about this many moves, so that it stays in the CPU's cache.
pub const BATCH_MOVES: usize = 8_192;
/// Positions in a batch until the branching factor has been measured. Few, in case it is huge.
pub const FIRST_BATCH: usize = 16;

// The index.

/// The initial size of the hash table: one page.
pub const MIN_SLOTS: usize = 1 << 10;
/// How many ids ahead to prefetch, so that a cache miss is over before its turn comes.
pub const PREFETCH_DISTANCE: usize = 12;
/// Ids between checks of the limits while the index grows, so that the clock costs little.
pub const IDS_PER_POLL: usize = 1 << 12;

// Retrograde analysis.

/// The positions that a thread sweeps at a time. It is a multiple of 32, so that no two threads
/// write to the same word of a bitset.
pub const BLOCK: usize = 4_096;
/// A sweep is poor if it decides fewer than `open positions / POOR_YIELD`, since it scans them all.
pub const POOR_YIELD: usize = 32;
/// Edges are reversed after this many poor sweeps, which is about what reversing costs.
pub const POOR_SWEEPS: usize = 12;
