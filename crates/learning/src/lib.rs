#![doc = include_str!("../README.md")]

// Analysis of the game.
mod fingerprint;
mod mirror_games;
mod position;
mod survey;
mod symmetry;
// The network.
#[cfg(target_arch = "x86_64")]
mod avx2;
mod indices;
mod layout;
mod model;
mod network;
mod tuples;
// Its training.
mod learner;
mod rounds;
mod self_play;
mod trainer;
// Its file.
mod error;
mod format;

pub use error::{ModelError, TrainError};
pub use game_core;
pub use model::Model;
pub use trainer::{Progress, Trainer, train};
