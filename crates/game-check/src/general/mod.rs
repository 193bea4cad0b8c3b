//! The laws of a [`GeneralGame`](game_core::general::GeneralGame): chance, and any number of
//! players.
//!
//! ```
//! game_check::general::check(&sample_games::Pig::default());
//! ```

mod checker;
mod keys;
mod line;
mod rules;

pub use self::checker::{Checker, check};
