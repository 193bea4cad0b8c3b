//! Everything that solvers know about Connect Four. `docs/connect4.md` says why each hint is sound.

mod candidates;
#[cfg(test)]
mod fit;
mod heuristic;
mod order;
mod playouts;
mod verdict;

pub use candidates::candidates;
pub use heuristic::heuristic;
pub use playouts::playouts;
pub use verdict::bounds;
