//! The reductions and pruning margins of a selective search.
//!
//! The constants were chosen in the arena, on chess, Breakthrough, Othello, Connect Four and Kalah
//! together.

use super::eval::Eval;
use crate::machinery::math::fast_ln;

/// The greatest depth for reverse futility pruning.
const FUTILITY_DEPTH: u32 = 6;
/// The greatest depth for razoring.
const RAZORING_DEPTH: u32 = 3;
/// Iterations from this depth on start with an aspiration window.
const ASPIRATION_DEPTH: u32 = 4;

/// The late move reduction in plies, for a node's `depth` and the moves `tried` before this one.
///
/// That is `ln(depth) * ln(tried) / 2`, rounded to a multiple of `step`, and at most `depth - 1`.
#[inline]
pub fn late_move_reduction(depth: u32, tried: usize, step: u32) -> u32 {
    let plies = fast_ln(depth as f32) * fast_ln(tried as f32) / 2.0;
    step * ((plies / step as f32 + 0.5) as u32).min((depth - 1) / step)
}

/// The plies by which the search after a null move is shallower, the null move included.
#[inline]
pub fn null_move_reduction(depth: u32) -> u32 {
    4 + depth / 4
}

/// The mean absolute change of the static evaluation over two plies. Margins are multiples of it,
/// so that they suit any game and any evaluator's scale.
#[derive(Clone)]
pub struct Volatility {
    mean: f32,
    samples: u32,
}

impl Volatility {
    /// The window of the moving average, in samples.
    const MEMORY: u32 = 256;
    /// With fewer samples, there is no reverse futility pruning or razoring.
    const MIN_SAMPLES: u32 = 16;

    pub const fn new() -> Self {
        Self {
            mean: 0.0,
            samples: 0,
        }
    }

    #[inline]
    pub fn record(&mut self, earlier: Eval, later: Eval) {
        self.samples = (self.samples + 1).min(Self::MEMORY);
        let change = (later.0 - earlier.0).abs() as f32;
        self.mean += (change - self.mean) / self.samples as f32;
    }

    /// The reverse futility test: `eval - beta > mean * depth / 2`.
    #[inline]
    pub fn is_far_above(&self, eval: Eval, beta: Eval, depth: u32) -> bool {
        depth <= FUTILITY_DEPTH && self.exceeds(eval.0 - beta.0, depth as f32 / 2.0)
    }

    /// The razoring test: `alpha - eval > mean * depth`.
    #[inline]
    pub fn is_far_below(&self, eval: Eval, alpha: Eval, depth: u32) -> bool {
        depth <= RAZORING_DEPTH && self.exceeds(alpha.0 - eval.0, depth as f32)
    }

    /// The aspiration window for `depth`, after an iteration that gave `eval`:
    /// `eval ± (1 + mean / 4)`.
    pub fn window(&self, eval: Eval, depth: u32) -> Option<(Eval, Eval)> {
        let margin = 1 + (self.mean / 4.0) as i32;
        let window = (Eval(eval.0 - margin), Eval(eval.0 + margin));
        let is_among_guesses = !window.0.is_decisive() && !window.1.is_decisive();
        (depth >= ASPIRATION_DEPTH && is_among_guesses).then_some(window)
    }

    #[inline]
    fn exceeds(&self, gap: i32, factor: f32) -> bool {
        self.samples >= Self::MIN_SAMPLES && gap as f32 > factor * self.mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reductions_grow_with_depth_and_lateness_and_spare_the_move_itself() {
        for step in [1, 2] {
            let reduction = |depth, tried| late_move_reduction(depth, tried, step);
            for depth in 1..100 {
                for tried in 1..300 {
                    let plies = reduction(depth, tried);
                    assert!(plies < depth && plies.is_multiple_of(step));
                    assert!(plies <= reduction(depth + 1, tried).min(reduction(depth, tried + 1)));
                }
            }
        }
        assert_eq!(
            [1, 4, 30].map(|it| late_move_reduction(8, it, 2)),
            [0, 2, 4]
        );
    }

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
