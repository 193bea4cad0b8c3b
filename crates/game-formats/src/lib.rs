#![doc = include_str!("../README.md")]
#![allow(
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "most types hold trait objects, and most errors are messages for people"
)]

mod cell_columns;
mod columns;
mod facts;
mod fault;
mod formats;
mod game;
mod headings;
mod label;
mod numbers;
mod record;
mod row;
mod rows;
mod single;
mod source;

pub use self::fault::Fault;
pub use self::formats::{FORMATS, Format};
pub use self::label::Label;
pub use self::row::Row;
pub use self::rows::Rows;
pub use self::single::read_game;
pub use self::source::Options;
