//! Principal-variation search to a fixed depth (Marsland and Campbell, 1982).
//!
//! It is fail-soft negamax. A node's first move gets the full window. The others get a null window,
//! which only tests whether they are better, and are searched again if they are.

use game_core::{Game, Player};

use super::eval::Eval;
use super::ordering::SHARED_DEPTH;
use super::searcher::{Child, Node, Searcher};
use super::transpositions::Stored;
use crate::machinery::budget::Stopped;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::move_list::MoveList;
use crate::machinery::score::seen_by;
use crate::vocabulary::Evaluator;

/// Late move reductions spare this many moves of a node.
const UNREDUCED_MOVES: usize = 3;
/// The plies that a late move goes without. Being even, it keeps who moves at the horizon.
pub const REDUCTION: u32 = 2;
/// No move is reduced with less depth left than this.
pub const REDUCTION_DEPTH: u32 = 4;

/// How a move is searched first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    FullWindow,
    NullWindow,
    /// With a null window, and less deeply.
    Reduced,
}

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// The evaluation of an unfinished position if it lies between `alpha` and `beta`, and
    /// otherwise a bound on it.
    #[inline]
    fn search(&mut self, depth: u32, alpha: Eval, beta: Eval) -> Result<Eval, Stopped> {
        debug_assert!(alpha < beta);
        if depth == 0 {
            self.guesses += 1;
            return Ok(self.static_eval());
        }
        let mut children = self.memory.lists.take();
        let eval = if depth == 1 {
            self.search_frontier(&mut children, alpha, beta)
        } else {
            self.search_node(&mut children, depth, alpha, beta)
        };
        self.memory.lists.give_back(children);
        eval
    }

    #[inline]
    fn search_node(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        depth: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        // 1. List the moves, while the table's entry is on its way from memory.
        with_cpu_features(
            #[inline(always)]
            || self.list_children(children, beta),
        )?;

        // 2. An earlier search may have the answer, or at least a good move. A node with a full
        //    window is searched all the same, so that its line can be reported.
        let ply = self.position.ply();
        let key = self.table.key(self.position.game(), depth);
        let stored = key.and_then(|key| self.table.probe(key, depth, ply));
        if let Some(stored) = stored
            && alpha.next() == beta
            && stored.cuts_off(depth, alpha, beta)
        {
            self.guesses += u64::from(!stored.is_solved);
            return Ok(stored.eval);
        }
        let table_move = stored.and_then(|stored| stored.best_index);

        // 3. Search the moves, and tell other threads meanwhile.
        let in_progress = self.shared.in_progress;
        let marked = key.filter(|_| depth >= SHARED_DEPTH && in_progress.is_enabled());
        marked.inspect(|&key| in_progress.insert(key));
        let mut node = self.begin_node(alpha, beta);
        let result = self.search_children(&mut node, children, table_move, depth);
        marked.inspect(|&key| in_progress.remove(key));
        result?;

        // 4. Store the result.
        if let Some(key) = key {
            let stored = Stored {
                eval: node.best,
                is_lower_bound: node.best > alpha,
                is_upper_bound: node.best < beta,
                depth,
                is_solved: self.is_solved(&node),
                best_index: node.best_index.or(table_move),
            };
            self.table.store(key, stored, ply);
        }
        Ok(node.best)
    }

    #[inline]
    fn search_children(
        &mut self,
        node: &mut Node,
        children: &mut MoveList<Child<G::Move>>,
        table_move: Option<u32>,
        depth: u32,
    ) -> Result<(), Stopped> {
        let table_move = table_move.map(|index| index as usize);
        let table_move = table_move.filter(|&index| index < children.len());
        for tried in 0..children.len() {
            self.counter.budget().poll(tried)?;
            let index = self.next_child(children, tried, table_move, depth, node.beta)?;
            let child = children.get(index);
            let attempt = if tried == 0 {
                Attempt::FullWindow
            } else if tried >= UNREDUCED_MOVES && self.may_reduce(depth, node.alpha) {
                Attempt::Reduced
            } else {
                Attempt::NullWindow
            };
            let eval = self.search_move(child, depth, node.alpha, node.beta, attempt)?;
            if self.record(node, index, &child.mv, eval).is_break() {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn may_reduce(&self, depth: u32, alpha: Eval) -> bool {
        self.shared.is_selective && depth >= REDUCTION_DEPTH && !alpha.is_decisive()
    }

    /// Searches one move of a node with `depth` plies left: first as `attempt` says, and more
    /// thoroughly for as long as it beats `alpha`.
    pub fn search_move(
        &mut self,
        child: &Child<G::Move>,
        depth: u32,
        alpha: Eval,
        beta: Eval,
        mut attempt: Attempt,
    ) -> Result<Eval, Stopped> {
        self.counter.count()?;
        let mover = self.position.game().turn();
        let known = self.enter(child, depth - 1);
        let ply = self.position.ply();
        let guesses = self.guesses;
        let eval = loop {
            let (high, reduction) = match attempt {
                Attempt::FullWindow => (beta, 0),
                Attempt::NullWindow => (alpha.next(), 0),
                Attempt::Reduced => (alpha.next(), REDUCTION),
            };
            self.memory.lines[ply].clear();
            let found = match known.cutoff(alpha, high) {
                Some(eval) => eval,
                None => self.search_for(mover, depth - 1 - reduction, alpha, high)?,
            };
            let eval = known.clamp(found);
            // Where the game's bounds know better, the line does not lead to the result.
            if eval != found {
                self.memory.lines[ply].clear();
            }

            if eval > alpha && reduction > 0 {
                self.guesses = guesses;
                attempt = Attempt::NullWindow;
            } else if alpha < eval && eval < beta && high < beta {
                attempt = Attempt::FullWindow;
            } else {
                break eval;
            }
        };
        self.position.unplay();
        Ok(eval)
    }

    /// Searches with the window and the result in `viewer`'s view.
    #[inline]
    fn search_for(
        &mut self,
        viewer: Player,
        depth: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        // Turns need not alternate, so the window flips only if the player does.
        let next = self.position.game().turn();
        let window = if next == viewer {
            alpha..beta
        } else {
            -beta..-alpha
        };
        let eval = self.search(depth, window.start, window.end)?;
        Ok(seen_by(viewer, next, eval))
    }
}
