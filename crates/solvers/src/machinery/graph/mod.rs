//! A game as an explicit graph, which is how play that repeats is solved.
//!
//! `explorer` lists the positions breadth first, `index` numbers them, and `retrograde` solves them
//! backwards. Only the explorer knows the game.

mod explorer;
mod index;
mod moves;
mod retrograde;

pub use self::explorer::{Batch, Explorer, Scope, exact_id};
pub use self::index::Index;
pub use self::moves::Halt;
pub use self::retrograde::{Rank, Solution, solve};
