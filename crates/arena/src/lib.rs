#![doc = include_str!("../README.md")]

// What is written once, for every kind of game.
mod contestant;
mod matches;
mod openings;
mod referee;
mod report;
mod rounds;
mod schedule;
mod statistics;
mod summary;
mod tally;
// The typed names of each kind.
pub mod general;
pub mod hidden;
mod kind;
mod two_player;

pub use contestant::ContestantOf;
pub use game_core;
pub use game_play::Ending;
pub use kind::MatchKind;
pub use matches::MatchOf;
pub use report::ReportOf;
pub use statistics::{Elo, Sprt, SprtVerdict, Standing};
pub use summary::{GameSummary, GameType};
pub use two_player::{Contestant, GameRecord, Match, MatchReport, QUICK_PROOF_NODES};
