//! The last ply of a search, where most of its time goes.
//!
//! Its moves lead straight to the evaluator, so it needs no table, null window or recursion, and is
//! compiled in one piece with the game's code.

use game_core::Game;

use super::eval::Eval;
use super::searcher::{Child, Searcher};
use crate::machinery::budget::Stopped;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::move_list::MoveList;
use crate::vocabulary::Evaluator;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Searches a node with one ply left.
    #[inline]
    pub fn search_frontier(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        with_cpu_features(
            #[inline(always)]
            move || {
                self.list_children(children, beta)?;
                let mut node = self.begin_node(alpha, beta);
                let mut tried = 0;
                while let Some(pick) = children.pick() {
                    self.counter.budget().poll(tried)?;
                    self.counter.count()?;
                    let child = children.get(pick.index);
                    let eval = self.search_leaf(child, node.alpha, beta);
                    if self
                        .record(&mut node, pick.index, &child.mv, eval)
                        .is_break()
                    {
                        break;
                    }
                    tried += 1;
                }
                Ok(node.best)
            },
        )
    }

    /// A move to the horizon, where the evaluator guesses whatever is not proven.
    #[inline(always)]
    fn search_leaf(&mut self, child: &Child<G::Move>, alpha: Eval, beta: Eval) -> Eval {
        let mover = self.position.game().turn();
        self.position.play(child.mv.clone());
        self.memory.lines[self.position.ply()].clear();
        let known = self.known_after(child, mover);
        let eval = if let Some(eval) = known.cutoff(alpha, beta) {
            eval
        } else {
            self.guesses += 1;
            known.clamp(self.evaluate(mover))
        };
        self.position.unplay();
        eval
    }
}
