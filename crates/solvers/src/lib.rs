#![doc = include_str!("../README.md")]

// Three layers, each of which imports only from those below it.
mod machinery;
mod searches;
mod vocabulary;

pub use game_core;
pub use machinery::any_evaluator::AnyEvaluator;
pub use machinery::book::{Book, BookError};
pub use machinery::evaluators::{Heuristic, Playouts};
pub use machinery::memory::MemoryError;
pub use searches::alpha_beta::AlphaBeta;
pub use searches::auto::Auto;
pub use searches::batched::{BatchedMcts, Sample, SelfPlay};
pub use searches::book::{BookBuilder, BookProgress};
pub use searches::exact::{Exact, ExactMargin, best_margin, best_move, minimax};
pub use searches::level::{Level, MAX_LEVEL};
pub use searches::mcts::Mcts;
pub use searches::monte_carlo::{
    MonteCarlo, best_move_monte_carlo, monte_carlo_eval, monte_carlo_score_move,
};
pub use searches::random::{Random, random_move, random_playout};
pub use searches::tablebase::{Tablebase, TablebaseBuilder, TablebaseError, TablebaseProgress};
pub use searches::textbook;
pub use searches::{general, hidden};
pub use vocabulary::{
    BatchEvaluator, EvaluationError, Evaluator, Limits, Line, PLAYOUT_PLY_LIMIT, Prediction,
    ProofError, Report, Request, SEARCH_PLY_LIMIT, Shard, StopHandle, Strategy, Value, Warning,
};

/// Documentation tests are compiled without optimisation, which is what these need.
#[cfg(doctest)]
#[doc = include_str!("../tests/unoptimised.md")]
struct Unoptimised;
