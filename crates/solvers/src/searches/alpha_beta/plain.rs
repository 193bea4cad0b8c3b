//! The last two plies of a selective search in a *plain* game: one that has shown no draw, and no
//! hint that would help there.
//!
//! Nearly all nodes lie in these plies. Each costs only what the rules do: the move, the winner and
//! the evaluation. Above all, a position that is merely evaluated is not tested for a draw, since
//! that takes a list of its moves, which can cost ten times as much. Nodes with few moves, deeper
//! ones and each iteration's first line still look at everything, and so keep testing that the game
//! is plain.

use game_core::Game;

use super::eval::Eval;
use super::margins::Shortcut;
use super::parameters::{MAX_CHECKED_MOVES, QUIESCENCE_PLIES};
use super::searcher::Searcher;
use crate::machinery::budget::Stopped;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::may_have_noisy_moves;
use crate::machinery::score::seen_by;
use crate::vocabulary::Evaluator;

/// The greatest depth of a plain search.
pub const PLAIN_DEPTH: u32 = 2;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    #[inline]
    pub fn is_plain(&self) -> bool {
        !may_have_noisy_moves::<G>()
            && self.iteration.is_selective
            && self.data.statistics.plainness.holds()
    }

    /// Whether [`Self::search_plain`] serves such a node.
    #[inline]
    pub fn has_plain_search(&self, depth: u32, alpha: Eval, beta: Eval) -> bool {
        // An iteration's first leaves are the first to reach a limit on the length of the game.
        let is_first_line = (alpha, beta) == (-Eval::INFINITY, Eval::INFINITY);
        let fits = depth == 1 && !is_first_line || depth == PLAIN_DEPTH && alpha.next() == beta;
        fits && self.is_plain()
    }

    /// Searches a position that has no winner, but may be drawn.
    #[inline(always)]
    pub fn search_plain(
        &mut self,
        depth: u32,
        alpha: Eval,
        beta: Eval,
        expects_cutoff: bool,
    ) -> Result<Eval, Stopped> {
        if depth == 1 {
            with_cpu_features!(|| self.search_plain_node::<1>(alpha, beta, expects_cutoff))
        } else {
            with_cpu_features!(|| self.search_plain_node::<PLAIN_DEPTH>(alpha, beta, false))
        }
    }

    #[inline(always)]
    fn search_plain_node<const DEPTH: u32>(
        &mut self,
        alpha: Eval,
        beta: Eval,
        tries_killer_early: bool,
    ) -> Result<Eval, Stopped> {
        // 1. Probe the table, unless this is the last ply.
        let ply = self.position.ply();
        let key = self.table.key(self.position.game(), DEPTH);
        let stored = key.and_then(|key| self.table.probe(key, DEPTH, ply));
        if let Some(stored) = stored.filter(|it| it.cuts_off(DEPTH, alpha, beta)) {
            self.guesses += u64::from(!stored.is_solved);
            return Ok(stored.eval);
        }
        let table_move = stored.and_then(|stored| stored.best_index);

        // 2. Where moves are made one by one, a killer can cut off before all are made.
        if DEPTH == 1
            && tries_killer_early
            && makes_moves_lazily::<G>()
            && let Some(killer) = self.data.stack[ply].killers.latest()
            && self.position.game().is_legal(killer)
        {
            let eval = self.search_plain_move::<DEPTH>(killer.clone(), 0, alpha)?;
            if eval >= beta {
                return Ok(eval);
            }
        }

        // 3. List the moves. Unlike `extend`, `for_each` runs nested iterators as nested loops.
        let mut moves = std::mem::take(&mut self.data.moves[DEPTH as usize - 1]);
        moves.clear();
        let legal = self.position.game().moves();
        legal.for_each(|mv| moves.push((mv, moves.len() as u32)));
        if moves.len() <= MAX_CHECKED_MOVES {
            let is_drawn = moves.is_empty();
            self.data.moves[DEPTH as usize - 1] = moves;
            return self.search_narrow(is_drawn, DEPTH, alpha, beta);
        }

        // 4. Search the table's move, the killers, and then the rest as they come.
        let mut node = self.begin_node(alpha, beta);
        let mut killers_tried = 0;
        for tried in 0..moves.len() {
            let (killers, left) = (&self.data.stack[ply].killers, &mut moves[tried..]);
            match table_move.filter(|&index| tried == 0 && (index as usize) < left.len()) {
                Some(index) => left.swap(0, index as usize),
                None => killers.bring_forward(&mut killers_tried, left),
            }
            let (mv, index) = &moves[tried];
            let eval = self.search_plain_move::<DEPTH>(mv.clone(), tried, alpha)?;
            if node.alpha < eval && eval < beta {
                self.data.stack[ply + 1].pv.clear();
            }
            if self.record(&mut node, *index as usize, mv, eval).is_break() {
                self.data.stack[ply].killers.record_cutoff(mv);
                break;
            }
        }
        self.data.moves[DEPTH as usize - 1] = moves;

        // 5. Store the result.
        if let Some(key) = key {
            self.store(key, &node, DEPTH, alpha, table_move);
        }
        Ok(node.best)
    }

    /// Evaluates a move. At depth 2, it also searches the replies unless it is futile.
    #[inline(always)]
    fn search_plain_move<const DEPTH: u32>(
        &mut self,
        mv: G::Move,
        tried: usize,
        alpha: Eval,
    ) -> Result<Eval, Stopped> {
        self.counter.count()?;
        let mover = self.position.game().turn();
        self.position.play(mv);
        if let Some(winner) = self.position.game().winner() {
            let eval = Eval::of_win(winner, mover, self.position.ply());
            self.position.unplay();
            return Ok(eval);
        }
        let next = self.position.game().turn();
        let eval = seen_by(mover, next, self.evaluate());
        let mut bet = None;
        if DEPTH > 1 && !alpha.is_decisive() {
            let shortcut = Shortcut::pruning(DEPTH, tried, next == mover);
            bet = self.data.statistics.margins.bet(shortcut, alpha.0 - eval.0);
        }
        if DEPTH == 1 || bet.is_none() && !alpha.is_decisive() {
            self.guesses += 1;
            self.position.unplay();
            return Ok(if DEPTH == 1 { eval } else { alpha });
        }

        let eval = if self.is_repetition() {
            Eval::DRAW
        } else {
            let (low, high) = self.window_after(mover, alpha, alpha.next());
            seen_by(mover, next, self.search_plain(1, low, high, tried > 0)?)
        };
        self.unplay();
        if let Some(bet) = bet {
            self.data.statistics.margins.settle(bet, eval, alpha);
        }
        Ok(eval)
    }

    /// Few moves often come before a draw, so such a node gets the full search.
    #[inline(never)]
    fn search_narrow(
        &mut self,
        is_drawn: bool,
        depth: u32,
        alpha: Eval,
        beta: Eval,
    ) -> Result<Eval, Stopped> {
        if is_drawn {
            self.data.statistics.plainness.refute();
            return Ok(Eval::DRAW);
        }
        self.begin_ply(false, None);
        if depth == 1 {
            self.search_frontier(None, QUIESCENCE_PLIES, alpha, beta)
        } else {
            self.search_interior(depth, alpha, beta)
        }
    }
}

/// A guess at whether `moves` makes each move only when it is asked for: a list would own memory.
#[inline(always)]
fn makes_moves_lazily<G: Game>() -> bool {
    fn owns_memory<'a, G: 'a, I>(_: impl Fn(&'a G) -> I) -> bool {
        std::mem::needs_drop::<I>()
    }
    !owns_memory(G::moves)
}
