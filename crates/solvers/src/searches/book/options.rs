//! What a builder has been told.

use std::path::PathBuf;

use crate::vocabulary::Limits;

#[derive(Clone, Debug)]
pub struct Options {
    pub plies: u16,
    pub threads: usize,
    pub table_bytes: usize,
    pub extend_above: Option<u64>,
    pub max_bytes: usize,
    pub limits: Limits,
    pub force: bool,
    /// The files to merge.
    pub shards: Option<Vec<PathBuf>>,
}
