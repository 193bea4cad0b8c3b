//! The settings and the parts of a report that the Monte-Carlo tree searches have in common.

use game_core::{Bounds, Game, Guess, Player};

use super::hints::first_choice;
use crate::vocabulary::{Report, Value};

/// The node limit of a search by playouts, when the caller gives no time or node limit.
pub const DEFAULT_SIMULATIONS: u64 = 100_000;
/// UCT's exploration constant `c`, for results from -1 to 1.
pub const DEFAULT_EXPLORATION: f32 = 1.0;

/// Clamps a caller's exploration constant to 0.001 to 1,000. NaN gives the default.
pub fn exploration_weight(weight: f32) -> f32 {
    if weight.is_nan() {
        DEFAULT_EXPLORATION
    } else {
        weight.clamp(1e-3, 1e3)
    }
}

/// `bounds`, with a node's `mean` result as the guess if it has one.
pub fn value_of_node(mover: Player, bounds: Bounds, mean: Option<f32>) -> Value {
    let value = Value::new(mover, bounds);
    mean.map_or(value, |mean| {
        value.with_guess(Guess::from_expected(mean.into()))
    })
}

/// A report that plays the first move of `line`. A tree's depth is the length of that line.
pub fn report_of_line<M: Clone, V>(line: Vec<M>, value: V, known: Bounds) -> Report<M, V> {
    let mut report = Report::without_work(None, value, known);
    report.best_move = line.first().cloned();
    report.depth = line.len() as u32;
    report.line = line;
    report
}

/// The report of a search that had no time or no memory to begin.
pub fn unsearched_report<G: Game>(game: &G) -> Report<G::Move> {
    Report::new(first_choice(game), Value::new(game.turn(), Bounds::UNKNOWN))
}
