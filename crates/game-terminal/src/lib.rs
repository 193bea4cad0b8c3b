#![doc = include_str!("../README.md")]

mod cli;
pub mod kit;
mod play;

pub use cli::Cli;
pub use game_host::{Entry, Menu, Playable, general};
pub use kit::program::Program;
pub use play::Play;
