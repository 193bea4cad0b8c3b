//! A game as an explicit graph, which is how play that repeats is solved.
//!
//! `explorer` lists the positions breadth first, a `batch` at a time. `store` keeps them as an
//! `index` of numbers and the `moves` between those, and `retrograde` solves them backwards. Only
//! the explorer knows the game, so the rest is compiled once.

mod batch;
mod explorer;
mod index;
mod moves;
mod parameters;
mod retrograde;
mod store;

pub use self::explorer::{Explorer, exact_id};
pub use self::index::Index;
pub use self::moves::Halt;
pub use self::parameters::{DEFAULT_GRAPH_BYTES, MIN_GRAPH_BYTES};
pub use self::retrograde::{Rank, Solution, solve};
pub use self::store::{Graph, Scope};
