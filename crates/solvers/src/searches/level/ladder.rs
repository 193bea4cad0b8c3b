//! What each level may spend, and how much it may misjudge.
//!
//! Each level searches several times as much as the one below and errs less, so their order does
//! not depend on how strong the searches are.

/// The strongest [`Level`](crate::Level). The weakest is 1.
pub const MAX_LEVEL: u32 = 8;

/// Alpha-beta's nodes at the top level.
pub const TOP_NODES: u64 = 1_000_000;
/// MCTS's simulations at the top level.
pub const TOP_SIMULATIONS: u64 = 100_000;

/// A level below the top.
#[derive(Clone, Copy)]
pub struct Rung {
    /// Alpha-beta's nodes for each legal move.
    pub nodes: u64,
    /// MCTS's simulations for each legal move.
    pub simulations: u64,
    /// The most by which it misjudges a move, in typical changes of the heuristic.
    pub error: f64,
}

impl Rung {
    /// `None` for the top level.
    pub fn of(level: u32) -> Option<Self> {
        let (nodes, simulations, error) = match level {
            1 => (1, 1, 3.0),
            2 => (6, 3, 2.0),
            3 => (24, 8, 1.2),
            4 => (100, 20, 0.7),
            5 => (400, 50, 0.4),
            6 => (1_600, 125, 0.2),
            7 => (6_400, 320, 0.1),
            _ => return None,
        };
        Some(Self {
            nodes,
            simulations,
            error,
        })
    }
}

/// What a rung's budget is multiplied by, so that a level sees about as much in a wide game as in
/// a narrow one. The cap keeps every rung's budget well below the top level's.
pub fn width(legal_moves: usize) -> u64 {
    legal_moves.clamp(8, 64) as u64
}
