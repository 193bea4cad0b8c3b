//! Training against exhaustive search, and a model's file against every kind of harm.

mod agents;
mod files;
mod odd_games;
mod training;
