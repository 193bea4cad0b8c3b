//! An expanded position and its moves, as words in the tree's pool.
//!
//! `N` is the number of payoffs that each has room for. As in a `Game`'s tree, threads read and
//! write statistics without synchronising, and may lose each other's updates. A proof is published
//! only after its payoffs.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use game_core::general::MAX_PLAYERS;

use super::cursor::Kind;

// Word offsets in a node's header, which is followed by its leaf payoffs and its edges.
const COUNT: usize = 0;
const KIND: usize = 1;
const VISITS: usize = 2;
const HAS_PROOFS: usize = 3;
const KEY: usize = 4;
const NODE_WORDS: usize = 8;

// Word offsets in an edge's header, which is followed by its payoffs.
const EDGE_VISITS: usize = 0;
const CHILD: usize = 1;
const PROOF: usize = 2;
const PROBABILITY: usize = 3;
const URGENCY: usize = 4;
const WEIGHT: usize = 5;
const EDGE_WORDS: usize = 6;

/// The size of a node with `edges`, and room for `payoffs` in each.
pub const fn words_for(edges: usize, payoffs: usize) -> usize {
    NODE_WORDS + payoffs + edges * (EDGE_WORDS + payoffs)
}

/// The key of the node that begins `words`.
#[inline]
pub fn key_of(words: &[AtomicU32]) -> u128 {
    let parts = words[KEY..NODE_WORDS].iter().rev();
    parts.fold(0, |key, word| key << 32 | u128::from(word.load(Relaxed)))
}

/// What a position is worth to each player.
#[derive(Clone, Copy)]
pub struct Estimate<const N: usize> {
    pub means: [f32; N],
    /// If the means are exact, the plies of the proof's longest line.
    pub proof: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Node<'a, const N: usize> {
    pub address: u32,
    head: &'a [AtomicU32; NODE_WORDS],
    leaf_means: &'a [AtomicU32; N],
    edges: &'a [AtomicU32],
}

/// A move or an outcome, with what the position after it was worth when it was last visited.
#[derive(Clone, Copy)]
pub struct Edge<'a, const N: usize> {
    head: &'a [AtomicU32; EDGE_WORDS],
    means: &'a [AtomicU32; N],
}

/// The first `LEN` words, and the rest.
#[inline]
fn split<const LEN: usize>(words: &[AtomicU32]) -> (&[AtomicU32; LEN], &[AtomicU32]) {
    words.split_first_chunk().expect("a node has all its words")
}

#[inline]
fn load(word: &AtomicU32) -> f32 {
    f32::from_bits(word.load(Relaxed))
}

#[inline]
fn store(word: &AtomicU32, number: f32) {
    word.store(number.to_bits(), Relaxed);
}

impl<'a, const N: usize> Node<'a, N> {
    /// The node that begins `words`.
    #[inline]
    pub fn at(address: u32, words: &'a [AtomicU32]) -> Self {
        let (head, rest) = split(words);
        let (leaf_means, rest) = split(rest);
        let count = head[COUNT].load(Relaxed) as usize;
        let edges = &rest[..count * (EDGE_WORDS + N)];
        Self {
            address,
            head,
            leaf_means,
            edges,
        }
    }

    /// Makes a node of all `words`. Its edges must then be reset.
    pub fn new(
        address: u32,
        words: &'a [AtomicU32],
        kind: Kind,
        key: u128,
        leaf_means: [f32; N],
    ) -> Self {
        let count = (words.len() - words_for(0, N)) / (EDGE_WORDS + N);
        let kind = match kind {
            Kind::Player(player) => player,
            Kind::Chance => MAX_PLAYERS,
            Kind::Sampled => MAX_PLAYERS + 1,
        };
        words[COUNT].store(count as u32, Relaxed);
        let node = Self::at(address, words);
        node.head[KIND].store(kind as u32, Relaxed);
        node.head[VISITS].store(0, Relaxed);
        node.head[HAS_PROOFS].store(0, Relaxed);
        for (part, word) in node.head[KEY..].iter().enumerate() {
            word.store((key >> (32 * part)) as u32, Relaxed);
        }
        node.set_leaf_means(leaf_means);
        node
    }

    #[inline]
    pub fn set_leaf_means(self, means: [f32; N]) {
        for (word, mean) in self.leaf_means.iter().zip(means) {
            store(word, mean);
        }
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.head[KIND].load(Relaxed) as usize {
            player if player < N => Kind::Player(player),
            MAX_PLAYERS => Kind::Chance,
            _ => Kind::Sampled,
        }
    }

    #[inline]
    pub fn visits(self) -> u32 {
        self.head[VISITS].load(Relaxed)
    }

    /// Counts visits to `edge` before they are made, which steers other threads elsewhere
    /// meanwhile.
    #[inline]
    pub fn add_visits(self, edge: Edge<'_, N>, count: u32) {
        self.head[VISITS].store(self.visits().saturating_add(count), Relaxed);
        edge.head[EDGE_VISITS].store(edge.visits().saturating_add(count), Relaxed);
    }

    /// Takes back visits that were counted but not made.
    #[inline]
    pub fn remove_visits(self, edge: Edge<'_, N>, count: u32) {
        self.head[VISITS].store(self.visits().saturating_sub(count), Relaxed);
        edge.head[EDGE_VISITS].store(edge.visits().saturating_sub(count), Relaxed);
    }

    /// Whether any edge is proven.
    #[inline]
    pub fn has_proofs(self) -> bool {
        self.head[HAS_PROOFS].load(Relaxed) != 0
    }

    #[inline]
    pub fn leaf_means(self) -> [f32; N] {
        self.leaf_means.each_ref().map(load)
    }

    #[inline]
    pub fn edge(self, index: usize) -> Edge<'a, N> {
        Edge::at(&self.edges[index * (EDGE_WORDS + N)..])
    }

    /// One for each of the game's moves, in its order.
    #[inline]
    pub fn edges(self) -> impl ExactSizeIterator<Item = Edge<'a, N>> {
        self.edges.chunks_exact(EDGE_WORDS + N).map(Edge::at)
    }

    /// Sets the estimate of one of its edges.
    #[inline]
    pub fn set(self, edge: Edge<'_, N>, estimate: &Estimate<N>) {
        for (word, mean) in edge.means.iter().zip(estimate.means) {
            store(word, mean);
        }
        edge.head[PROOF].store(estimate.proof.map_or(0, |plies| plies + 1), Release);
        if estimate.proof.is_some() {
            self.head[HAS_PROOFS].store(1, Relaxed);
        }
    }
}

impl<'a, const N: usize> Edge<'a, N> {
    #[inline]
    fn at(words: &'a [AtomicU32]) -> Self {
        let (head, rest) = split(words);
        Self {
            head,
            means: split(rest).0,
        }
    }

    #[inline]
    pub fn reset(self, probability: f32) {
        self.head[EDGE_VISITS].store(0, Relaxed);
        self.head[CHILD].store(0, Relaxed);
        store(&self.head[PROBABILITY], probability);
        self.set_weight(0.0);
    }

    #[inline]
    pub fn visits(self) -> u32 {
        self.head[EDGE_VISITS].load(Relaxed)
    }

    #[inline]
    pub fn probability(self) -> f32 {
        load(&self.head[PROBABILITY])
    }

    /// Its cached term of the selection formula: `1 / sqrt(n)` for a move, `p / (n + u)` for an
    /// outcome.
    #[inline]
    pub fn urgency(self) -> f32 {
        load(&self.head[URGENCY])
    }

    #[inline]
    pub fn set_urgency(self, urgency: f32) {
        store(&self.head[URGENCY], urgency);
    }

    /// Its weight in its node's value, unless it is proven.
    #[inline]
    pub fn weight(self) -> f32 {
        load(&self.head[WEIGHT])
    }

    #[inline]
    pub fn set_weight(self, weight: f32) {
        store(&self.head[WEIGHT], weight);
    }

    /// The address of the position after it, once that is expanded.
    #[inline]
    pub fn child(self) -> Option<u32> {
        Some(self.head[CHILD].load(Acquire)).filter(|&address| address != 0)
    }

    #[inline]
    pub fn set_child(self, address: u32) {
        self.head[CHILD].store(address, Release);
    }

    #[inline]
    pub fn proof(self) -> Option<u32> {
        self.head[PROOF].load(Acquire).checked_sub(1)
    }

    #[inline]
    pub fn mean(self, player: usize) -> f32 {
        load(&self.means[player])
    }

    #[inline]
    pub fn means(self) -> [f32; N] {
        self.means.each_ref().map(load)
    }

    #[inline]
    pub fn estimate(self) -> Estimate<N> {
        let proof = self.proof();
        Estimate {
            means: self.means(),
            proof,
        }
    }
}
