//! Every built-in way to judge a leaf in one type, so that each search is compiled once for a game.

use game_core::{Game, Guess};
use solvers::{Evaluator, Limits, Playouts};

pub enum LeafEvaluator<G: Game> {
    /// The game's heuristic, or else these playouts.
    HeuristicOr(Playouts<G>),
    Playouts(Playouts<G>),
    Boxed(Box<dyn DynEvaluator<G>>),
}

pub trait DynEvaluator<G: Game>: Evaluator<G> + Send {
    fn duplicate(&self) -> LeafEvaluator<G>;
}

impl<G: Game, E: Evaluator<G> + Clone + Send + 'static> DynEvaluator<G> for E {
    fn duplicate(&self) -> LeafEvaluator<G> {
        LeafEvaluator::boxed(self.clone())
    }
}

impl<G: Game> LeafEvaluator<G> {
    pub fn boxed(evaluator: impl DynEvaluator<G> + 'static) -> Self {
        Self::Boxed(Box::new(evaluator))
    }
}

impl<G: Game> Clone for LeafEvaluator<G> {
    fn clone(&self) -> Self {
        match self {
            Self::HeuristicOr(evaluator) => Self::HeuristicOr(evaluator.clone()),
            Self::Playouts(evaluator) => Self::Playouts(evaluator.clone()),
            Self::Boxed(evaluator) => (**evaluator).duplicate(),
        }
    }
}

impl<G: Game> Evaluator<G> for LeafEvaluator<G> {
    fn evaluate(&mut self, game: &G) -> Guess {
        self.evaluate_in_place(&mut game.clone())
    }

    // The game's heuristic gets the search's CPU features only if it is inlined into the search.
    #[inline(always)]
    fn evaluate_in_place(&mut self, game: &mut G) -> Guess {
        match self {
            Self::HeuristicOr(playouts) => match game.heuristic() {
                Some(guess) => guess,
                // Playouts may not start from a drawn position, which a heuristic may decline.
                None if game.outcome().is_some() => Guess::EVEN,
                None => playouts.evaluate_in_place(game),
            },
            Self::Playouts(evaluator) => evaluator.evaluate_in_place(game),
            Self::Boxed(evaluator) => evaluator.evaluate_in_place(game),
        }
    }

    fn uses_playouts(&self, game: &G) -> bool {
        match self {
            Self::HeuristicOr(_) => game.heuristic().is_none(),
            Self::Playouts(_) => true,
            Self::Boxed(evaluator) => evaluator.uses_playouts(game),
        }
    }

    // MCTS, which asks this, is only given `HeuristicOr` in a game without a heuristic.
    fn is_one_playout(&self) -> bool {
        matches!(self, Self::HeuristicOr(it) | Self::Playouts(it) if it.is_one_playout())
    }

    fn priors(&mut self, game: &G, moves: &[G::Move], weights: &mut Vec<f32>) {
        if let Self::Boxed(evaluator) = self {
            evaluator.priors(game, moves, weights);
        }
    }

    fn reseed(&mut self, seed: u64) {
        match self {
            Self::HeuristicOr(evaluator) | Self::Playouts(evaluator) => evaluator.reseed(seed),
            Self::Boxed(evaluator) => evaluator.reseed(seed),
        }
    }

    fn watch_limits(&mut self, limits: &Limits) {
        match self {
            Self::HeuristicOr(evaluator) | Self::Playouts(evaluator) => {
                evaluator.watch_limits(limits)
            }
            Self::Boxed(evaluator) => evaluator.watch_limits(limits),
        }
    }
}
