#![doc = include_str!("../README.md")]

mod cells;
mod checker;
mod failure;
pub mod general;
mod hints;
mod history;
mod identity;
mod margins;
mod move_hints;
mod null_move;
mod random_moves;
mod rules;
mod sampler;
mod search;
mod shrink;
mod text;
mod transpositions;

pub use checker::{Checker, check};
pub use failure::{Failure, Law};
pub use game_core;
