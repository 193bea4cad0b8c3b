//! The nodes, and a hash table that finds one by its key. Positions with one key share a node, so
//! the tree of a game with keys is a graph, which may have cycles.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::node::{Node, key_of, words_for};
use super::parameters::{HASH_TABLE_DIVISOR, MAX_PROBES, MIN_SLOTS};
use super::range::PayoffRange;
use crate::machinery::budget::Budget;
use crate::machinery::memory::{MemoryError, ZeroedArray};
use crate::machinery::node_pool::{DEFAULT_BYTES, NodePool};
use crate::machinery::table::short_hash;

/// The payoffs that nodes have room for, in a game of so many players.
pub fn payoffs_for(players: usize) -> usize {
    players.next_power_of_two().max(2)
}

pub struct Tree {
    pool: NodePool<AtomicU32>,
    /// The size that the cap on the hash table follows.
    max_bytes: usize,
    /// Each holds a key's hash above its node's address, or 0.
    slots: ZeroedArray<AtomicU64>,
    players: usize,
    pub range: PayoffRange,
}

impl Tree {
    pub const fn growing() -> Self {
        Self {
            pool: NodePool::empty(),
            max_bytes: DEFAULT_BYTES,
            slots: ZeroedArray::EMPTY,
            players: 0,
            range: PayoffRange::empty(),
        }
    }

    /// Empties the tree, and fixes its memory at `bytes`.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), MemoryError> {
        let pool = NodePool::fixed(bytes - bytes / HASH_TABLE_DIVISOR);
        *self = Self {
            pool: pool.map_err(|_| MemoryError { bytes })?,
            max_bytes: bytes,
            ..Self::growing()
        };
        Ok(())
    }

    pub const fn players(&self) -> usize {
        self.players
    }

    pub fn bytes_in_use(&self) -> usize {
        self.pool.bytes_in_use() + size_of_val(&*self.slots)
    }

    /// Whether nodes can be found by key, and so may be shared.
    #[inline]
    pub fn is_graph(&self) -> bool {
        !self.slots.is_empty()
    }

    pub fn is_half_full(&self) -> bool {
        self.pool.is_half_full()
    }

    /// Lets no later search find the nodes.
    pub const fn forget(&mut self) {
        self.players = 0;
    }

    /// Clears the tree, and makes room for a root with `edges`. Fails only if out of memory.
    pub fn restart(&mut self, edges: usize, players: usize) -> Option<()> {
        let words = 1 + words_for(edges, payoffs_for(players));
        self.pool.restart(words)?;
        self.slots = ZeroedArray::EMPTY;
        self.players = players;
        self.range = PayoffRange::empty();
        // No node has the address 0.
        self.pool.allocate(1).map(drop)
    }

    #[inline]
    pub fn node<const N: usize>(&self, address: u32) -> Node<'_, N> {
        debug_assert_eq!(N, payoffs_for(self.players));
        Node::at(address, self.pool.nodes_from(address))
    }

    /// The address and the words for a node with `edges`; `None` if there is no room.
    #[inline]
    pub fn allocate(&self, edges: usize) -> Option<(u32, &[AtomicU32])> {
        let count = words_for(edges, payoffs_for(self.players));
        let address = self.pool.allocate(count)?;
        Some((address, self.pool.nodes(address, count)))
    }

    /// The address of the node with `key`.
    #[inline]
    pub fn find(&self, key: u128) -> Option<u32> {
        let hash = short_hash(key);
        let words = probes(&self.slots, hash).map(|slot| slot.load(Acquire));
        words
            .take_while(|&word| word != 0)
            .filter(|word| (word >> 32) as u32 == hash)
            .map(|word| word as u32)
            .find(|&address| key_of(self.pool.nodes_from(address)) == key)
    }

    /// Makes a fully initialised node visible to [`Self::find`].
    #[inline]
    pub fn publish(&self, key: u128, address: u32) {
        let word = u64::from(short_hash(key)) << 32 | u64::from(address);
        insert(&self.slots, word);
    }

    /// Grows the hash table to suit the node count, and returns how many more nodes it has room
    /// for.
    pub fn grow_slots(&mut self, budget: &Budget) -> u64 {
        let smallest_node = words_for(2, payoffs_for(self.players)) * size_of::<AtomicU32>();
        let nodes = self.pool.bytes_in_use() / smallest_node;
        let max_bytes = self.max_bytes / HASH_TABLE_DIVISOR;
        let most = max_bytes / size_of::<AtomicU64>();
        if 3 * nodes >= self.slots.len() && self.slots.len() < most {
            let wanted = (8 * nodes).max(MIN_SLOTS).min(most);
            match self.rehashed(wanted, budget) {
                Some(slots) => self.slots = slots,
                None => return u64::MAX,
            }
        }
        if self.slots.len() < most {
            (self.slots.len() / 2)
                .saturating_sub(nodes)
                .max(MIN_SLOTS / 8) as u64
        } else {
            u64::MAX
        }
    }

    fn rehashed(&self, count: usize, budget: &Budget) -> Option<ZeroedArray<AtomicU64>> {
        let slots = ZeroedArray::if_room(count * size_of::<AtomicU64>())?;
        for stretch in self.slots.chunks(MIN_SLOTS) {
            budget.check().ok()?;
            let words = stretch.iter().map(|slot| slot.load(Relaxed));
            words
                .filter(|&word| word != 0)
                .for_each(|word| insert(&slots, word));
        }
        Some(slots)
    }
}

#[inline]
fn probes(slots: &[AtomicU64], hash: u32) -> impl Iterator<Item = &AtomicU64> {
    let home = (u64::from(hash) * slots.len() as u64) >> 32;
    slots[home as usize..].iter().take(MAX_PROBES)
}

fn insert(slots: &[AtomicU64], word: u64) {
    if let Some(slot) = probes(slots, (word >> 32) as u32).find(|slot| slot.load(Relaxed) == 0) {
        slot.store(word, Release);
    }
}
