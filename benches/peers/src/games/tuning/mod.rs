//! Games on which the solvers may be tuned. Each has a key, a short heuristic and no other hint.
//!
//! Their representations and the scales of their heuristics differ on purpose, as users' do.

pub mod amazons;
pub mod ataxx;
pub mod halma;
pub mod lines_of_action;
pub mod morris;
pub mod pentago;
pub mod quoridor;
#[cfg(test)]
mod tests;
pub mod yavalath;
