//! The search tree: one pool of small nodes that threads share without locks.
//!
//! Statistics are read and written without synchronising, so threads may lose
//! each other's updates. That costs a little accuracy and never a proof, since
//! every bound that is stored is true.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

use game_core::{Bounds, Score};

use crate::budget::Budget;
use crate::memory::{MemoryError, Zeroed, prefetch};
use crate::table::{pack_bounds, unpack_bounds};

type Fields = [AtomicU32; 7];

const VISITS: usize = 0;
const MEAN: usize = 1;
const BOUNDS: usize = 2;
const PLACE: usize = 3;
const FIRST_CHILD: usize = 4;
const CHILDREN: usize = 5;
const NOVELTY: usize = 6;

/// A move, and what is known of it for the player who makes it.
#[derive(Clone, Copy)]
pub struct Node<'a>(&'a Fields);

impl Node<'_> {
    #[inline(always)]
    pub fn visits(self) -> u32 {
        self.0[VISITS].load(Relaxed)
    }

    /// The move's share of the bonus for exploring, kept ready so that selection is one multiplication a child.
    #[inline(always)]
    pub fn novelty(self) -> f32 {
        f32::from_bits(self.0[NOVELTY].load(Relaxed))
    }

    /// Counted on the way down, which steers other threads elsewhere meanwhile.
    #[inline(always)]
    pub fn visit(self, times: u32, prior: Option<f32>) {
        let visits = self.visits().saturating_add(times);
        self.0[VISITS].store(visits, Relaxed);
        self.0[NOVELTY].store(novelty(visits, prior).to_bits(), Relaxed);
    }

    /// Takes back visits that were counted but not made.
    #[inline(always)]
    pub fn give_back(self, visits: u32) {
        if visits > 0 {
            self.0[VISITS].store(self.visits().saturating_sub(visits), Relaxed);
        }
    }

    /// Keeps selection away from a move whose search can change nothing.
    #[inline(always)]
    pub fn close(self) {
        self.0[NOVELTY].store(f32::NEG_INFINITY.to_bits(), Relaxed);
    }

    #[inline(always)]
    pub fn mean(self) -> f32 {
        f32::from_bits(self.0[MEAN].load(Relaxed))
    }

    /// Adds the results of the latest visits. If the bounds rule out the new mean's side of a draw, it stays 0, and this says so.
    #[inline(always)]
    pub fn record(self, visits: u32, total: f32) -> bool {
        let mean =
            self.mean() + (total - visits as f32 * self.mean()) / self.visits().max(visits) as f32;
        let bounds = self.bounds();
        let is_ruled_out = (mean < 0.0) & (bounds.lower() >= Score::DRAW)
            | (mean > 0.0) & (bounds.upper() <= Score::DRAW);
        self.0[MEAN].store(
            select_unpredictable(is_ruled_out, 0, mean.to_bits()),
            Relaxed,
        );
        is_ruled_out
    }

    #[inline(always)]
    pub fn bounds(self) -> Bounds {
        unpack_bounds(self.0[BOUNDS].load(Relaxed))
    }

    #[inline(always)]
    pub fn set_bounds(self, bounds: Bounds) {
        self.0[BOUNDS].store(pack_bounds(bounds), Relaxed);
    }

    /// The move's place among the game's moves. Nodes stay small this way, whatever a move is.
    #[inline(always)]
    pub fn place(self) -> usize {
        self.0[PLACE].load(Relaxed) as usize
    }

    /// The children's indices; none for a leaf.
    #[inline(always)]
    pub fn children(self) -> Range<usize> {
        let count = self.0[CHILDREN].load(Acquire) as usize;
        let first = if count == 0 {
            0
        } else {
            self.0[FIRST_CHILD].load(Relaxed) as usize
        };
        first..first + count
    }
}

/// PUCT's with a prior, and UCT's without. Under UCT an unvisited move comes before any other.
#[inline(always)]
fn novelty(visits: u32, prior: Option<f32>) -> f32 {
    prior.map_or_else(
        || (visits as f32 + 1e-12).sqrt().recip(),
        |prior| prior / (1.0 + visits as f32),
    )
}

/// A node about to be added.
pub struct Sprout {
    pub place: usize,
    pub bounds: Bounds,
    pub prior: Option<f32>,
}

/// Children lie side by side, and after their parent.
pub struct Tree {
    nodes: Zeroed<Fields>,
    /// Apart from the nodes, so that a search without priors never touches their memory.
    priors: Zeroed<AtomicU32>,
    len: AtomicUsize,
    pub root: usize,
}

impl Tree {
    pub const NODE_BYTES: usize = size_of::<Fields>() + size_of::<AtomicU32>();

    pub const fn empty() -> Self {
        Self {
            nodes: Zeroed::EMPTY,
            priors: Zeroed::EMPTY,
            len: AtomicUsize::new(0),
            root: 0,
        }
    }

    /// Room for as many nodes as fit in `bytes`. Only those in use take memory.
    pub fn with_bytes(bytes: usize) -> Result<Self, MemoryError> {
        Self::with_capacity(bytes / Self::NODE_BYTES).map_err(|_| MemoryError { bytes })
    }

    pub fn with_capacity(nodes: usize) -> Result<Self, MemoryError> {
        let priors = Zeroed::new(nodes)?;
        Ok(Self {
            nodes: Zeroed::new(nodes)?,
            priors,
            ..Self::empty()
        })
    }

    pub fn capacity(&self) -> usize {
        self.nodes.len().min(u32::MAX as usize)
    }

    pub fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    #[inline(always)]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node(&self.nodes[index])
    }

    #[inline(always)]
    pub fn nodes(&self, indices: Range<usize>) -> impl Iterator<Item = Node<'_>> {
        self.nodes[indices].iter().map(Node)
    }

    /// Starts to fetch the first children of a node, which the next step down will read.
    #[inline(always)]
    pub fn prefetch_children(&self, index: usize) {
        let first = self.node(index).children().start;
        for offset in [0, 2, 4, 6] {
            prefetch(self.nodes.as_ptr().wrapping_add(first + offset));
        }
    }

    #[inline(always)]
    pub fn prior(&self, index: usize) -> f32 {
        f32::from_bits(self.priors[index].load(Relaxed))
    }

    /// Drops everything but a new root.
    pub fn restart(&mut self) {
        self.root = 0;
        *self.len.get_mut() = 1;
        self.write(
            0,
            &Sprout {
                place: 0,
                bounds: Bounds::UNKNOWN,
                prior: None,
            },
        );
    }

    /// Reserves a leaf for this thread to expand. Each leaf is tried once, so a full tree costs no work.
    #[inline]
    pub fn claim(&self, index: usize) -> bool {
        let first_child = &self.nodes[index][FIRST_CHILD];
        first_child.load(Relaxed) == 0
            && first_child
                .compare_exchange(0, u32::MAX, Relaxed, Relaxed)
                .is_ok()
    }

    /// Gives a leaf its children, if there is room.
    pub fn expand(&self, index: usize, sprouts: &[Sprout]) {
        let grown = |len: usize| Some(len + sprouts.len()).filter(|&len| len <= self.capacity());
        let Ok(first) = self.len.fetch_update(Relaxed, Relaxed, grown) else {
            return;
        };
        for (offset, sprout) in sprouts.iter().enumerate() {
            self.write(first + offset, sprout);
        }
        self.nodes[index][FIRST_CHILD].store(first as u32, Relaxed);
        self.nodes[index][CHILDREN].store(sprouts.len() as u32, Release);
    }

    #[inline(always)]
    fn write(&self, index: usize, sprout: &Sprout) {
        for (field, value) in self.nodes[index].iter().zip([
            0,
            0,
            pack_bounds(sprout.bounds),
            sprout.place as u32,
            0,
            0,
            novelty(0, sprout.prior).to_bits(),
        ]) {
            field.store(value, Relaxed);
        }
        if let Some(prior) = sprout.prior {
            self.priors[index].store(prior.to_bits(), Relaxed);
        }
    }

    /// Slides the root's subtree to the front, in place, to free the rest. Restarts if `budget` runs out.
    pub fn compact(&mut self, has_priors: bool, budget: &Budget) {
        const BLOCKS_BETWEEN_CHECKS: usize = 256;
        // Blocks of siblings move in the order of their addresses, so none lands on one that has yet to move.
        let mut waiting = BinaryHeap::from([Reverse((self.root as u32, 1, None))]);
        let mut len = 0;
        for moved in 0.. {
            let Some(Reverse((first, count, parent))) = waiting.pop() else {
                break;
            };
            if moved % BLOCKS_BETWEEN_CHECKS == 0 && budget.is_interrupted() {
                return self.restart();
            }
            if let Some(parent) = parent {
                self.nodes[parent as usize][FIRST_CHILD].store(len as u32, Relaxed);
            }
            for old in first as usize..first as usize + count as usize {
                for (to, from) in self.nodes[len].iter().zip(&self.nodes[old]) {
                    to.store(from.load(Relaxed), Relaxed);
                }
                if has_priors {
                    self.priors[len].store(self.priors[old].load(Relaxed), Relaxed);
                }
                match self.node(len).children() {
                    children if children.is_empty() => {
                        self.nodes[len][FIRST_CHILD].store(0, Relaxed)
                    }
                    children => waiting.push(Reverse((
                        children.start as u32,
                        children.len() as u32,
                        Some(len as u32),
                    ))),
                }
                len += 1;
            }
        }
        (self.root, *self.len.get_mut()) = (0, len);
    }
}
