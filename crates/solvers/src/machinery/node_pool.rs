//! The memory of a search tree: a bump allocator over chunks, which are mapped as they are needed.
//!
//! Nodes never move while threads search, so the pool can grow under them. A node's address is its
//! chunk in the top 5 bits, and its place in the chunk below.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::memory::{HUGE_PAGE, MemoryError, Zeroable, ZeroedArray};

/// The bits of an address that hold the offset within its chunk.
const PLACE_BITS: u32 = 27;
const MAX_CHUNKS: usize = 1 << (u32::BITS - PLACE_BITS);
/// The cap on a growing pool.
pub const DEFAULT_BYTES: usize = 512 << 20;

struct Chunk<Node> {
    bytes: usize,
    /// Empty if the system refused it.
    nodes: OnceLock<ZeroedArray<Node>>,
}

pub struct NodePool<Node> {
    chunks: Vec<Chunk<Node>>,
    /// The address after the last node in use.
    end: AtomicU32,
    /// Whether the caller chose its size.
    is_fixed: bool,
}

impl<Node: Zeroable> NodePool<Node> {
    /// Small enough that the offset one past a chunk's last node still fits in an address.
    const MAX_CHUNK_BYTES: usize = size_of::<Node>().next_power_of_two() << (PLACE_BITS - 1);

    pub const fn empty() -> Self {
        Self {
            chunks: Vec::new(),
            end: AtomicU32::new(0),
            is_fixed: false,
        }
    }

    /// A pool that doubles up to [`DEFAULT_BYTES`], and whose first chunk holds at least `nodes`.
    fn growing(nodes: usize) -> Self {
        let mut pool = Self::empty();
        let mut bytes = (nodes * size_of::<Node>()).next_multiple_of(HUGE_PAGE);
        let mut total = 0;
        while bytes > 0 {
            let nodes = OnceLock::new();
            pool.chunks.push(Chunk { bytes, nodes });
            total += bytes;
            bytes = total.min(DEFAULT_BYTES.saturating_sub(total));
        }
        pool
    }

    /// A pool of `bytes`, all of which the system has granted.
    pub fn fixed(bytes: usize) -> Result<Self, MemoryError> {
        // A system that overcommits may grant in pieces what it would refuse as a whole.
        ZeroedArray::<Node>::with_bytes(bytes)?;
        let mut pool = Self::empty();
        pool.is_fixed = true;
        for start in (0..bytes).step_by(Self::MAX_CHUNK_BYTES).take(MAX_CHUNKS) {
            let size = Self::MAX_CHUNK_BYTES.min(bytes - start);
            let nodes = ZeroedArray::with_bytes(size).map_err(|_| MemoryError { bytes })?;
            pool.chunks.push(Chunk {
                bytes: size,
                nodes: nodes.into(),
            });
        }
        Ok(pool)
    }

    /// Frees all nodes, and makes room for `nodes` side by side even in a pool that was fixed at
    /// less. Fails only if out of memory.
    pub fn restart(&mut self, nodes: usize) -> Option<()> {
        let bytes = nodes * size_of::<Node>();
        if self.chunks.first().is_none_or(|chunk| chunk.bytes < bytes) {
            *self = if self.is_fixed {
                Self::fixed(bytes).ok()?
            } else {
                Self::growing(nodes)
            };
        }
        self.rewind();
        Some(())
    }

    /// The address of `count` unused nodes side by side; `None` at the cap or the end of memory.
    pub fn allocate(&self, count: usize) -> Option<u32> {
        let bump = |end| Some(self.next_fit(end, count)? + count as u32);
        let end = self.end.fetch_update(Relaxed, Relaxed, bump).ok()?;
        self.next_fit(end, count)
    }

    /// The first address from `end` on with room for `count` nodes in one chunk.
    fn next_fit(&self, end: u32, count: usize) -> Option<u32> {
        let (first_chunk, mut place) = split(end);
        for (number, chunk) in self.chunks.iter().enumerate().skip(first_chunk) {
            let map = || ZeroedArray::if_room(chunk.bytes).unwrap_or(ZeroedArray::EMPTY);
            let nodes = chunk.nodes.get_or_init(map);
            if place + count <= nodes.len() {
                return Some((number << PLACE_BITS | place) as u32);
            } else if nodes.is_empty() {
                break;
            }
            place = 0;
        }
        None
    }

    /// The `count` nodes from an address that [`Self::allocate`] gave.
    #[inline]
    pub fn nodes(&self, first: u32, count: usize) -> &[Node] {
        &self.nodes_from(first)[..count]
    }

    /// The nodes from `first` to the end of its chunk, for nodes that store their own length.
    #[inline]
    pub fn nodes_from(&self, first: u32) -> &[Node] {
        let (chunk, place) = split(first);
        let nodes = self.chunks[chunk].nodes.get();
        &nodes.expect("an address in use is mapped")[place..]
    }

    /// Resets allocation to the first address. Chunks that the system refused will be tried again.
    ///
    /// Nodes keep their contents until their addresses are given out again.
    pub fn rewind(&mut self) {
        *self.end.get_mut() = 0;
        for chunk in &mut self.chunks {
            if chunk.was_refused() {
                chunk.nodes.take();
            }
        }
    }

    pub fn bytes_in_use(&self) -> usize {
        let (chunk, place) = split(self.end.load(Relaxed));
        let full: usize = self.chunks[..chunk].iter().map(|chunk| chunk.bytes).sum();
        full + place * size_of::<Node>()
    }

    /// Whether more than half of what the pool can have is in use.
    pub fn is_half_full(&self) -> bool {
        let available = self.chunks.iter().take_while(|chunk| !chunk.was_refused());
        self.bytes_in_use() > available.map(|chunk| chunk.bytes).sum::<usize>() / 2
    }
}

impl<Node: Zeroable> Chunk<Node> {
    fn was_refused(&self) -> bool {
        self.nodes.get().is_some_and(|nodes| nodes.is_empty())
    }
}

/// An address's chunk, and its place in that.
#[inline]
fn split(address: u32) -> (usize, usize) {
    let place = address & ((1 << PLACE_BITS) - 1);
    ((address >> PLACE_BITS) as usize, place as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    type NodePool = super::NodePool<[AtomicU32; 7]>;

    fn mapped_bytes(pool: &NodePool) -> usize {
        let mapped = pool.chunks.iter().filter(|it| it.nodes.get().is_some());
        mapped.map(|chunk| chunk.bytes).sum()
    }

    #[test]
    fn it_maps_at_most_twice_what_it_uses_and_keeps_to_its_cap() {
        let pool = NodePool::growing(1);
        assert_eq!(mapped_bytes(&pool), 0);
        while let Some(first) = pool.allocate(10_000) {
            assert_eq!(pool.nodes(first, 10_000).len(), 10_000);
            assert!(mapped_bytes(&pool) <= HUGE_PAGE.max(2 * pool.bytes_in_use()));
        }
        assert_eq!(mapped_bytes(&pool), DEFAULT_BYTES);
        assert!(pool.bytes_in_use() > DEFAULT_BYTES / 100 * 99);
    }

    #[test]
    fn a_refused_chunk_ends_growth_until_the_pool_is_rewound() {
        let mut pool = NodePool::growing(1);
        pool.chunks[1].nodes = ZeroedArray::EMPTY.into();
        assert_eq!(pool.allocate(50_000), Some(0));
        assert_eq!(pool.allocate(50_000), None);
        assert!(pool.is_half_full());
        assert_eq!(pool.allocate(7), Some(50_000));

        pool.rewind();
        assert_eq!(pool.allocate(50_000), Some(0));
        assert_eq!(pool.allocate(50_000), Some(1 << PLACE_BITS));
    }
}
