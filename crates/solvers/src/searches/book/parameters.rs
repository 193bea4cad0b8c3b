//! The tunable constants of a book's build.

// Listing.

/// More positions than this could not be solved in any reasonable time.
pub const MAX_POSITIONS: usize = 20_000_000;
/// What a position's result takes in the maps and lists of a build, for the check of free memory.
pub const RESULT_BYTES: usize = 512;

// Solving.

/// A thread takes up to this many neighbouring positions at a time, since their proofs overlap.
pub const MAX_CHUNK: usize = 64;
/// Chunks are kept short enough for each thread to get this many, so that all finish together.
pub const CHUNKS_PER_THREAD: usize = 8;
/// A shard's runs of neighbouring positions. More would even out the work, but shards have no table
/// in common, so short runs repeat more of each other's proofs.
pub const CHUNKS_PER_SHARD: usize = 4;

// Auditing a journal, which may take `max(MIN_AUDIT_NODES, journal's nodes / AUDIT_DIVISOR)` nodes.

/// Keeps an audit much cheaper than building again.
pub const AUDIT_DIVISOR: u64 = 16;
/// Enough to check all of a small game's journal.
pub const MIN_AUDIT_NODES: u64 = 4_000_000;
