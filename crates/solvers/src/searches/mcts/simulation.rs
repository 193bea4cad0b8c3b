//! One thread's simulations: selection, expansion, evaluation and backpropagation.

use game_core::Game;

use super::node::{MoveName, Node};
use super::path::Path;
use super::rave::{MoveNames, Played};
use super::selection::{Trust, Weights};
use super::tree::Tree;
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
    /// With RAVE: the position that moves are named from, and how far to trust it.
    pub rave: Option<(G, Trust)>,
}

pub struct Simulator<'a, G: Game, E> {
    tree: &'a Tree,
    budget: &'a Budget,
    position: Position<G>,
    evaluator: &'a mut E,
    /// `None` without RAVE.
    move_names: Option<MoveNames<G::Move>>,
    played: Played,
    // Buffers, so that an expansion allocates nothing.
    moves: Vec<G::Move>,
    hints: Vec<Hinted>,
    weights: Vec<f32>,
    names: Vec<MoveName>,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub fn new(tree: &'a Tree, budget: &'a Budget, start: Start<G>, evaluator: &'a mut E) -> Self {
        Self {
            tree,
            budget,
            position: Position::new(start.root),
            move_names: start.rave.map(|(origin, _)| MoveNames::new(origin)),
            played: Played::new(),
            names: Vec::new(),
            evaluator,
            moves: Vec::new(),
            hints: Vec::new(),
            weights: Vec::new(),
        }
    }

    /// Simulates from the root until it is proven or a limit is reached.
    pub fn run(tree: &'a Tree, worker: Worker<'a, Start<G>, E>, exploration: f32) {
        let mut counter = worker.counter;
        let trust = worker
            .game
            .rave
            .as_ref()
            .map_or(Trust::LOW, |&(_, trust)| trust);
        let weights = Weights { exploration, trust };
        let mut path = Path::new(tree, worker.game.root.turn(), weights);
        let mut simulator = Self::new(tree, counter.budget(), worker.game, worker.evaluator);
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
        path.finish();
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
        if self.move_names.is_some() {
            path.update_amaf(&mut self.played, result);
        }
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
        self.names.clear();
        if let Some(names) = &self.move_names {
            let name = |mv| names.name(self.position.game(), mv);
            self.names.extend(self.moves.iter().map(name));
        }
        self.tree
            .expand(leaf, &mut self.hints, &self.weights, &self.names);
        Ok(())
    }

    /// The evaluator's expected result for the first player.
    #[inline(always)]
    fn evaluate(&mut self) -> f32 {
        let game = self.position.game_mut();
        let observed = self.move_names.as_ref().and_then(|names| {
            let observer = &mut |game: &G, mv: &G::Move| {
                self.played.insert(game.turn(), names.name(game, mv));
            };
            self.evaluator.observed_playout(game, observer)
        });
        let guess = match observed {
            Some(guess) => guess,
            None => self.evaluator.evaluate_in_place(game),
        };
        guess.expected() as f32 * f32::from(self.position.game().turn().sign())
    }
}
