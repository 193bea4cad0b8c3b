//! How threads divide one iteration (ABDADA): each defers the moves that another is searching, and
//! aborts a node as soon as another has finished it.

use game_core::Game;

use super::eval::Eval;
use super::memory::Child;
use super::searcher::{Node, Searcher};
use super::shared_line::SharedNode;
use crate::machinery::budget::Stopped;
use crate::machinery::table::TableKey;
use crate::vocabulary::Evaluator;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Whether another thread is searching the position after a move of a node at `depth`.
    #[inline]
    pub fn is_in_progress(&mut self, child: &Child<G::Move>, depth: u32) -> bool {
        depth > self.shared.split_depth && self.is_marked(child, depth)
    }

    #[inline(never)]
    fn is_marked(&mut self, child: &Child<G::Move>, depth: u32) -> bool {
        self.position.play(child.mv.clone());
        let key = self.table.key(self.position.game(), depth - 1);
        self.position.unplay();
        key.is_some_and(|key| self.shared.in_progress.contains(key))
    }

    /// Marks `node` as in progress. Returns `Stopped` if another thread has finished an ancestor;
    /// the search then unwinds to that, where [`Self::leave_shared`] returns its result.
    #[inline(never)]
    pub fn enter_shared(&mut self, key: TableKey, node: &Node, depth: u32) -> Result<(), Stopped> {
        if self.shared_line.is_overtaken(&self.table) {
            return Err(Stopped);
        }
        self.shared.in_progress.insert(key);
        if node.alpha.next() == node.beta {
            self.shared_line.enter(SharedNode {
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
        let stored = self.shared_line.leave(ply)?;
        while self.position.ply() > ply {
            self.unplay();
        }
        self.guesses = node.guesses_at_start + u64::from(!stored.is_solved);
        Some(stored.eval)
    }
}
