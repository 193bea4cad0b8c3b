#![doc = include_str!("../README.md")]

// What is written once, for every kind of game.
mod clock;
mod contestant;
mod matches;
mod referee;
mod report;
mod rounds;
mod statistics;
mod tally;
// What differs between the kinds.
pub mod general;
mod kind;
mod openings;
mod two_player;

pub use contestant::ContestantOf;
pub use game_core;
pub use kind::Kind;
pub use matches::MatchOf;
pub use referee::Ending;
pub use report::ReportOf;
pub use statistics::{Elo, Sprt, SprtVerdict, Standing};
pub use two_player::{Contestant, GameRecord, Match, MatchReport};
