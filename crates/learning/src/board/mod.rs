//! What a learner sees of a game, and what random games say of it.

pub mod fingerprint;
pub mod mirror_games;
pub mod position;
pub mod scanner;
pub mod survey;
pub mod symmetry;
