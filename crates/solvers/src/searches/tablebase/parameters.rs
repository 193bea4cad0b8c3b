//! The tunable constants of a tablebase's build.

/// The default cap on memory, so that a game that is too large ends in an error before the machine
/// starts to swap.
pub const DEFAULT_MAX_BYTES: usize = 2 << 30;
/// Batches for each thread between merges, so that little time goes on waiting for the last.
pub const BATCHES_PER_THREAD: usize = 16;
