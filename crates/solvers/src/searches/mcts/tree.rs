//! The search tree, which threads share without locks. Siblings lie side by side, after their
//! parent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use game_core::{Bounds, Score};

use super::node::{Children, MAX_RAVE_MOVES, Node, Policy, RavePrior};
use super::parameters::{MAX_UNSHUFFLED, MIN_WEIGHT};
use crate::machinery::budget::Budget;
use crate::machinery::hints::Hinted;
use crate::machinery::memory::MemoryError;
use crate::machinery::node_pool::NodePool;
use crate::machinery::score::best_of;
use crate::machinery::table::short_hash;

pub struct Tree {
    pool: NodePool<Node>,
    /// The root's address.
    pub root: u32,
}

impl Tree {
    pub const fn growing() -> Self {
        Self {
            pool: NodePool::empty(),
            root: 0,
        }
    }

    /// Empties the tree, and fixes its memory at `bytes`.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), MemoryError> {
        self.pool = NodePool::fixed(bytes)?;
        Ok(())
    }

    pub fn bytes_in_use(&self) -> usize {
        self.pool.bytes_in_use()
    }

    /// Clears the tree for a new root, with room for its `moves`. Fails only if out of memory.
    pub fn restart(&mut self, moves: usize) -> Option<()> {
        self.pool.restart(moves + 1)?;
        self.root = self.pool.allocate(1)?;
        self.root().reset(0, Bounds::UNKNOWN);
        Some(())
    }

    #[inline]
    pub fn root(&self) -> &Node {
        self.node(self.root)
    }

    #[inline]
    pub fn node(&self, address: u32) -> &Node {
        &self.pool.nodes(address, 1)[0]
    }

    /// None for a leaf.
    #[inline]
    pub fn children(&self, node: &Node) -> &[Node] {
        node.children().map_or(&[], |children| self.nodes(children))
    }

    #[inline]
    pub fn nodes(&self, children: Children) -> &[Node] {
        self.pool.nodes(children.first, children.count)
    }

    /// Gives a leaf a child for each of `moves`, the highest priority first, if there is room.
    ///
    /// `weights` has the evaluator's weight for each legal move, and `priors` what RAVE starts
    /// from. Either may be empty.
    pub fn expand(&self, leaf: &Node, moves: &mut [Hinted], weights: &[f32], priors: &[RavePrior]) {
        debug_assert!(leaf.children().is_none());
        if moves.is_empty() {
            return;
        }
        let Some(first) = self.pool.allocate(moves.len()) else {
            return;
        };
        let policy = if !weights.is_empty() {
            Policy::Puct
        } else if (1..=MAX_RAVE_MOVES).contains(&priors.len()) {
            Policy::Rave
        } else {
            Policy::Uct
        };
        let children = Children {
            first,
            count: moves.len(),
            policy,
        };
        let weight = |mv: &Hinted| match weights.get(mv.index) {
            Some(&weight) if weight.is_finite() && weight > 0.0 => weight + MIN_WEIGHT,
            _ => MIN_WEIGHT,
        };
        let total: f32 = if policy == Policy::Puct {
            moves.iter().map(weight).sum()
        } else {
            0.0
        };

        // Many equal moves are shuffled, or a short search would only try those listed first.
        let is_shuffled = moves.len() > MAX_UNSHUFFLED;
        let shuffle = 1 | (u32::from(is_shuffled) * short_hash(first.into()));
        let place = |mv: &Hinted| (mv.index as u32 + 1).wrapping_mul(shuffle);
        moves.sort_unstable_by_key(|mv| (Reverse(mv.priority), place(mv)));
        for (child, mv) in self.nodes(children).iter().zip(moves) {
            child.reset(mv.index, mv.bounds);
            match policy {
                Policy::Uct => {}
                Policy::Puct => child.set_prior(weight(mv) / total),
                Policy::Rave => child.set_rave_prior(priors[mv.index]),
            }
        }
        leaf.set_children(children);
    }

    /// The minimax bounds of the player who chooses among the node's children; `None` for a leaf.
    ///
    /// It also closes the children that cannot improve that player's outcome.
    pub fn bounds_from_children(&self, node: &Node) -> Option<Bounds> {
        let children = self.children(node);
        let best = children.iter().map(Node::bounds).reduce(best_of)?;
        let needed = if best.lower() >= Score::DRAW {
            Score::SLOWEST_WIN
        } else {
            Score::DRAW
        };
        for child in children {
            if child.bounds().upper() < needed {
                child.close();
            }
        }
        Some(best)
    }

    /// Makes the node at `address` the root, and frees the rest if room is running short.
    ///
    /// Returns `false` if `budget` ran out first, after which the tree must restart.
    pub fn keep_subtree(&mut self, address: u32, budget: &Budget) -> bool {
        self.root = address;
        !self.pool.is_half_full() || self.compact(budget).is_some()
    }

    /// Slides the root's subtree to the front of the pool, in place.
    ///
    /// Blocks of siblings move in the order of their addresses, so none lands on one that has yet
    /// to move.
    fn compact(&mut self, budget: &Budget) -> Option<()> {
        self.pool.rewind();
        let old_root = std::mem::replace(&mut self.root, self.pool.allocate(1)?);
        self.root().copy_from(self.node(old_root));

        // Nodes that have moved, by the old address of their children.
        let mut parents = BinaryHeap::new();
        let entry = |address| Some(Reverse((self.node(address).children()?.first, address)));
        parents.extend(entry(self.root));
        let mut blocks = 0;
        while let Some(Reverse((_, parent))) = parents.pop() {
            budget.poll(blocks).ok()?;
            blocks += 1;
            let old = self.node(parent).children()?;
            let first = self.pool.allocate(old.count)?;
            debug_assert!(first <= old.first);
            for (address, child) in (first..).zip(self.nodes(old)) {
                self.node(address).copy_from(child);
                parents.extend(entry(address));
            }
            self.node(parent).set_children(Children { first, ..old });
        }
        Some(())
    }
}

#[cfg(test)]
pub mod tests {
    use std::thread;

    use super::*;
    use crate::vocabulary::Limits;

    pub fn hinted(count: usize) -> Vec<Hinted> {
        let hint = |index| Hinted {
            index,
            priority: 0,
            bounds: Bounds::UNKNOWN,
        };
        (0..count).map(hint).collect()
    }

    /// The move and the visits of every node below `node`, depth first.
    fn outline(tree: &Tree, node: &Node) -> Vec<(usize, u32)> {
        let mut nodes = vec![(node.move_index(), node.visits())];
        nodes.extend(tree.children(node).iter().flat_map(|it| outline(tree, it)));
        nodes
    }

    #[test]
    fn children_go_by_priority_and_share_out_the_weights() {
        let mut tree = Tree::growing();
        tree.restart(3).unwrap();
        let mut moves = hinted(3);
        moves[2].priority = 1;
        tree.expand(tree.root(), &mut moves, &[1.0, f32::NAN, 3.0], &[]);
        let children = tree.children(tree.root()).iter();
        let found = children.map(|it| (it.move_index(), (it.exploration() * 100.0).round()));
        assert!(found.eq([(2, 75.0), (0, 25.0), (1, 0.0)]));
    }

    #[test]
    fn compaction_keeps_the_subtree_and_frees_the_rest() {
        // Growing breadth first interleaves the subtrees, here over two chunks and more.
        let mut tree = Tree::growing();
        tree.restart(1).unwrap();
        let mut queue = vec![tree.root()];
        for number in 0..120_000 {
            let node = queue[number];
            node.add_visits(number as u32, Policy::Uct);
            tree.expand(node, &mut hinted(2 + number % 7), &[], &[]);
            queue.extend(tree.children(node));
        }
        let kept = tree.root().children().unwrap().first;
        let before = outline(&tree, tree.node(kept));

        tree.root = kept;
        tree.compact(&Budget::start(&Limits::new())).unwrap();
        assert_eq!(outline(&tree, tree.root()), before);
        assert!(before.len() * size_of::<Node>() > 2 << 20);
        assert!(tree.bytes_in_use() < (before.len() + 20) * size_of::<Node>());
    }

    #[test]
    fn threads_lose_none_of_each_others_proofs() {
        const STEPS: i16 = 9_000;
        let mut tree = Tree::growing();
        tree.restart(1).unwrap();
        let node = tree.root();
        for _ in 0..20 {
            node.set_bounds(Bounds::UNKNOWN);
            thread::scope(|scope| {
                for is_lower in [true, false] {
                    scope.spawn(move || {
                        for rank in -STEPS..=0 {
                            let proof = Bounds::at_least(Score::from_rank(rank));
                            let proof = if is_lower { proof } else { -proof };
                            node.tighten(proof);
                            let held = node.bounds();
                            assert_eq!(held.intersect(proof), held);
                        }
                    });
                }
            });
            assert_eq!(node.bounds(), Bounds::exact(Score::DRAW));
        }
    }
}
