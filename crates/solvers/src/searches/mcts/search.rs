//! One thread's simulations: selection, expansion, evaluation and backpropagation.
//!
//! One more result hardly changes the choice at a node that has had thousands. So a selected move
//! gets a *batch* of simulations in a row. Each starts at the deepest unfinished batch rather than
//! at the root, and a node is updated when its batch ends.

use game_core::{Player, Score};

use super::amaf::Amaf;
use super::cursor::{Cursor, Listing};
use super::node::{Node, Policy, RavePrior};
use super::parameters::{
    BATCH_SHIFT, MAX_BATCH, VISITS_BEFORE_EXPANSION, VISITS_BEFORE_EXPANSION_WITH_PRIOR,
};
use super::selection::{Weights, select};
use super::tree::Tree;
use crate::machinery::budget::{NodeCounter, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::math::first_max;
use crate::machinery::score::seen_by;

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

pub struct Searcher<'a> {
    tree: &'a Tree,
    cursor: &'a mut dyn Cursor,
    weights: Weights,
    root_mover: Player,
    amaf: Amaf,
    /// From the root down to the cursor's position.
    path: Vec<Step<'a>>,
    /// Whether the last node may have a proof that its parent lacks.
    has_new_proof: bool,
    // Buffers, so that an expansion allocates nothing.
    listing: Listing,
    priors: Vec<RavePrior>,
}

impl<'a> Searcher<'a> {
    /// `cursor` is at the root of `tree`, where `root_mover` is to move.
    pub fn new(
        tree: &'a Tree,
        cursor: &'a mut dyn Cursor,
        root_mover: Player,
        weights: Weights,
        amaf: &Amaf,
    ) -> Self {
        Self {
            tree,
            cursor,
            weights,
            root_mover,
            amaf: amaf.clone(),
            path: Vec::new(),
            has_new_proof: false,
            listing: Listing::default(),
            priors: Vec::new(),
        }
    }

    /// Gives the root of a new tree its children.
    pub fn expand_root(mut self) -> Result<(), Stopped> {
        self.expand(self.tree.root(), self.root_mover, 0.0)
    }

    /// Simulates until the root is proven or a limit is reached. Returns its AMAF statistics.
    pub fn run(mut self, mut counter: NodeCounter<'_>) -> Amaf {
        let ply_limit = counter.budget().limits().ply_limit();
        let root = self.tree.root();
        self.begin_at_root();
        with_cpu_features!(|| {
            while root.bounds().outcome(self.root_mover).is_none()
                && counter.count().is_ok()
                && let Ok(result) = self.descend(ply_limit)
            {
                self.backpropagate(result);
                self.cursor.unplay_to(self.path.len() - 1);
            }
        });

        // End every batch, so that the tree has all the results.
        let (mut done, mut total) = (0, 0.0);
        while let Some(step) = self.path.last_mut() {
            step.done += done;
            step.total += total;
            done = step.done;
            total = self.end_batch();
        }
        self.amaf
    }

    /// Goes down from the last node of the path, and returns a result for the first player.
    #[inline(always)]
    fn descend(&mut self, ply_limit: usize) -> Result<f32, Stopped> {
        loop {
            let ply = self.path.len() - 1;
            let Step {
                node,
                chooser,
                mover,
                policy,
                batch,
                done,
                mark,
                ..
            } = self.path[ply];

            // 1. A proven node has its result, and needs no more visits.
            if let Some(outcome) = node.bounds().outcome(chooser) {
                node.close();
                self.has_new_proof = true;
                return Ok(outcome.value().into());
            } else if ply >= ply_limit {
                break;
            }

            // 2. Expansion, of a leaf with enough visits that no other thread has claimed. The
            // move that would be played does not wait, or a short search could miss a threat.
            let threshold = match policy {
                Policy::Uct => VISITS_BEFORE_EXPANSION,
                Policy::Puct => VISITS_BEFORE_EXPANSION_WITH_PRIOR,
                Policy::Rave => self.weights.rave.visits_before_expansion,
            };
            if (node.visits() > threshold || ply == 1 && self.is_leading_leaf(node)) && node.claim()
            {
                let mean = seen_by(mover, chooser, node.mean());
                self.expand(node, mover, mean)
                    .inspect_err(|_| node.release())?;
                self.has_new_proof |= self.tighten_last();
                continue;
            }

            // 3. Selection.
            let Some(children) = node.children() else {
                break;
            };
            let nodes = self.tree.nodes(children);
            if children.policy == Policy::Rave {
                self.amaf.update(mark, nodes, mover);
            }
            if let Some(child) = select(self.tree, node, children.policy, nodes, self.weights)
                && let Some(next) = self.cursor.play(child.move_index())
            {
                self.begin_batch(child, mover, next, children.policy, batch - done);
            } else {
                // No child is open, so another thread's proof is on its way up.
                self.has_new_proof |= self.tighten_last();
                break;
            }
        }

        // 4. Evaluation.
        Ok(self.cursor.evaluate(&mut self.amaf))
    }

    /// Step 5: adds one result for the first player, and passes results up through the batches that
    /// end. A new proof ends a batch early.
    #[inline(always)]
    fn backpropagate(&mut self, result: f32) {
        let mut has_new_proof = std::mem::take(&mut self.has_new_proof);
        let mut done = 1;
        let mut total = result;
        while let Some(step) = self.path.last_mut() {
            step.done += done;
            step.total += total;
            debug_assert!(step.done <= step.batch);
            if step.done < step.batch && !has_new_proof {
                return;
            }
            done = step.done;
            total = self.end_batch();
            has_new_proof = has_new_proof && !self.path.is_empty() && self.tighten_last();
        }
        self.begin_at_root();
    }

    /// Gives `leaf`, which is the cursor's position, a child for each of the game's candidates.
    ///
    /// `mean` is its mean result so far for `mover`, who is to move there.
    fn expand(&mut self, leaf: &Node, mover: Player, mean: f32) -> Result<(), Stopped> {
        self.cursor.list(&mut self.listing)?;
        let Listing {
            candidates,
            weights,
            ids,
        } = &mut self.listing;

        // Under RAVE, guess each move's result from how it has done lately.
        self.priors.clear();
        self.priors.extend(ids.iter().map(|&id| RavePrior {
            id,
            guess: self.amaf.recent(mover, id),
            samples: self.weights.rave.prior_samples,
        }));
        // Keep only the differences between moves: centre the guesses on `mean / 2`, since this
        // position's own mean is still uncertain.
        let total: f32 = self.priors.iter().map(|prior| prior.guess).sum();
        let shift = mean / 2.0 - total / self.priors.len() as f32;
        self.priors.iter_mut().for_each(|it| it.guess += shift);

        self.tree.expand(leaf, candidates, weights, &self.priors);
        Ok(())
    }

    /// Whether a child of the root is a leaf, and the most visited of those that are not lost.
    fn is_leading_leaf(&self, node: &Node) -> bool {
        let siblings = self.tree.children(self.tree.root()).iter();
        let viable = siblings.filter(|it| it.bounds().upper() >= Score::DRAW);
        node.children().is_none()
            && first_max(viable, |it| it.visits()).is_some_and(|it| std::ptr::eq(it, node))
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
        let batch = (1 + (node.visits() >> BATCH_SHIFT)).min(most);
        node.add_visits(batch, policy);
        self.path.push(Step {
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

    /// Records the last node's batch, and takes it off the path. Returns the total of its results
    /// as the parent should count it.
    #[inline(always)]
    fn end_batch(&mut self) -> f32 {
        let step = self.path.pop().expect("a batch is under way");
        if self.amaf.mark() > step.mark {
            let children = self.tree.children(step.node);
            self.amaf.update(step.mark, children, step.mover);
            self.amaf.leave(step.mark);
        }
        let total = step.total * f32::from(step.chooser.sign());
        if step.policy == Policy::Rave {
            self.amaf
                .add(step.chooser, step.node.id(), step.done as i32, total as i32);
        }
        step.node.remove_visits(step.batch - step.done);
        // A player whose other moves look worse than a proven draw would take the draw.
        let is_ruled_out = step.node.add_results(step.done, total);
        if is_ruled_out { 0.0 } else { step.total }
    }

    /// Tightens the last node's bounds from those of its children (MCTS-Solver). Says whether they
    /// changed.
    fn tighten_last(&self) -> bool {
        let step = self.path.last().expect("a batch is under way");
        let Some(best) = self.tree.bounds_from_children(step.node) else {
            return false;
        };
        // The root's bounds are those of its position, and any other node's those of its move.
        let bounds = seen_by(step.chooser, step.mover, best);
        let is_root = self.path.len() == 1;
        step.node
            .tighten(if is_root { bounds } else { bounds.delayed() })
    }
}
