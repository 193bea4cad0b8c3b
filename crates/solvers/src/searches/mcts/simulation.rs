//! One thread's simulations: selection, expansion, evaluation and backpropagation.

use game_core::Game;

use super::node::Node;
use super::path::Path;
use super::tree::Tree;
use crate::machinery::budget::{Budget, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::{Hinted, bounds_of_move, is_loose, match_candidates};
use crate::machinery::position::Position;
use crate::machinery::threads::Worker;
use crate::vocabulary::Evaluator;

pub struct Simulator<'a, G: Game, E> {
    tree: &'a Tree,
    budget: &'a Budget,
    position: Position<G>,
    evaluator: &'a mut E,
    // Buffers, so that an expansion allocates nothing.
    moves: Vec<G::Move>,
    hints: Vec<Hinted>,
    weights: Vec<f32>,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub fn new(tree: &'a Tree, budget: &'a Budget, game: G, evaluator: &'a mut E) -> Self {
        Self {
            tree,
            budget,
            position: Position::new(game),
            evaluator,
            moves: Vec::new(),
            hints: Vec::new(),
            weights: Vec::new(),
        }
    }

    /// Simulates from the root until it is proven or a limit is reached.
    pub fn run(tree: &'a Tree, worker: Worker<'a, G, E>, exploration: f32) {
        let mut counter = worker.counter;
        let mut path = Path::new(tree, worker.game.turn(), exploration);
        let mut simulator = Self::new(tree, counter.budget(), worker.game, worker.evaluator);
        while !path.is_root_proven() && counter.count().is_ok() {
            if simulator.simulate(&mut path).is_err() {
                break;
            }
        }
        path.finish();
    }

    /// Runs one simulation, from wherever the last one left `path`.
    fn simulate(&mut self, path: &mut Path<'_>) -> Result<(), Stopped> {
        let ply_limit = self.budget.limits().ply_limit();
        let result = loop {
            debug_assert_eq!(path.ply(), self.position.ply());
            if let Some(outcome) = path.proven_outcome() {
                break f32::from(outcome.value());
            } else if path.ply() >= ply_limit {
                break self.evaluate();
            }

            // Expansion.
            if let Some(leaf) = path.claim_leaf() {
                self.expand(leaf).inspect_err(|_| leaf.release())?;
                path.update_bounds();
                continue;
            }

            // Selection.
            let child = path.select();
            let mv = child.and_then(|child| self.position.game().moves().nth(child.move_index()));
            let Some((child, mv)) = child.zip(mv) else {
                // If there are children but none is open, another thread's proof is on its way up.
                path.update_bounds();
                break self.evaluate();
            };
            self.position.play(mv);
            path.descend(child, self.position.game().turn());
        };
        path.backpropagate(result);
        self.position.unplay_to(path.ply());
        Ok(())
    }

    /// Gives `leaf`, which is the current position, a child for each of the game's candidates.
    pub fn expand(&mut self, leaf: &Node) -> Result<(), Stopped> {
        self.moves.clear();
        self.moves.extend(self.position.game().moves());
        match_candidates(
            self.position.game(),
            &self.moves,
            self.budget,
            &mut self.hints,
        )?;
        for (count, hint) in self.hints.iter_mut().enumerate() {
            if is_loose(hint.bounds) {
                self.budget.poll(count)?;
                let found = bounds_of_move(&mut self.position, self.moves[hint.index].clone());
                hint.bounds = hint.bounds.intersect(found);
            }
        }
        self.weights.clear();
        self.evaluator
            .priors(self.position.game(), &self.moves, &mut self.weights);
        self.tree.expand(leaf, &mut self.hints, &self.weights);
        Ok(())
    }

    /// The evaluator's expected result for the first player.
    fn evaluate(&mut self) -> f32 {
        let guess = with_cpu_features(
            #[inline(always)]
            || self.evaluator.evaluate_in_place(self.position.game_mut()),
        );
        guess.expected() as f32 * f32::from(self.position.game().turn().sign())
    }
}
