//! What each level may spend, and how much it may misjudge.
//!
//! Each level searches at least twice as much as the one below and errs less, so their order does
//! not depend on how strong the searches are.

/// The strongest [`Level`](crate::Level). The weakest is 1.
pub const MAX_LEVEL: u32 = 8;

/// Alpha-beta's nodes at the top level.
pub const TOP_NODES: u64 = 1_000_000;
/// MCTS's simulations at the top level.
pub const TOP_SIMULATIONS: u64 = 50_000;

/// The random lines on which the evaluator's scale is measured.
pub const SAMPLE_LINES: u32 = 16;
/// Keeps a level's random numbers apart from those that the searches draw from the same seed.
pub const STREAM: u64 = u64::MAX;

/// A level below the top.
#[derive(Clone, Copy)]
pub struct LevelBudget {
    /// Alpha-beta's minimum depth, even past its node budget. In a wide game the lowest levels
    /// would otherwise all search one ply.
    pub depth: u32,
    /// Alpha-beta's nodes for each legal move.
    pub nodes: u64,
    /// MCTS's simulations for each legal move.
    pub simulations: u64,
    /// The most noise added to a move's evaluation, in units of `typical_change`.
    pub error: f64,
    /// The chance that it overlooks what its search has proven: 2/3 at level 1, and 1/3 at level 2.
    pub oversight: f64,
}

impl LevelBudget {
    /// `None` for the top level.
    pub fn of(level: u32) -> Option<Self> {
        let (depth, nodes, simulations, error) = match level {
            1 => (1, 1, 2, 4.0),
            2 => (2, 12, 4, 2.0),
            3 => (2, 50, 8, 1.1),
            4 => (3, 200, 18, 0.6),
            5 => (3, 800, 40, 0.3),
            6 => (3, 3_000, 90, 0.15),
            7 => (3, 10_000, 200, 0.05),
            _ => return None,
        };
        Some(Self {
            depth,
            nodes,
            simulations,
            error,
            oversight: f64::from(3_u32.saturating_sub(level)) / 3.0,
        })
    }
}

/// The multiplier of a level's budget, so that it searches about as deep in a wide game as in a
/// narrow one. The cap keeps every level's budget below the top level's.
pub fn width(legal_moves: usize) -> u64 {
    legal_moves.clamp(8, 64) as u64
}
