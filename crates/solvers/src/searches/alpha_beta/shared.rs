//! What is the same for every thread of a search.

use game_core::Key;

use crate::machinery::abdada::InProgress;
use crate::machinery::table::Table;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub in_progress: &'a InProgress,
    /// The least depth at which nodes are marked as in progress, for other threads to defer.
    pub split_depth: u32,
    /// Whether proofs may rest on the table's keys.
    pub trusts_keys: bool,
    /// The depth of the iteration.
    pub depth: u32,
    /// Whether lines may be pruned, reduced and extended.
    pub is_selective: bool,
    /// The positions before the root, if a repetition is to score as a draw.
    pub played: Option<&'a [Key]>,
}

/// The depth from which nodes are shared in an iteration to `depth`. The nodes that lie nearer the
/// horizon are too many and too small to repay the traffic between cores.
pub fn split_depth(depth: u32, threads: usize) -> u32 {
    if threads > 1 {
        (depth / 2).clamp(2, 6)
    } else {
        u32::MAX
    }
}
