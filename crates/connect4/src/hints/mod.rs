//! All that solvers know about Connect Four. `docs/connect4.md` says why each hint is sound.

mod bit_sliced;
mod bounds;
mod candidates;
#[cfg(test)]
mod fit;
mod heuristic;
mod mate;
mod order;
mod playouts;

pub use bounds::bounds;
pub use candidates::candidates;
pub use heuristic::heuristic;
pub use mate::settle;
pub use playouts::playouts;
