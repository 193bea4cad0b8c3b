//! How threads divide one iteration (ABDADA): each defers the moves that another is searching, and
//! aborts a node as soon as another has finished it.

use super::eval::Eval;
use super::transpositions::{Stored, Transpositions};
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::Stopped;
use crate::machinery::table::TableKey;

/// A node that other threads may search too.
#[derive(Clone, Copy)]
pub struct SharedNode {
    pub key: TableKey,
    pub depth: u32,
    pub alpha: Eval,
    pub beta: Eval,
    pub ply: usize,
}

/// The shared nodes on one thread's current line.
pub struct SharedNodes<'a> {
    in_progress: &'a InProgress,
    /// Those with a null window, from the root down. A PV node must be searched for its line.
    abortable: Vec<SharedNode>,
    /// The ply and result of a node that another thread finished, while the search unwinds to it.
    finished: Option<(usize, Stored)>,
}

impl<'a> SharedNodes<'a> {
    pub fn new(in_progress: &'a InProgress) -> Self {
        Self {
            in_progress,
            abortable: Vec::new(),
            finished: None,
        }
    }

    /// Marks `node` as in progress. Returns `Stopped` if another thread has finished an ancestor;
    /// the search then unwinds to that, where [`Self::leave`] returns its result.
    pub fn enter(&mut self, node: SharedNode, table: &Transpositions) -> Result<(), Stopped> {
        self.finished = self.abortable.iter().find_map(|node| {
            let stored = table.probe(node.key, node.depth, node.ply)?;
            let is_final = stored.cuts_off(node.depth, node.alpha, node.beta);
            is_final.then_some((node.ply, stored))
        });
        if self.finished.is_some() {
            return Err(Stopped);
        }
        self.in_progress.insert(node.key);
        if node.alpha.next() == node.beta {
            self.abortable.push(node);
        }
        Ok(())
    }

    /// Ends the search of the node at `ply`. Returns another thread's result, if that came first.
    pub fn leave(&mut self, key: TableKey, ply: usize) -> Option<Stored> {
        self.in_progress.remove(key);
        self.abortable.pop_if(|last| last.ply == ply);
        let (_, stored) = self.finished.take_if(|it| it.0 == ply)?;
        Some(stored)
    }
}
