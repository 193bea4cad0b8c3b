//! The constants of flat Monte-Carlo.

use std::time::Duration;

/// The playouts for all moves together, by default. `docs/performance.md` has the curve behind it.
pub const DEFAULT_PLAYOUTS: u64 = 200_000;
/// How far past a time limit the check for a loss in one may run: such a loss costs more than a
/// late move.
pub const GRACE: Duration = Duration::from_millis(1);
/// Batches double from 1 this many times, so that even a short search reaches every move.
pub const DOUBLINGS: u64 = 14;
/// Under a time limit, batches are halved after one takes longer than this, since a game's own
/// `playouts` cannot be interrupted.
pub const MAX_BATCH_TIME: Duration = Duration::from_millis(1);
