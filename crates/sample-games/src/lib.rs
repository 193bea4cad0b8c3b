#![doc = include_str!("../README.md")]

mod bits;
mod breakthrough;
mod dots_and_boxes;
mod hex;
mod kalah;
mod nim;
mod othello;
mod tapatan;
mod text;

pub use breakthrough::Breakthrough;
pub use dots_and_boxes::DotsAndBoxes;
pub use game_core;
pub use hex::{Hex, HexUndo};
pub use kalah::Kalah;
pub use nim::{Nim, Take};
pub use othello::{Othello, OthelloBoard, OthelloMove};
pub use tapatan::Tapatan;
