#![doc = include_str!("../README.md")]

mod contestant;
mod openings;
mod record;
mod referee;
mod report;
mod statistics;

pub use contestant::Contestant;
pub use game_core;
pub use record::{Ending, GameRecord};
pub use referee::Match;
pub use report::MatchReport;
pub use statistics::{Elo, Sprt, SprtVerdict, Standing};
