//! The constants of expectimax.

/// The default cap on memory, which solves games of tens of millions of positions.
pub const DEFAULT_BYTES: usize = 2 << 30;
/// The part of a time or node limit that goes to solving the game, before a search by depth.
pub const SOLVING_SHARE: f64 = 0.25;
/// The same without a heuristic, where a search by depth finds little.
pub const SOLVING_SHARE_WITHOUT_HEURISTIC: f64 = 0.9;
/// Payoffs within this count as equal, to allow for rounding.
pub const TIE: f64 = 1e-12;
/// A stored payoff that is off by more than this shows a clash of keys. Solutions are within 1e-9.
pub const KEY_CLASH_TOLERANCE: f64 = 1e-7;
/// The cap on the table of a search by depth, since a larger one is slow to initialise.
pub const MAX_TABLE_BYTES: usize = 32 << 20;

// Listing positions.

/// The positions that are added to the table between checks of the memory, which are slow.
pub const POSITIONS_PER_MEMORY_CHECK: usize = 256;
/// The allocator keeps the buffers that a list has outgrown, which about doubles its memory.
/// Buffers over this size go back to the system.
pub const MAX_KEPT_BYTES: usize = 32 << 20;

// Solving cycles.

/// Nodes between checks of the limits in a sweep. A node costs less than reading the clock.
pub const NODES_PER_POLL: usize = 1 << 12;
/// Cycle detection starts after this many rounds, which are nearly always enough.
pub const QUICK_ROUNDS: usize = 8;
/// The cap on rounds, for each of the two ways of switching. Some games have no stable policy.
pub const MAX_ROUNDS: usize = 1_000;
/// The most improvement sweeps in a round. They cost less than a policy evaluation.
pub const MAX_SWEEPS: usize = 64;
/// Iteration ends once the probability that play is still in the component is below this,
/// which is well within `TIE`.
pub const MASS_LEFT: f64 = 1e-14;
/// How many links a sweep follows in the time of a step of elimination.
pub const LINKS_PER_STEP: usize = 8;
/// Without the memory for elimination, give up past this budget: iteration alone can take years.
pub const MAX_SWEEPS_WITHOUT_ELIMINATION: usize = 256;
