//! Evaluation of many positions in one call, as a neural network does it best.

use std::error::Error;

use thiserror::Error;

/// Judges unfinished positions in batches, for [`BatchedMcts`](crate::BatchedMcts).
///
/// Any closure with the signature of [`evaluate`](Self::evaluate) is one, as in the example of
/// [`BatchedMcts`](crate::BatchedMcts).
pub trait BatchEvaluator<G> {
    /// A prediction for each of `positions`, in order. There is at least one.
    ///
    /// # Errors
    /// Any error ends the search, which returns it as [`EvaluationError::Failed`].
    fn evaluate(
        &mut self,
        positions: &[G],
    ) -> Result<Vec<Prediction>, Box<dyn Error + Send + Sync>>;
}

impl<G, F> BatchEvaluator<G> for F
where
    F: FnMut(&[G]) -> Result<Vec<Prediction>, Box<dyn Error + Send + Sync>>,
{
    fn evaluate(
        &mut self,
        positions: &[G],
    ) -> Result<Vec<Prediction>, Box<dyn Error + Send + Sync>> {
        self(positions)
    }
}

/// What a [`BatchEvaluator`] says of one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The expected result for the player to move, from -1 to 1.
    pub value: f32,
    /// For each [`move_index`](game_core::Game::move_index), how likely that move is to be best.
    ///
    /// These are weights, not logits: none is negative, and they need not sum to 1. Those of
    /// illegal moves are ignored. Every prediction has the same number.
    pub priors: Vec<f32>,
}

impl Prediction {
    /// A prediction with this value and these priors.
    pub fn new(value: f32, priors: impl Into<Vec<f32>>) -> Self {
        Self {
            value,
            priors: priors.into(),
        }
    }
}

/// Why a search with a [`BatchEvaluator`] cannot go on.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum EvaluationError {
    /// The evaluator returned this error.
    #[error("the evaluator failed: {0}")]
    Failed(Box<dyn Error + Send + Sync>),
    /// There is not one prediction for each position.
    #[error("the evaluator gave {found} predictions for {expected} positions")]
    Count {
        /// The positions in the batch.
        expected: usize,
        /// The predictions.
        found: usize,
    },
    /// A value is NaN, or outside -1 to 1.
    #[error("the evaluator gave the value {0}, which is not a number from -1 to 1")]
    Value(f32),
    /// A prior is NaN, infinite or negative.
    #[error("the evaluator gave the prior {0}, which is not a weight; logits need a softmax first")]
    Prior(f32),
    /// Two predictions have different numbers of priors.
    #[error(
        "the evaluator gave {found} priors for one position, and {expected} for an earlier one"
    )]
    PriorCount {
        /// The number in the first prediction.
        expected: usize,
        /// The number in a later one.
        found: usize,
    },
    /// The priors end before a legal move's index.
    #[error("the evaluator gave {found} priors, but a legal move has the index {index}")]
    TooFewPriors {
        /// The move's [`move_index`](game_core::Game::move_index).
        index: usize,
        /// The number of priors.
        found: usize,
    },
    /// The game has no [`move_index`](game_core::Game::move_index).
    #[error("the game gives no `move_index`, so its moves cannot be found among the priors")]
    NoMoveIndex,
}
