//! The margins of a game with a quiescence search.
//!
//! There, whether a move beats alpha turns on rare tactics at any shortfall, so error rates show no
//! margin. But evaluations of either parity compare, and how far they swing gives one.

use super::eval::Eval;
use super::parameters::{
    ASPIRATION_DEPTH, ASPIRATION_MARGIN, MIN_VOLATILITY_SAMPLES, VOLATILITY_WINDOW,
};

/// The mean absolute change of the static evaluation over two plies.
#[derive(Clone)]
pub struct Volatility {
    mean: f32,
    samples: u32,
}

impl Volatility {
    pub const UNKNOWN: Self = Self {
        mean: 0.0,
        samples: 0,
    };

    #[inline]
    pub fn record(&mut self, earlier: Eval, later: Eval) {
        self.samples = (self.samples + 1).min(VOLATILITY_WINDOW);
        let change = (later.0 - earlier.0).abs() as f32;
        self.mean += (change - self.mean) / self.samples as f32;
    }

    /// The aspiration window for `depth`, after an iteration that gave `eval`.
    pub fn window(&self, eval: Eval, depth: u32) -> Option<(Eval, Eval)> {
        let margin = 1 + (ASPIRATION_MARGIN * self.mean) as i32;
        let window = (Eval(eval.0 - margin), Eval(eval.0 + margin));
        let is_among_guesses = !window.0.is_decisive() && !window.1.is_decisive();
        let is_known = self.samples >= MIN_VOLATILITY_SAMPLES;
        (depth >= ASPIRATION_DEPTH && is_known && is_among_guesses).then_some(window)
    }

    /// Whether `alpha - eval > margin * plies * volatility`.
    #[inline]
    pub fn falls_short(&self, eval: Eval, alpha: Eval, margin: f32, plies: u32) -> bool {
        let shortfall = (alpha.0 - eval.0) as f32;
        self.samples >= MIN_VOLATILITY_SAMPLES && shortfall > margin * plies as f32 * self.mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_follow_the_scale_of_the_evaluations() {
        for scale in [1, 100] {
            let mut volatility = Volatility::UNKNOWN;
            assert!(!volatility.falls_short(Eval(-9_000), Eval::DRAW, 0.5, 2));
            (0..20).for_each(|_| volatility.record(Eval::DRAW, Eval(-10 * scale)));
            assert!(volatility.falls_short(Eval(-11 * scale), Eval::DRAW, 0.5, 2));
            assert!(!volatility.falls_short(Eval(-9 * scale), Eval::DRAW, 0.5, 2));
        }
    }
}
