//! The pruning margins of a selective search, measured on the game and the evaluator at hand.

use super::eval::Eval;
use super::parameters::{
    ASPIRATION_DEPTH, ASPIRATION_MARGIN, FUTILITY_DEPTH, FUTILITY_MARGIN, MIN_VOLATILITY_SAMPLES,
    RAZORING_DEPTH, RAZORING_MARGIN, VOLATILITY_WINDOW,
};

/// The mean absolute change of the static evaluation over two plies.
#[derive(Clone)]
pub struct Volatility {
    mean: f32,
    samples: u32,
}

impl Volatility {
    pub const fn new() -> Self {
        Self {
            mean: 0.0,
            samples: 0,
        }
    }

    #[inline]
    pub fn record(&mut self, earlier: Eval, later: Eval) {
        self.samples = (self.samples + 1).min(VOLATILITY_WINDOW);
        let change = (later.0 - earlier.0).abs() as f32;
        self.mean += (change - self.mean) / self.samples as f32;
    }

    /// The reverse futility test.
    #[inline]
    pub fn is_far_above(&self, eval: Eval, beta: Eval, depth: u32) -> bool {
        depth <= FUTILITY_DEPTH && self.exceeds(eval.0 - beta.0, FUTILITY_MARGIN * depth as f32)
    }

    /// The razoring test.
    #[inline]
    pub fn is_far_below(&self, eval: Eval, alpha: Eval, depth: u32) -> bool {
        depth <= RAZORING_DEPTH && self.exceeds(alpha.0 - eval.0, RAZORING_MARGIN * depth as f32)
    }

    /// The aspiration window for `depth`, after an iteration that gave `eval`.
    pub fn window(&self, eval: Eval, depth: u32) -> Option<(Eval, Eval)> {
        let margin = 1 + (ASPIRATION_MARGIN * self.mean) as i32;
        let window = (Eval(eval.0 - margin), Eval(eval.0 + margin));
        let is_among_guesses = !window.0.is_decisive() && !window.1.is_decisive();
        (depth >= ASPIRATION_DEPTH && is_among_guesses).then_some(window)
    }

    #[inline]
    fn exceeds(&self, gap: i32, factor: f32) -> bool {
        self.samples >= MIN_VOLATILITY_SAMPLES && gap as f32 > factor * self.mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_follow_the_scale_of_the_evaluations() {
        for scale in [1, 100] {
            let mut volatility = Volatility::new();
            assert!(!volatility.is_far_above(Eval(9_000), Eval::DRAW, 2));
            (0..20).for_each(|_| volatility.record(Eval::DRAW, Eval(-10 * scale)));
            assert!(volatility.is_far_above(Eval(11 * scale), Eval::DRAW, 2));
            assert!(!volatility.is_far_above(Eval(9 * scale), Eval::DRAW, 2));
        }
    }
}
