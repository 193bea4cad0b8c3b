#![doc = include_str!("../README.md")]
#![allow(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "most types hold trait objects, and most errors are messages for people"
)]

mod board;
mod columns;
mod fields;
mod headings;
mod json;
mod label;
mod numbers;
mod pgn;
mod row;
mod rows;
mod table;
mod vocabulary;

pub use self::columns::Columns;
pub use self::label::Label;
pub use self::row::{Fault, Row};
pub use self::rows::{Options, Rows, read_game};
