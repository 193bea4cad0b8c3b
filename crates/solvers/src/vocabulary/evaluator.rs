//! Static evaluation of positions that a search cannot see to the end.

use game_core::{Game, Guess};

use super::limits::Limits;

/// Judges unfinished positions for [`AlphaBeta`](crate::AlphaBeta) and [`Mcts`](crate::Mcts).
///
/// Unlike [`Game::heuristic`], it may have state: a network, a cache, random
/// numbers. Any `FnMut(&G) -> Guess` is one. Each extra thread works on a clone.
///
/// ```
/// use connect4::Connect4;
/// use solvers::game_core::{Game, Guess};
/// use solvers::{AlphaBeta, Limits, Strategy};
///
/// let centre = |board: &Connect4| {
///     let holds_centre = board.get(3, 0) == Some(board.turn());
///     Guess::new(if holds_centre { 100 } else { -100 })
/// };
/// let mut solver = AlphaBeta::with_evaluator(centre);
/// let report = solver.search(&Connect4::new(), &Limits::new().depth(2));
/// assert_eq!(report.best_move, Some(3));
/// ```
pub trait Evaluator<G: Game> {
    /// How well the player to move stands. Like [`Game::heuristic`], it may rarely be asked about
    /// a drawn position.
    fn evaluate(&mut self, game: &G) -> Guess;

    /// The method that searches call. Override it to play moves on `game` instead of on a clone; it
    /// must take them all back.
    #[inline(always)]
    fn evaluate_in_place(&mut self, game: &mut G) -> Guess {
        self.evaluate(game)
    }

    /// Whether it would judge `game` by nothing but random playouts. [`Auto`](crate::Auto) then
    /// searches with MCTS.
    fn uses_playouts(&self, game: &G) -> bool {
        let _ = game;
        self.is_one_playout()
    }

    /// Whether, where it uses playouts, an evaluation is no more than one. MCTS may then play its own
    /// instead, and learn from their moves.
    fn is_one_playout(&self) -> bool {
        false
    }

    /// Pushes a weight for each of `moves`, in order: how likely it is to be best.
    ///
    /// MCTS then selects by PUCT instead of UCT. The weights need not sum to 1. Pushing none means
    /// no opinion on this position.
    #[inline]
    fn priors(&mut self, game: &G, moves: &[G::Move], weights: &mut Vec<f32>) {
        let _ = (game, moves, weights);
    }

    /// Called before each search, with a different seed on each thread.
    fn reseed(&mut self, seed: u64) {
        let _ = seed;
    }

    /// Called before each search, with the time that it has left and its stop handle.
    ///
    /// A search cannot interrupt an evaluation, so a slow evaluator should watch these. Once they
    /// are reached it may answer anything.
    fn watch_limits(&mut self, limits: &Limits) {
        let _ = limits;
    }
}

impl<G: Game, F: FnMut(&G) -> Guess> Evaluator<G> for F {
    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Guess {
        self(game)
    }
}
