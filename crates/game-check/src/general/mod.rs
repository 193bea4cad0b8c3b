//! The laws of a [`GeneralGame`](game_core::general::GeneralGame): chance, and any number of
//! players.
//!
//! ```
//! game_check::general::check(&sample_games::Pig::default());
//! ```

mod checker;
pub(crate) mod rules;

pub use self::checker::{Checker, check};
