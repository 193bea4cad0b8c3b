#![doc = include_str!("../README.md")]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod board;
mod cell_list;
mod hints;
mod history;
mod lines;
mod move_list;
mod position;
mod shape;
mod stable_id;
mod text;

pub use board::{Board, Connect4};
pub use game_core;
pub use shape::{Shape, Size};
