//! One thread's way down the tree, and the backpropagation of results and proofs along it.
//!
//! One more result hardly changes the choice at a node that has had thousands. So a selected move
//! gets a *batch* of simulations in a row. Each starts at the deepest unfinished batch rather than
//! at the root, and a node is updated when its batch ends.

use game_core::{Outcome, Player};

use super::amaf::Amaf;
use super::node::{Node, Policy};
use super::selection::{Weights, select};
use super::tree::Tree;
use crate::machinery::score::seen_by;

/// A leaf is expanded after this many visits. Most never get them, which saves time and memory.
const VISITS_BEFORE_EXPANSION: u32 = 3;
/// The same for a move with a prior, whose evaluations are taken to be costly and repeatable.
const VISITS_BEFORE_EXPANSION_WITH_PRIOR: u32 = 1;
/// A move's batch is `1 + (visits >> BATCH_SHIFT)` simulations.
const BATCH_SHIFT: u32 = 3;
/// The cap on a batch, which keeps its `f32` total accurate and progress reports fresh.
const MAX_BATCH: u32 = 1 << 16;

/// A node on the path, with its current batch.
#[derive(Clone, Copy)]
struct Step<'a> {
    node: &'a Node,
    /// The player who makes the node's move, and whose point of view it takes. At the root, the
    /// mover.
    chooser: Player,
    /// The player to move in the node's position.
    mover: Player,
    /// How it was selected.
    policy: Policy,
    batch: u32,
    done: u32,
    /// The sum of the batch's results so far, for the first player.
    total: f32,
    /// Its place in [`Amaf`].
    mark: usize,
}

pub struct Path<'a> {
    tree: &'a Tree,
    weights: Weights,
    root_mover: Player,
    /// From the root down; never empty.
    steps: Vec<Step<'a>>,
    /// Whether the last node may have a proof that its parent lacks.
    has_new_proof: bool,
    pub amaf: Amaf,
}

impl<'a> Path<'a> {
    pub fn new(tree: &'a Tree, root_mover: Player, weights: Weights, amaf: Amaf) -> Self {
        let mut path = Self {
            tree,
            weights,
            root_mover,
            steps: Vec::new(),
            has_new_proof: false,
            amaf,
        };
        path.begin_at_root();
        path
    }

    /// The number of moves from the root to the last node.
    #[inline]
    pub fn ply(&self) -> usize {
        self.steps.len() - 1
    }

    #[inline]
    fn last(&self) -> &Step<'a> {
        &self.steps[self.ply()]
    }

    #[inline]
    pub fn is_root_proven(&self) -> bool {
        let root = self.steps[0].node;
        root.bounds().outcome(self.root_mover).is_some()
    }

    /// How the game ends from the last node, if that is proven. It then needs no more visits.
    #[inline]
    pub fn proven_outcome(&mut self) -> Option<Outcome> {
        let Step { node, chooser, .. } = *self.last();
        let outcome = node.bounds().outcome(chooser)?;
        node.close();
        self.has_new_proof = true;
        Some(outcome)
    }

    /// Claims the last node for expansion, if it is a leaf with enough visits that no thread has
    /// claimed.
    #[inline]
    pub fn claim_leaf(&self) -> Option<&'a Node> {
        let step = self.last();
        let threshold = match step.policy {
            Policy::Uct => VISITS_BEFORE_EXPANSION,
            Policy::Puct => VISITS_BEFORE_EXPANSION_WITH_PRIOR,
            Policy::Rave => self.weights.trust.visits_before_expansion,
        };
        (step.node.visits() > threshold && step.node.claim()).then_some(step.node)
    }

    /// The child of the last node to visit next; `None` if it has no open one.
    #[inline(always)]
    pub fn select(&mut self) -> Option<&'a Node> {
        let Step {
            node, mover, mark, ..
        } = *self.last();
        let children = node.children()?;
        let nodes = self.tree.nodes(children);
        if children.policy == Policy::Rave {
            self.amaf.update(mark, nodes, mover);
        }
        select(self.tree, node, children.policy, nodes, self.weights)
    }

    /// The last node's mean result, for the player to move there.
    pub fn mean(&self) -> f32 {
        let step = self.last();
        seen_by(step.mover, step.chooser, step.node.mean())
    }

    /// Goes down to `child`, in whose position `mover` is to move, and begins a batch there.
    #[inline(always)]
    pub fn descend(&mut self, child: &'a Node, mover: Player) {
        let parent = *self.last();
        let policy = parent.node.children().map_or(Policy::Uct, |it| it.policy);
        let most = parent.batch - parent.done;
        self.begin_batch(child, parent.mover, mover, policy, most);
    }

    /// Tightens the last node's bounds from those of its children (MCTS-Solver).
    pub fn update_bounds(&mut self) {
        self.has_new_proof |= self.tighten_last();
    }

    /// Adds one result for the first player, and passes results up through the batches that end.
    ///
    /// A new proof ends a batch early.
    #[inline(always)]
    pub fn backpropagate(&mut self, result: f32) {
        let mut has_new_proof = std::mem::take(&mut self.has_new_proof);
        let mut done = 1;
        let mut total = result;
        while let Some(step) = self.steps.last_mut() {
            step.done += done;
            step.total += total;
            debug_assert!(step.done <= step.batch);
            if step.done < step.batch && !has_new_proof {
                return;
            }
            done = step.done;
            total = self.end_batch();
            has_new_proof = has_new_proof && !self.steps.is_empty() && self.tighten_last();
        }
        self.begin_at_root();
    }

    /// Ends every batch, so that the tree has all the results.
    pub fn finish(mut self) -> Amaf {
        let mut done = 0;
        let mut total = 0.0;
        while let Some(step) = self.steps.last_mut() {
            step.done += done;
            step.total += total;
            done = step.done;
            total = self.end_batch();
        }
        self.amaf
    }

    /// Records the last node's batch, and takes it off the path. Returns the total of its results
    /// as the parent should count it.
    #[inline(always)]
    fn end_batch(&mut self) -> f32 {
        let step = self.steps.pop().expect("a batch is under way");
        if self.amaf.mark() > step.mark {
            let children = self.tree.children(step.node);
            self.amaf.update(step.mark, children, step.mover);
            self.amaf.leave(step.mark);
        }
        let total = step.total * f32::from(step.chooser.sign());
        if step.policy == Policy::Rave {
            self.amaf.add(
                step.chooser,
                step.node.name(),
                step.done as i32,
                total as i32,
            );
        }
        step.node.remove_visits(step.batch - step.done);
        // A player whose other moves look worse than a proven draw would take the draw.
        let is_ruled_out = step.node.add_results(step.done, total);
        if is_ruled_out { 0.0 } else { step.total }
    }

    fn begin_at_root(&mut self) {
        let mover = self.root_mover;
        self.begin_batch(self.tree.root(), mover, mover, Policy::Uct, MAX_BATCH);
    }

    #[inline(always)]
    fn begin_batch(
        &mut self,
        node: &'a Node,
        chooser: Player,
        mover: Player,
        policy: Policy,
        most: u32,
    ) {
        let halvings = BATCH_SHIFT - u32::from(self.weights.trust.doubles_batches);
        let batch = (1 + (node.visits() >> halvings)).min(most);
        node.add_visits(batch, policy);
        self.steps.push(Step {
            node,
            chooser,
            mover,
            policy,
            batch,
            done: 0,
            total: 0.0,
            mark: self.amaf.mark(),
        });
    }

    /// Says whether the bounds changed.
    fn tighten_last(&self) -> bool {
        let step = self.last();
        let Some(best) = self.tree.bounds_from_children(step.node) else {
            return false;
        };
        // The root's bounds are those of its position, and any other node's those of its move.
        let bounds = seen_by(step.chooser, step.mover, best);
        let is_root = self.ply() == 0;
        step.node
            .tighten(if is_root { bounds } else { bounds.delayed() })
    }
}
