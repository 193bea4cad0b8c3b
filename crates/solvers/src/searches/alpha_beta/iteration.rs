//! What is the same for every thread in one iteration.

use game_core::{Key, Score};

use crate::machinery::abdada::InProgress;
use crate::machinery::table::Table;
use crate::vocabulary::Value;

pub struct Iteration<'a> {
    pub depth: u32,
    /// Whether lines may be pruned, reduced and extended.
    pub is_selective: bool,
    /// The positions before the root, if a repetition is to score as a draw.
    pub played: Option<&'a [Key]>,
    pub table: &'a Table,
    /// Whether proofs may rest on the table's keys.
    pub trusts_keys: bool,
    pub in_progress: InProgress,
    /// The least depth at which nodes are marked as in progress, for other threads to defer.
    pub split_depth: u32,
}

impl Iteration<'_> {
    /// Whether no deeper iteration can improve on `value`.
    pub fn is_final(&self, value: Value) -> bool {
        let slowest = value.bounds.lower().max(-value.bounds.upper());
        value.score().is_some() || !self.is_selective && slowest >= Score::win_in(self.depth)
    }
}
