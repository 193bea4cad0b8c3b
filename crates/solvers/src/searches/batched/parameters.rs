//! The constants of the batched search.

/// Simulations for a move without a time or node limit, as in `AlphaZero`'s self-play.
pub const DEFAULT_SIMULATIONS: u64 = 800;
/// Positions in a call of the evaluator. It is small, since virtual loss weakens a search.
pub const DEFAULT_BATCH: usize = 8;
/// The cap on the batch size, for which self-play allocates at once.
pub const MAX_BATCH: usize = 1 << 16;
/// PUCT's `c`, for results from -1 to 1.
pub const DEFAULT_PUCT: f32 = 1.5;
/// Caps the simulations in one `gather` that need no evaluator, so that the clock gets checked.
pub const MAX_FREE_SIMULATIONS: usize = 256;
/// Visits have 32 bits.
pub const MAX_SIMULATIONS: u64 = u32::MAX as u64 - 1;
/// Added to every prior, so that each move stays in reach whatever the evaluator gave.
pub const MIN_PRIOR: f32 = 1e-8;
/// A value may overshoot by this much, as rounding makes it.
pub const VALUE_TOLERANCE: f32 = 1e-3;

// Gumbel search.

/// The 50 in `σ(q)`, which is the paper's `c_visit`.
pub const VISITS_OFFSET: f32 = 50.0;
/// The budget of the first sequential halving, if only time limits the search. It is small so that
/// a short search finishes one.
pub const FIRST_HALVING_BUDGET: u64 = 64;
/// The cap on that budget under a node limit, which may be far more than the time allows.
pub const MAX_HALVING_BUDGET: u64 = 1 << 16;
