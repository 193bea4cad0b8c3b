//! A user's evaluator, whose answers are checked before a tree sees them.

use super::parameters::VALUE_TOLERANCE;
use crate::vocabulary::{BatchEvaluator, EvaluationError, Prediction};

pub struct Network<E> {
    evaluator: E,
    /// The number of priors in the first prediction.
    pub policy_len: Option<usize>,
}

impl<E> Network<E> {
    pub const fn new(evaluator: E) -> Self {
        Self {
            evaluator,
            policy_len: None,
        }
    }

    pub fn predict<G>(&mut self, positions: &[G]) -> Result<Vec<Prediction>, EvaluationError>
    where
        E: BatchEvaluator<G>,
    {
        if positions.is_empty() {
            return Ok(Vec::new());
        }
        let predictions = self.evaluator.evaluate(positions);
        let predictions = predictions.map_err(EvaluationError::Failed)?;
        check(&predictions, positions.len(), &mut self.policy_len)?;
        Ok(predictions)
    }
}

fn check(
    predictions: &[Prediction],
    expected: usize,
    policy_len: &mut Option<usize>,
) -> Result<(), EvaluationError> {
    let found = predictions.len();
    if found != expected {
        return Err(EvaluationError::Count { expected, found });
    }
    for Prediction { value, priors } in predictions {
        if value.is_nan() || value.abs() > 1.0 + VALUE_TOLERANCE {
            return Err(EvaluationError::Value(*value));
        }
        let found = priors.len();
        let expected = *policy_len.get_or_insert(found);
        if found != expected {
            return Err(EvaluationError::PriorCount { expected, found });
        }
        // There may be thousands, and counting them takes no branch.
        let is_unfit = |prior: &&f32| !(0.0..f32::INFINITY).contains(*prior);
        if priors.iter().filter(is_unfit).count() > 0 {
            let prior = priors.iter().find(is_unfit);
            return Err(EvaluationError::Prior(*prior.expect("one was counted")));
        }
    }
    Ok(())
}
