#![doc = include_str!("../README.md")]

mod checker;
mod failure;
mod hints;
mod identity;
mod rules;
mod shrink;
mod text;
mod truth;

pub use checker::{Checker, check};
pub use failure::{Failure, Law};
pub use game_core;
