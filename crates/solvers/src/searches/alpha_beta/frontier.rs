//! The last ply of a search, where most of the time goes, and the quiescence search beyond it
//! (Shannon, 1950; Beal, 1990).

use game_core::Game;

use super::eval::Eval;
use super::margins::Shortcut;
use super::parameters::QUIESCENCE_PLIES;
use super::searcher::{Child, Searcher};
use crate::machinery::budget::Stopped;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::may_have_noisy_moves;
use crate::machinery::score::seen_by;
use crate::vocabulary::{Evaluator, SEARCH_PLY_LIMIT};

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Evaluates a position at the horizon, after playing out its noisy moves.
    ///
    /// A player who is not threatened may *stand pat*: make no noisy move, and take the static
    /// evaluation.
    #[inline(always)]
    pub fn quiesce(
        &mut self,
        static_eval: impl FnOnce(&mut Self) -> Eval,
        plies: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        let may_go_on = plies > 0 && self.position.ply() < SEARCH_PLY_LIMIT as usize;
        if may_go_on && self.is_threatened() {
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
    pub fn search_frontier(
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
            while let Some(pick) = children.pick_in_runs() {
                self.counter.budget().poll(tried)?;

                // Delta pruning: skip a noisy move of a kind that seldom makes up the shortfall.
                let mut bet = None;
                if let Some(stand_pat) = stand_pat
                    && self.iteration.is_selective
                    && !node.alpha.is_decisive()
                {
                    let margins = &mut self.data.statistics.margins;
                    bet = margins.bet(Shortcut::noisy(pick.rank), node.alpha.0 - stand_pat.0);
                    if bet.is_none() {
                        node.best = node.alpha;
                        continue;
                    }
                }

                self.counter.count()?;
                let child = children.get(pick.index);
                let eval = self.search_leaf(child, plies, node.alpha, beta)?;
                if let Some(bet) = bet {
                    self.data.statistics.margins.settle(bet, eval, node.alpha);
                }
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
