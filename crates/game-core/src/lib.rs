#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod board;
mod candidate;
mod cells;
mod diagram;
mod drawing;
mod error;
mod game;
pub mod general;
mod grid;
mod guess;
mod key;
mod layout;
mod notation;
mod perft;
mod player;
mod score;
mod scored;
mod stable_id;
mod tally;

pub use board::{BoardStyle, DiagramCell};
pub use candidate::Candidate;
pub use cells::Cells;
pub use diagram::{Diagram, Mark, Span};
pub use error::{ParseError, ParseErrorKind, PlayError, PositionError};
pub use game::Game;
pub use grid::Grid;
pub use guess::Guess;
pub use key::Key;
pub use layout::{Layout, Spot};
pub use notation::{Dialect, Notation, play_moves, write_moves};
pub use perft::perft;
pub use player::{Outcome, Player};
pub use score::{Bounds, Score};
pub use scored::{MarginBounds, Scored};
pub use stable_id::StableId;
pub use tally::Tally;
