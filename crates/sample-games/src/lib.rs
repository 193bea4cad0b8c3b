#![doc = include_str!("../README.md")]

mod kalah;
mod nim;
mod othello;
mod text;

pub use game_core;
pub use kalah::Kalah;
pub use nim::{Nim, Take};
pub use othello::{Othello, OthelloBoard, OthelloMove};
