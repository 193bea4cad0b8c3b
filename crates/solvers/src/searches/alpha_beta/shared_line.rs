//! The nodes on one thread's current line that another thread may finish first.

use super::eval::Eval;
use super::transpositions::{Stored, Transpositions};
use crate::machinery::table::TableKey;

/// A null-window node. A PV node is never dropped, since it must be searched for its line.
pub struct SharedNode {
    pub key: TableKey,
    pub depth: u32,
    pub alpha: Eval,
    pub ply: usize,
}

#[derive(Default)]
pub struct SharedLine {
    /// From the root down.
    nodes: Vec<SharedNode>,
    /// The ply and result of a node that another has finished, while the search unwinds to it.
    overtaken: Option<(usize, Stored)>,
}

impl SharedLine {
    pub fn enter(&mut self, node: SharedNode) {
        self.nodes.push(node);
    }

    /// Whether `table` has the result of a node on the line, which [`Self::leave`] then returns.
    pub fn is_overtaken(&mut self, table: &Transpositions) -> bool {
        self.overtaken = self.nodes.iter().find_map(|node| {
            let stored = table.probe(node.key, node.depth, node.ply)?;
            let is_final = stored.cuts_off(node.depth, node.alpha, node.alpha.next());
            is_final.then_some((node.ply, stored))
        });
        self.overtaken.is_some()
    }

    /// Leaves the node at `ply`. Returns another thread's result, if that came first.
    pub fn leave(&mut self, ply: usize) -> Option<Stored> {
        self.nodes.pop_if(|last| last.ply == ply);
        let (_, stored) = self.overtaken.take_if(|it| it.0 == ply)?;
        Some(stored)
    }
}
