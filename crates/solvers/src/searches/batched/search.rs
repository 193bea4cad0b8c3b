//! One search, which pauses whenever it needs the evaluator.
//!
//! [`Search::gather`] selects leaves, and [`Search::resume`] expands them with their predictions
//! and backpropagates their values. Whoever drives it may put the leaves of many searches in one
//! batch.

use game_core::Game;
use rand_pcg::Pcg64Mcg;

use super::gumbel::{self, Halving};
use super::parameters::{DEFAULT_PUCT, MAX_FREE_SIMULATIONS, MAX_SIMULATIONS};
use super::tree::{Node, ROOT, Tree};
use super::{puct, sampling};
use crate::machinery::hints::static_bounds;
use crate::machinery::node_pool::DEFAULT_BYTES;
use crate::machinery::position::after;
use crate::machinery::score::seen_by;
use crate::vocabulary::{EvaluationError, Prediction, SEARCH_PLY_LIMIT};

#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// With this exploration constant.
    Puct(f32),
    /// Among this many moves at the root.
    Gumbel(usize),
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub selection: Selection,
    /// Dirichlet's α, and its share of the root's priors.
    pub noise: Option<(f32, f32)>,
    pub temperature: f32,
    pub simulations: Option<u64>,
    pub ply_limit: usize,
    pub tree_bytes: usize,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        selection: Selection::Puct(DEFAULT_PUCT),
        noise: None,
        temperature: 0.0,
        simulations: None,
        ply_limit: SEARCH_PLY_LIMIT as usize,
        tree_bytes: DEFAULT_BYTES,
    };
}

pub struct Search<G: Game> {
    /// An unfinished position.
    pub root: G,
    pub tree: Tree,
    pub settings: Settings,
    pub halving: Option<Halving>,
    pub rng: Pcg64Mcg,
    /// The move of each node after the root.
    moves: Vec<G::Move>,
    /// The leaves that wait for the evaluator.
    waiting: Vec<usize>,
    // Buffers.
    path: Vec<usize>,
    weights: Vec<f32>,
}

impl<G: Game> Search<G> {
    pub fn new(root: G, settings: Settings, rng: Pcg64Mcg) -> Self {
        Self {
            tree: Tree::new(root.turn()),
            root,
            settings,
            halving: None,
            rng,
            moves: Vec::new(),
            waiting: Vec::new(),
            path: Vec::new(),
            weights: Vec::new(),
        }
    }

    pub fn move_of(&self, node: usize) -> &G::Move {
        &self.moves[node - 1]
    }

    /// The simulations begun, not counting the root's own evaluation.
    pub fn simulations(&self) -> u64 {
        self.tree.nodes[ROOT]
            .virtual_visits()
            .saturating_sub(1)
            .into()
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Whether it will begin no more simulations.
    pub fn is_done(&self) -> bool {
        let root = &self.tree.nodes[ROOT];
        let most = self.settings.simulations.unwrap_or(u64::MAX);
        root.value.is_some()
            && (root.proven_result().is_some() || self.simulations() >= most.min(MAX_SIMULATIONS))
    }

    /// Adds up to `most` leaves to `positions`.
    pub fn gather(&mut self, most: usize, positions: &mut Vec<G>) {
        for _ in 0..most + MAX_FREE_SIMULATIONS {
            if self.waiting.len() == most || self.is_done() || self.tree.nodes[ROOT].is_blocked {
                break;
            }
            if let Some(leaf) = self.select_leaf() {
                self.visit(leaf, positions);
            }
        }
    }

    /// Step 1, selection: descends to a leaf or a proven node. If a node has no selectable child,
    /// blocks it and gives `None`.
    fn select_leaf(&mut self) -> Option<usize> {
        let mut at = ROOT;
        loop {
            let node = &self.tree.nodes[at];
            let children = self.tree.children(at);
            if children.is_empty() || node.proven_result().is_some() {
                return Some(at);
            }
            let index = match (self.settings.selection, &mut self.halving) {
                (_, Some(halving)) if at == ROOT => halving.select(node, children),
                (Selection::Gumbel(_), _) => gumbel::select(node, children),
                (Selection::Puct(weight), _) => puct::select(node, children, weight),
            };
            let Some(index) = index else {
                self.tree.block(at);
                return None;
            };
            at = node.children().start + index;
        }
    }

    /// Step 2, evaluation: ends the simulation if the leaf's result is known, and else queues the
    /// leaf for the evaluator.
    fn visit(&mut self, leaf: usize, positions: &mut Vec<G>) {
        self.tree.add_virtual_loss(leaf);
        let known = |node: &Node| node.proven_result().or(node.value);
        if let Some(result) = known(&self.tree.nodes[leaf]) {
            return self.tree.backpropagate(leaf, result);
        }
        let position = self.position_at(leaf);
        if leaf != ROOT {
            self.add_static_bounds(leaf, &position);
            self.tree
                .update_bounds(self.tree.nodes[leaf].parent as usize);
        }
        if let Some(result) = known(&self.tree.nodes[leaf]) {
            return self.tree.backpropagate(leaf, result);
        }
        self.tree.block(leaf);
        self.waiting.push(leaf);
        positions.push(position);
    }

    fn position_at(&mut self, node: usize) -> G {
        self.path.clear();
        self.path.extend(self.tree.path_to_root(node));
        let mut position = self.root.clone();
        for &step in self.path.iter().rev().skip(1) {
            position.play(self.move_of(step).clone());
        }
        position
    }

    fn add_static_bounds(&mut self, at: usize, position: &G) {
        let node = &mut self.tree.nodes[at];
        node.bounds = static_bounds(position, node.chooser).delayed();
    }

    /// Steps 3 and 4, backpropagation and expansion, with the predictions for the `positions` that
    /// were gathered.
    pub fn resume(
        &mut self,
        positions: &[G],
        predictions: &[Prediction],
    ) -> Result<(), EvaluationError> {
        debug_assert_eq!(positions.len(), self.waiting.len());
        for (number, (position, prediction)) in positions.iter().zip(predictions).enumerate() {
            let leaf = self.waiting[number];
            let node = &mut self.tree.nodes[leaf];
            let value = seen_by(node.chooser, position.turn(), prediction.value);
            node.value = Some(value);
            self.tree.backpropagate(leaf, value);
            if leaf == ROOT || self.has_room_below(leaf) {
                self.expand(leaf, position, &prediction.priors)?;
            }
            if leaf == ROOT {
                self.prepare_root();
            }
        }
        self.waiting.clear();
        self.tree.unblock_all();
        Ok(())
    }

    fn has_room_below(&self, leaf: usize) -> bool {
        let nodes = self.tree.nodes.len();
        // Twice the size in use, since a `Vec`'s capacity may be that much.
        let bytes = 2 * nodes * (size_of::<Node>() + size_of::<G::Move>());
        let is_full = bytes >= self.settings.tree_bytes || nodes >= (u32::MAX / 2) as usize;
        !is_full && self.tree.path_to_root(leaf).count() <= self.settings.ply_limit
    }

    fn expand(&mut self, leaf: usize, position: &G, priors: &[f32]) -> Result<(), EvaluationError> {
        self.weights.clear();
        for mv in position.moves() {
            let index = position
                .move_index(&mv)
                .ok_or(EvaluationError::NoMoveIndex)?;
            let Some(&weight) = priors.get(index) else {
                let found = priors.len();
                return Err(EvaluationError::TooFewPriors { index, found });
            };
            self.weights.push(weight);
            self.moves.push(mv);
        }
        self.tree.expand(leaf, position.turn(), &self.weights);
        Ok(())
    }

    /// Finds every root move's static bounds, so that any budget sees a win in one. Then adds the
    /// noise.
    fn prepare_root(&mut self) {
        let children = self.tree.nodes[ROOT].children();
        for child in children.clone() {
            self.add_static_bounds(child, &after(&self.root, self.move_of(child).clone()));
        }
        self.tree.update_bounds(ROOT);

        let settings = self.settings;
        if let Some((alpha, share)) = settings.noise {
            let noise = sampling::dirichlet(children.len(), alpha, &mut self.rng);
            for (child, noise) in self.tree.nodes[children.clone()].iter_mut().zip(noise) {
                child.prior = ((1.0 - share) * child.prior + share * noise).max(f32::MIN_POSITIVE);
            }
        }
        if let Selection::Gumbel(moves) = settings.selection {
            self.halving = Some(Halving::new(
                children.len(),
                moves,
                settings.simulations,
                settings.temperature,
                &mut self.rng,
            ));
        }
    }
}
