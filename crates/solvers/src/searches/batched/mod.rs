//! The search of `AlphaZero` (Silver et al., 2018), for an evaluator that takes batches.
//!
//! `search` is the algorithm, on the nodes of `tree`. `puct` and `gumbel` are its two ways to
//! select. `strategy` runs one search, and `self_play` many at once. `parameters` has the
//! constants.

mod gumbel;
mod network;
mod parameters;
mod puct;
mod sampling;
mod search;
mod self_play;
mod strategy;
mod summary;
mod tree;

pub use self::self_play::{Sample, SelfPlay};
pub use self::strategy::BatchedMcts;
