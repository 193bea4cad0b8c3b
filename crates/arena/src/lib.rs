#![doc = include_str!("../README.md")]

mod clock;
mod contestant;
pub mod general;
mod matches;
mod openings;
mod record;
mod referee;
mod report;
mod rounds;
mod schedule;
mod statistics;
mod tally;

pub use contestant::Contestant;
pub use game_core;
pub use matches::Match;
pub use record::{Ending, GameRecord};
pub use report::MatchReport;
pub use statistics::{Elo, Sprt, SprtVerdict, Standing};
