//! How threads divide one iteration: each leaves for last the moves that another is searching, and
//! drops a node as soon as another has finished it.

use game_core::Game;

use super::eval::Eval;
use super::memory::Child;
use super::searcher::{Node, Searcher};
use super::transpositions::Stored;
use crate::machinery::budget::Stopped;
use crate::machinery::table::TableKey;
use crate::vocabulary::Evaluator;

/// The depth from which nodes are shared in an iteration to `depth`. The nodes that lie nearer the
/// horizon are too many and too small to repay the traffic between cores.
pub fn shared_depth(depth: u32, threads: usize) -> u32 {
    if threads > 1 {
        (depth / 2).clamp(2, 6)
    } else {
        u32::MAX
    }
}

/// A node with a null window. One with a full window must be searched for its line in any case.
struct SharedNode {
    key: TableKey,
    depth: u32,
    alpha: Eval,
    ply: usize,
}

/// The nodes on one thread's current line that other threads may finish first.
#[derive(Default)]
pub struct SharedWork {
    /// From the root down.
    line: Vec<SharedNode>,
    /// The ply and result of a node that another has finished, while the search unwinds to it.
    overtaken: Option<(usize, Stored)>,
}

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Whether another thread is searching the position after a move of a node at `depth`.
    #[inline]
    pub fn is_in_progress(&mut self, child: &Child<G::Move>, depth: u32) -> bool {
        depth > self.shared.shared_depth && self.is_marked(child, depth)
    }

    #[inline(never)]
    fn is_marked(&mut self, child: &Child<G::Move>, depth: u32) -> bool {
        self.position.play(child.mv.clone());
        let key = self.table.key(self.position.game(), depth - 1);
        self.position.unplay();
        key.is_some_and(|key| self.shared.in_progress.contains(key))
    }

    /// Tells other threads of `node`. Stops if one of them has finished a node above it, for
    /// [`Self::leave_shared`] to take up there.
    #[inline(never)]
    pub fn enter_shared(&mut self, key: TableKey, node: &Node, depth: u32) -> Result<(), Stopped> {
        for above in &self.shared_work.line {
            if let Some(stored) = self.table.probe(above.key, above.depth, above.ply)
                && stored.cuts_off(above.depth, above.alpha, above.alpha.next())
            {
                self.shared_work.overtaken = Some((above.ply, stored));
                return Err(Stopped);
            }
        }
        self.shared.in_progress.insert(key);
        if node.alpha.next() == node.beta {
            self.shared_work.line.push(SharedNode {
                key,
                depth,
                alpha: node.alpha,
                ply: self.position.ply(),
            });
        }
        Ok(())
    }

    /// Ends the search of `node` at `ply`. Returns another thread's result, if that came first.
    #[inline(never)]
    pub fn leave_shared(&mut self, key: TableKey, node: &Node, ply: usize) -> Option<Eval> {
        self.shared.in_progress.remove(key);
        self.shared_work.line.pop_if(|last| last.ply == ply);
        let (_, stored) = self.shared_work.overtaken.take_if(|it| it.0 == ply)?;
        while self.position.ply() > ply {
            self.unplay();
        }
        self.guesses = node.guesses_at_start + u64::from(!stored.is_solved);
        Some(stored.eval)
    }
}
