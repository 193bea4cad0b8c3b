#![doc = include_str!("../README.md")]

mod alpha_beta;
mod book;
mod budget;
mod busy;
mod cpu;
mod evaluator;
mod exact;
mod functions;
mod limits;
mod mcts;
mod memory;
mod monte_carlo;
mod playout;
mod random;
mod report;
mod strategy;
mod table;
mod threads;
mod walk;

pub use alpha_beta::AlphaBeta;
pub use book::{Book, BookBuilder, BookError, BookProgress};
pub use evaluator::{Evaluator, Heuristic, Playouts};
pub use exact::Exact;
pub use functions::{
    best_move, best_move_monte_carlo, minimax, monte_carlo_eval, monte_carlo_score_move,
    random_move, random_playout,
};
pub use game_core;
pub use limits::{Limits, PLAYOUT_PLY_LIMIT, SEARCH_PLY_LIMIT, StopHandle};
pub use mcts::Mcts;
pub use memory::MemoryError;
pub use monte_carlo::MonteCarlo;
pub use random::Random;
pub use report::{Report, Value};
pub use strategy::{Request, Strategy};
