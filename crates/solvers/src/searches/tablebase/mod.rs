//! Tablebases: every reachable position, solved backwards. The algorithm is in `machinery::graph`.

mod build;
mod builder;
mod error;
mod parameters;
mod play;

pub use self::builder::TablebaseBuilder;
pub use self::error::{TablebaseError, TablebaseProgress};
pub use self::play::Tablebase;
