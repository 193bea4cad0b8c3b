//! The tree's statistics. They are not generic over the game, so this is compiled once.

use std::ops::Range;

use game_core::{Bounds, Player, Score};

use super::parameters::MIN_PRIOR;
use crate::machinery::math::first_max;
use crate::machinery::score::{best_of, seen_by};

pub const ROOT: usize = 0;

/// A move, and the position after it.
#[derive(Clone)]
pub struct Node {
    pub parent: u32,
    children: Range<u32>,
    /// The player who makes the move; the other fields are from their point of view. At the root,
    /// the player to move.
    pub chooser: Player,
    /// What is proven of the move. At the root, of its position.
    pub bounds: Bounds,
    pub prior: f32,
    /// The evaluator's opinion, once it has given one.
    pub value: Option<f32>,
    pub visits: u32,
    /// The simulations below it that wait for the evaluator. Each is a *virtual loss* until then.
    pub in_flight: u32,
    pub total: f64,
    /// Whether nothing below it can join the current batch.
    pub is_blocked: bool,
}

impl Node {
    fn new(parent: usize, chooser: Player, prior: f32) -> Self {
        Self {
            parent: parent as u32,
            children: 0..0,
            chooser,
            bounds: Bounds::UNKNOWN,
            prior,
            value: None,
            visits: 0,
            in_flight: 0,
            total: 0.0,
            is_blocked: false,
        }
    }

    pub fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// The result under perfect play, if that is proven.
    pub fn proven_result(&self) -> Option<f32> {
        let outcome = self.bounds.outcome(self.chooser)?;
        Some((outcome.value() * self.chooser.sign()).into())
    }

    /// The proven result, or else the mean one; `None` if there is neither.
    pub fn mean(&self) -> Option<f32> {
        let mean = || (self.visits > 0).then(|| (self.total / f64::from(self.visits)) as f32);
        self.proven_result().or_else(mean)
    }

    pub fn is_lost(&self) -> bool {
        self.bounds.upper() < Score::DRAW
    }

    pub fn is_selectable(&self) -> bool {
        !self.is_blocked && !self.is_lost()
    }

    /// The visits made, and those under way.
    pub fn virtual_visits(&self) -> u32 {
        self.visits + self.in_flight
    }
}

pub struct Tree {
    /// Siblings lie side by side, in the order of the game's moves.
    pub nodes: Vec<Node>,
    blocked: Vec<usize>,
}

impl Tree {
    pub fn new(mover: Player) -> Self {
        Self {
            nodes: vec![Node::new(ROOT, mover, 1.0)],
            blocked: Vec::new(),
        }
    }

    pub fn children(&self, at: usize) -> &[Node] {
        &self.nodes[self.nodes[at].children()]
    }

    /// Gives a leaf a child for each of `weights`, which are made to sum to 1.
    pub fn expand(&mut self, at: usize, mover: Player, weights: &[f32]) {
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        let prior = |weight: f32| match total {
            0.0 => (weights.len() as f32).recip(),
            _ => (f64::from(weight) / total) as f32 + MIN_PRIOR,
        };
        let first = self.nodes.len() as u32;
        self.nodes
            .extend(weights.iter().map(|&it| Node::new(at, mover, prior(it))));
        self.nodes[at].children = first..self.nodes.len() as u32;
    }

    /// The nodes from `at` up to the root.
    pub fn path_to_root(&self, at: usize) -> impl Iterator<Item = usize> {
        let parent = |&at: &usize| (at != ROOT).then(|| self.nodes[at].parent as usize);
        std::iter::successors(Some(at), parent)
    }

    fn update_path(&mut self, mut at: usize, mut change: impl FnMut(&mut Node)) {
        change(&mut self.nodes[at]);
        while at != ROOT {
            at = self.nodes[at].parent as usize;
            change(&mut self.nodes[at]);
        }
    }

    /// Begins a simulation that ends at `leaf`.
    pub fn add_virtual_loss(&mut self, leaf: usize) {
        self.update_path(leaf, |node| node.in_flight += 1);
    }

    /// Ends that simulation with a `result` for the leaf's chooser.
    pub fn backpropagate(&mut self, leaf: usize, result: f32) {
        let owner = self.nodes[leaf].chooser;
        self.update_path(leaf, |node| {
            node.in_flight -= 1;
            node.visits += 1;
            node.total += f64::from(seen_by(node.chooser, owner, result));
        });
    }

    /// Tightens the bounds from `at` upwards, by minimax over the children.
    pub fn update_bounds(&mut self, mut at: usize) {
        while let Some(best) = self.children(at).iter().map(|it| it.bounds).reduce(best_of) {
            let mover = self.children(at)[0].chooser;
            let node = &mut self.nodes[at];
            if at == ROOT {
                node.bounds = best;
                return;
            }
            let proof = seen_by(node.chooser, mover, best).delayed();
            let bounds = node.bounds.intersect(proof);
            if std::mem::replace(&mut node.bounds, bounds) == bounds {
                return;
            }
            at = node.parent as usize;
        }
    }

    pub fn block(&mut self, at: usize) {
        self.nodes[at].is_blocked = true;
        self.blocked.push(at);
    }

    pub fn unblock_all(&mut self) {
        for at in self.blocked.drain(..) {
            self.nodes[at].is_blocked = false;
        }
    }
}

/// The index of the first of the greatest scores.
pub fn arg_max(scores: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
    first_max(scores, |&(_, score)| score).map(|(index, _)| index)
}

/// Scales `weights` to sum to 1.
pub fn normalised(weights: Vec<f32>) -> Vec<f32> {
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
