//! One thread's simulations: selection, expansion, evaluation and backpropagation.

use game_core::Game;
use rand_pcg::Pcg64Mcg;

use super::amaf::Amaf;
use super::node::{Node, RavePrior};
use super::path::Path;
use super::rave::{Rave, Settings};
use super::selection::Weights;
use super::tree::Tree;
use super::trust::Trust;
use crate::machinery::budget::{Budget, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::{Hinted, bounds_of_move, is_loose, match_candidates};
use crate::machinery::position::Position;
use crate::machinery::threads::Worker;
use crate::vocabulary::Evaluator;

/// What a thread needs to start from.
#[derive(Clone)]
pub struct Start<G> {
    pub root: G,
    pub rave: Option<Settings<G>>,
}

pub struct Simulator<'a, G: Game, E> {
    tree: &'a Tree,
    budget: &'a Budget,
    position: Position<G>,
    evaluator: &'a mut E,
    rave: Option<Rave<G>>,
    // Buffers, so that an expansion allocates nothing.
    moves: Vec<G::Move>,
    hints: Vec<Hinted>,
    weights: Vec<f32>,
    priors: Vec<RavePrior>,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub fn new(tree: &'a Tree, budget: &'a Budget, start: Start<G>, evaluator: &'a mut E) -> Self {
        Self {
            tree,
            budget,
            position: Position::new(start.root),
            rave: start.rave.map(|settings| Rave::new(settings, budget)),
            priors: Vec::new(),
            evaluator,
            moves: Vec::new(),
            hints: Vec::new(),
            weights: Vec::new(),
        }
    }

    /// Simulates from the root until it is proven or a limit is reached, and adds to `amaf`.
    pub fn run(
        tree: &'a Tree,
        worker: Worker<'a, Start<G>, E>,
        rng: Pcg64Mcg,
        exploration: f32,
        amaf: Amaf,
    ) -> Amaf {
        let mut counter = worker.counter;
        let trust = worker
            .game
            .rave
            .as_ref()
            .map_or(Trust::LOW, |rave| rave.trust);
        let weights = Weights { exploration, trust };
        let mut path = Path::new(tree, worker.game.root.turn(), weights, amaf);
        let mut simulator = Self::new(tree, counter.budget(), worker.game, worker.evaluator);
        if let Some(rave) = &mut simulator.rave {
            rave.rng = rng;
        }
        with_cpu_features(
            #[inline(always)]
            || {
                while !path.is_root_proven() && counter.count().is_ok() {
                    if simulator.simulate(&mut path).is_err() {
                        break;
                    }
                }
            },
        );
        path.finish()
    }

    /// Runs one simulation, from wherever the last one left `path`.
    #[inline(always)]
    fn simulate(&mut self, path: &mut Path<'_>) -> Result<(), Stopped> {
        let ply_limit = self.budget.limits().ply_limit();
        let result = loop {
            debug_assert_eq!(path.ply(), self.position.ply());
            if let Some(outcome) = path.proven_outcome() {
                break f32::from(outcome.value());
            } else if path.ply() >= ply_limit {
                break self.evaluate(&mut path.amaf);
            }

            // Expansion.
            if let Some(leaf) = path.claim_leaf() {
                self.expand(leaf, &path.amaf, path.mean())
                    .inspect_err(|_| leaf.release())?;
                path.update_bounds();
                continue;
            }

            // Selection.
            let child = path.select();
            let mv = child.and_then(|child| self.position.game().moves().nth(child.move_index()));
            let Some((child, mv)) = child.zip(mv) else {
                // If there are children but none is open, another thread's proof is on its way up.
                path.update_bounds();
                break self.evaluate(&mut path.amaf);
            };
            self.position.play(mv);
            path.descend(child, self.position.game().turn());
        };
        path.backpropagate(result);
        self.position.unplay_to(path.ply());
        Ok(())
    }

    /// Gives `leaf`, which is the current position, a child for each of the game's candidates.
    ///
    /// `mean` is its mean result so far, for the player to move.
    pub fn expand(&mut self, leaf: &Node, amaf: &Amaf, mean: f32) -> Result<(), Stopped> {
        self.moves.clear();
        self.moves.extend(self.position.game().moves());
        match_candidates(
            self.position.game().candidates(),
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
        self.find_rave_priors(amaf, mean);
        self.tree
            .expand(leaf, &mut self.hints, &self.weights, &self.priors);
        Ok(())
    }

    /// Names the moves, and guesses their results from how they have done lately.
    fn find_rave_priors(&mut self, amaf: &Amaf, mean: f32) {
        self.priors.clear();
        let Some(rave) = &self.rave else { return };
        let game = self.position.game();
        self.priors.extend(self.moves.iter().map(|mv| {
            let name = rave.names.name(game, mv);
            RavePrior {
                name,
                guess: amaf.recent(game.turn(), name),
                samples: rave.trust.prior_samples,
            }
        }));
        // Keep only the differences between moves: centre the guesses on `mean / 2`, since this
        // position's own mean is still uncertain.
        let total: f32 = self.priors.iter().map(|prior| prior.guess).sum();
        let shift = mean / 2.0 - total / self.priors.len() as f32;
        self.priors.iter_mut().for_each(|it| it.guess += shift);
    }

    /// The expected result for the first player.
    #[inline(always)]
    fn evaluate(&mut self, amaf: &mut Amaf) -> f32 {
        let game = self.position.game_mut();
        if let Some(rave) = &mut self.rave {
            return rave.play_out(game, amaf, self.budget);
        }
        let guess = self.evaluator.evaluate_in_place(game);
        guess.expected() as f32 * f32::from(game.turn().sign())
    }
}
