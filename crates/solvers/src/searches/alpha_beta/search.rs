//! Principal-variation search to a fixed depth (Marsland and Campbell, 1982), and the quiescence
//! search beyond it (Shannon, 1950; Beal, 1990).
//!
//! It is fail-soft negamax, and the steps of a node are numbered from top to bottom. The last ply,
//! where most of the time goes, needs few of them and has a loop of its own at the end.

use std::ops::Range;

use game_core::{Game, Player};

use super::eval::{Eval, EvalBounds};
use super::parallel::SharedNode;
use super::parameters::{QUIESCENCE_PLIES, late_move_reduction, null_move_reduction};
use super::searcher::{Child, Node, Searcher};
use super::transpositions::{Stored, table_depth};
use crate::machinery::budget::Stopped;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::may_have_noisy_moves;
use crate::machinery::move_list::MoveList;
use crate::machinery::score::seen_by;
use crate::vocabulary::{Evaluator, SEARCH_PLY_LIMIT};

/// How a move is searched first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    FullWindow,
    /// With a null window, reduced by this many plies.
    NullWindow(u32),
}

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// The evaluation of an unfinished position if it lies between `alpha` and `beta`, and
    /// otherwise a bound on it.
    #[inline(always)]
    fn search(&mut self, depth: u32, alpha: Eval, beta: Eval) -> Result<Eval, Stopped> {
        debug_assert!(alpha < beta);

        // 1. At the horizon, play out the noisy moves and evaluate.
        if depth == 0 {
            return self.quiesce(Self::static_eval, QUIESCENCE_PLIES, alpha, beta);
        }

        // 2. In a selective search, prune if the static evaluation is far outside the window.
        let is_null_window = alpha.next() == beta;
        let static_eval = if self.iteration.is_selective {
            self.eval_for_pruning()
        } else {
            None
        };
        let static_eval = static_eval.filter(|_| is_null_window && !beta.is_decisive());
        if let Some(eval) = static_eval
            && let Some(pruned) = self.prune(eval, depth, alpha)?
        {
            return Ok(pruned);
        }

        // 3. The last ply costs less than a probe of the table.
        if depth < table_depth::<G>() {
            self.search_frontier(None, QUIESCENCE_PLIES, alpha, beta)
        } else {
            self.search_interior(static_eval, depth, alpha, beta)
        }
    }

    /// Goes on from [`Self::search`] at the nodes that are deep enough for the table.
    #[inline(never)]
    fn search_interior(
        &mut self,
        static_eval: Option<Eval>,
        depth: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        // 4. Probe the table for a cutoff, or at least a move. A PV node takes no cutoff, so that
        // its line can be reported.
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

        // 5. Null-move pruning (Donninger, 1993): if passing fails high, some move will too.
        if depth > 1 && static_eval >= Some(beta) && self.null_move_cuts_off(depth, beta)? {
            return Ok(beta);
        }

        // 6. Search the moves, with the node marked as in progress. If another thread finishes it
        // first, take that result.
        let mut node = self.begin_node(alpha, beta);
        let shared_key = key.filter(|_| depth >= self.iteration.split_depth);
        if let Some(key) = shared_key {
            let shared = SharedNode {
                key,
                depth,
                alpha,
                beta,
                ply,
            };
            self.shared_nodes.enter(shared, &self.table)?;
        }
        let mut children = self.data.lists.take();
        let result = self.search_children(&mut node, &mut children, table_move, depth);
        self.data.lists.give_back(children);
        if let Some(stored) = shared_key.and_then(|key| self.shared_nodes.leave(key, ply)) {
            while self.position.ply() > ply {
                self.unplay();
            }
            self.guesses = node.guesses_at_start + u64::from(!stored.is_solved);
            return Ok(stored.eval);
        }
        result?;

        // 7. Store the result.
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

    /// Step 6: the move loop.
    #[inline]
    fn search_children(
        &mut self,
        node: &mut Node,
        children: &mut MoveList<Child<G::Move>>,
        table_move: Option<u32>,
        depth: u32,
    ) -> Result<(), Stopped> {
        with_cpu_features!(|| self.list_children(children, node.beta))?;
        let table_move = table_move.map(|index| index as usize);
        let table_move = table_move.filter(|&index| index < children.len());
        let may_reduce = self.iteration.is_selective && !self.position.game().is_threatened();

        // Without quiescence many evaluators favour whoever moved last, so reduce by even plies.
        let step = if may_have_noisy_moves::<G>() { 1 } else { 2 };

        for tried in 0..children.len() {
            // 6.1. Pick the most promising move.
            self.counter.budget().poll(tried)?;
            let index = self.next_child(children, tried, table_move, depth, node.beta)?;
            let child = children.get(index);

            // 6.2. The first move gets the full window. The others get a null window, and late move
            // reductions unless a win or loss is at stake, whose proof those would only delay.
            let attempt = if tried == 0 {
                Attempt::FullWindow
            } else if may_reduce && !node.alpha.is_decisive() {
                Attempt::NullWindow(late_move_reduction(depth, tried, step))
            } else {
                Attempt::NullWindow(0)
            };

            // 6.3. Search it.
            let eval = self.search_move(child, depth, node.alpha, node.beta, attempt)?;

            // 6.4. Raise alpha. On a beta cutoff, update the killers and the history.
            if self.record(node, index, &child.mv, eval).is_break() {
                self.learn_from_cutoff(children, index, depth);
                break;
            }
        }
        Ok(())
    }

    /// Step 6.3: searches one move of a node with `depth` plies left.
    pub fn search_move(
        &mut self,
        child: &Child<G::Move>,
        depth: u32,
        alpha: Eval,
        beta: Eval,
        attempt: Attempt,
    ) -> Result<Eval, Stopped> {
        self.counter.count()?;
        let mover = self.position.game().turn();
        let known = self.enter(child, depth - 1);
        self.clear_pv();

        // The rules or the game's bounds may settle it, and a repetition is a draw.
        let eval = if let Some(eval) = known.cutoff(alpha, beta) {
            eval
        } else if self.is_repetition() {
            known.clamp(Eval::DRAW)
        } else {
            self.search_after(mover, known, depth - 1, alpha..beta, attempt)?
        };
        self.unplay();
        Ok(eval)
    }

    /// Searches the position after `mover`'s move as `attempt` says. If that beats alpha, it
    /// re-searches without the reduction, then with the full window. The window and the result are
    /// from `mover`'s point of view.
    #[inline]
    fn search_after(
        &mut self,
        mover: Player,
        known: EvalBounds,
        mut depth: u32,
        window: Range<Eval>,
        mut attempt: Attempt,
    ) -> Result<Eval, Stopped> {
        let Range {
            start: alpha,
            end: beta,
        } = window;

        // A threat leaves few replies, so it is extended by a ply rather than reduced.
        if self.may_extend(depth) && self.position.game().is_threatened() {
            depth += 1;
            if attempt != Attempt::FullWindow {
                attempt = Attempt::NullWindow(0);
            }
        }

        let guesses = self.guesses;
        loop {
            let (high, reduction) = match attempt {
                Attempt::FullWindow => (beta, 0),
                Attempt::NullWindow(reduction) => (alpha.next(), reduction),
            };
            let eval = if known.lower >= high {
                known.lower
            } else {
                let (low, high) = self.window_after(mover, alpha, high);
                let found = self.search(depth - reduction, low, high)?;
                self.clamp(known, seen_by(mover, self.position.game().turn(), found))
            };

            if eval > alpha && reduction > 0 {
                self.guesses = guesses;
                attempt = Attempt::NullWindow(0);
            } else if alpha < eval && eval < beta && high < beta {
                attempt = Attempt::FullWindow;
            } else {
                return Ok(eval);
            }
            self.clear_pv();
        }
    }

    /// Step 2. Returns the null-window result if the node is pruned.
    #[inline(never)]
    fn prune(&mut self, eval: Eval, depth: u32, alpha: Eval) -> Result<Option<Eval>, Stopped> {
        let volatility = &self.data.statistics.volatility;
        // Reverse futility pruning: the opponent will not allow a position this good.
        if volatility.is_far_above(eval, alpha.next(), depth) {
            self.guesses += 1;
            return Ok(Some(eval));
        }
        // Razoring: in one this bad, only a noisy move could help.
        if volatility.is_far_below(eval, alpha, depth) {
            let eval = self.quiesce(|_| eval, QUIESCENCE_PLIES, alpha, alpha.next())?;
            return Ok(Some(eval).filter(|&eval| eval <= alpha));
        }
        Ok(None)
    }

    /// Step 5: whether a shallow search reaches `beta` after a pass.
    #[inline(never)]
    fn null_move_cuts_off(&mut self, depth: u32, beta: Eval) -> Result<bool, Stopped> {
        let mover = self.position.game().turn();
        let ply = self.position.ply();
        if self.data.stack[ply].follows_null_move || !self.position.play_null_move() {
            return Ok(false);
        }
        self.begin_ply(true);
        let guesses = self.guesses;
        let mut cuts_off = false;
        if self.position.game().outcome().is_none() {
            let (low, high) = self.window_after(mover, Eval(beta.0 - 1), beta);
            let found = self.search(depth.saturating_sub(null_move_reduction(depth)), low, high)?;
            // A null move proves nothing. So if its search used no guess, the end of the game is in
            // reach: take no cutoff, and search for a real proof.
            cuts_off = seen_by(mover, self.position.game().turn(), found) >= beta
                && self.guesses > guesses;
        }
        self.position.unplay();
        self.guesses = guesses + u64::from(cuts_off);
        Ok(cuts_off)
    }

    /// Evaluates a position at the horizon, after playing out its noisy moves.
    ///
    /// A player who is not threatened may *stand pat*: make no noisy move, and take the static
    /// evaluation.
    #[inline(always)]
    fn quiesce(
        &mut self,
        static_eval: impl FnOnce(&mut Self) -> Eval,
        plies: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        let may_go_on = plies > 0 && self.position.ply() < SEARCH_PLY_LIMIT as usize;
        if may_go_on && self.position.game().is_threatened() {
            return self.search_frontier(None, plies - 1, alpha, beta);
        }
        self.guesses += 1;
        let stand_pat = static_eval(self);
        if may_have_noisy_moves::<G>() && may_go_on && stand_pat < beta {
            self.search_frontier(Some(stand_pat), plies - 1, alpha, beta)
        } else {
            Ok(stand_pat)
        }
    }

    /// Searches each move to the horizon, with `plies` of quiescence after it. If the mover may
    /// stand pat, only the noisy moves count.
    ///
    /// It is compiled in one piece with the game's code.
    fn search_frontier(
        &mut self,
        stand_pat: Option<Eval>,
        plies: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        let mut children = self.data.lists.take();
        let eval = with_cpu_features!(|| {
            let mut node = self.begin_node(alpha, beta);
            let stand_pat = stand_pat.filter(|_| may_have_noisy_moves::<G>());
            if let Some(eval) = stand_pat {
                node.best = eval;
                node.alpha = alpha.max(eval);
                self.list_noisy_children(&mut children);
            } else {
                self.list_children(&mut children, beta)?;
            }
            let mut tried = 0;
            while let Some(pick) = children.pick() {
                self.counter.budget().poll(tried)?;
                self.counter.count()?;
                let child = children.get(pick.index);
                let eval = self.search_leaf(child, plies, node.alpha, beta)?;
                // In `stand_pat < eval <= alpha` the result is only an upper bound, so it shows
                // neither a gain nor a failure.
                if let Some(stand_pat) = stand_pat
                    && (eval <= stand_pat || eval > node.alpha)
                {
                    let history = &mut self.data.statistics.history;
                    history.record_noisy(child.id, eval > stand_pat);
                }
                if self
                    .record(&mut node, pick.index, &child.mv, eval)
                    .is_break()
                {
                    if plies == QUIESCENCE_PLIES {
                        self.learn_from_cutoff(&children, pick.index, 1);
                    }
                    break;
                }
                tried += 1;
            }
            Ok(node.best)
        });
        self.data.lists.give_back(children);
        eval
    }

    /// Searches a move at depth 1: by its proven bounds if they suffice, or else by quiescence.
    #[inline(always)]
    fn search_leaf(
        &mut self,
        child: &Child<G::Move>,
        plies: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        let mover = self.position.game().turn();
        self.position.play(child.mv.clone());
        self.clear_pv();
        let known = self.known_after(child, mover);
        let eval = if let Some(eval) = known.cutoff(alpha, beta) {
            eval
        } else {
            let (low, high) = self.window_after(mover, alpha, beta);
            // Passed by name, the method would be called through a shim that is not inlined.
            #[allow(clippy::redundant_closure_for_method_calls)]
            let found = self.quiesce(
                #[inline(always)]
                |this| this.evaluate(),
                plies,
                low,
                high,
            )?;
            let found = seen_by(mover, self.position.game().turn(), found);
            self.clamp(known, found)
        };
        self.position.unplay();
        Ok(eval)
    }
}
