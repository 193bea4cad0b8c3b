//! The moves between a graph's positions.

use crate::machinery::budget::Stopped;

/// Why a graph cannot be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// It has reached its cap, or the system has no more memory.
    Full,
    /// A position cannot be told from others.
    NoId,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A move to an unfinished position: `2 * number`, plus 1 if the turn changes.
pub type Edge = u32;

/// The mover's best result among moves that end the game at once; `Loss` if there are none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    #[default]
    Loss,
    Draw,
    Win,
}

/// A position's [`Ending`] in the low two bits, and above them the number of its edges.
#[derive(Clone, Copy)]
pub struct Node(u32);

impl Node {
    #[inline]
    pub fn new(ending: Ending, degree: usize) -> Self {
        Self((degree as u32) << 2 | ending as u32)
    }

    #[inline]
    pub fn degree(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    pub fn ends_in(self, ending: Ending) -> bool {
        self.0 & 3 == ending as u32
    }
}

/// The moves of consecutive positions. A finished position is not stored, and nor are the edges of
/// one that is won at once.
#[derive(Default)]
pub struct Moves {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Moves {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }

    /// Points the edge at `index`, if there is one, to the position with this `number`.
    #[inline]
    pub fn set_target(&mut self, index: Option<usize>, number: u32) {
        if let Some(index) = index {
            self.edges[index] |= number << 1;
        }
    }

    /// Makes room for `other` to be appended.
    pub fn reserve_for(&mut self, other: &Self) -> Result<(), Halt> {
        let nodes = self.nodes.try_reserve(other.nodes.len());
        let edges = self.edges.try_reserve(other.edges.len());
        nodes.and(edges).map_err(|_| Halt::Full)
    }
}
