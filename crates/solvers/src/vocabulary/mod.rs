//! The bottom layer: a search's inputs and results. It knows nothing of how one works.

mod batch_evaluator;
mod clock;
mod evaluator;
mod general_evaluator;
mod general_strategy;
mod limits;
mod payoffs;
mod proof_error;
mod report;
mod strategy;
mod value;
mod warning;

#[doc(inline)]
pub use game_support::shard::Shard;
#[doc(inline)]
pub use game_support::stop::StopHandle;

pub use self::batch_evaluator::{BatchEvaluator, EvaluationError, Prediction};
pub use self::evaluator::Evaluator;
pub use self::general_evaluator::{GeneralEvaluator, GeneralHeuristic};
pub use self::general_strategy::{GeneralStrategy, SearchError, Searched};
pub use self::limits::{Limits, PLAYOUT_PLY_LIMIT, SEARCH_PLY_LIMIT};
pub use self::payoffs::{Payoffs, Points};
pub use self::proof_error::ProofError;
pub use self::report::{Line, Report};
pub use self::strategy::{Request, Strategy};
pub use self::value::Value;
pub use self::warning::Warning;
