//! The order in which a node's moves are searched. It decides the speed, and never the result of a
//! full-width search.
//!
//! The table's move comes first, then any that is known to cut off. The rest go by the game's
//! priority, then by their static evaluation, then by the killer heuristic. Evaluations are only
//! compared, never added to anything, so their scale does not matter.

use game_core::{Game, Player};

use super::eval::Eval;
use super::searcher::{Child, Searcher};
use crate::machinery::budget::Stopped;
use crate::machinery::hints::{is_loose, previewed_bounds};
use crate::machinery::move_list::MoveList;
use crate::machinery::score::seen_by;
use crate::vocabulary::Evaluator;

/// From this depth on, evaluating every child costs little beside searching one.
const EVALUATION_DEPTH: u32 = 3;
/// Threads keep out of each other's way in searches from this depth on.
pub const SHARED_DEPTH: u32 = 3;

// The parts of a move's rank.
const CUTS_OFF: i64 = i64::MAX;
const PRIORITY: i64 = 1 << 24;
const EVALUATION: i64 = 4;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Lists the game's candidates, ranked by all that is known without playing them.
    #[inline(always)]
    pub fn list_children(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        beta: Eval,
    ) -> Result<(), Stopped> {
        let ply = self.position.ply();
        let killer_rating = self.memory.killers.ratings(ply);
        for (count, candidate) in self.position.game().candidates().enumerate() {
            self.counter.budget().poll(count)?;
            let bounds = previewed_bounds(&candidate);
            let has_preview = candidate.preview().is_some();
            let rank = if has_preview && Eval::of_score(bounds.lower(), ply) >= beta {
                CUTS_OFF
            } else {
                PRIORITY * i64::from(candidate.priority())
                    + i64::from(killer_rating(candidate.mv()))
            };
            let mv = candidate.into_move();
            children.push(rank, Child { mv, bounds });
        }
        Ok(())
    }

    /// The index of the child to search after `tried` others.
    #[inline]
    pub fn next_child(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        tried: usize,
        table_move: Option<usize>,
        depth: u32,
        beta: Eval,
    ) -> Result<usize, Stopped> {
        if let Some(index) = table_move.filter(|_| tried == 0) {
            children.pick_first(index);
            return Ok(index);
        }
        // The table's move is usually enough, so the others are evaluated only once it has failed.
        if depth >= EVALUATION_DEPTH && tried == usize::from(table_move.is_some()) {
            self.evaluate_children(children, depth, beta)?;
        }
        let may_defer = tried > 0 && depth > SHARED_DEPTH && self.shared.in_progress.is_enabled();
        loop {
            let pick = children.pick().expect("there is a pick for every child");
            if may_defer && !pick.was_deferred && self.is_in_progress(children.get(pick.index)) {
                children.defer(pick.index);
            } else {
                return Ok(pick.index);
            }
        }
    }

    /// Adds its static evaluation to the rank of each child, until one is seen to cut off.
    ///
    /// A game that gives previews has judged its moves already, and is spared this.
    fn evaluate_children(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        depth: u32,
        beta: Eval,
    ) -> Result<(), Stopped> {
        for (count, (rank, child)) in children.remaining().enumerate() {
            if !is_loose(child.bounds) || *rank == CUTS_OFF {
                continue;
            }
            self.counter.budget().poll(count)?;
            self.counter.count()?;
            let (eval, is_sure) = self.glance(child, depth - 1, beta);
            if is_sure && eval >= beta {
                *rank = CUTS_OFF;
                break;
            }
            *rank += EVALUATION * i64::from(eval.0);
        }
        Ok(())
    }

    /// A quick evaluation of a move, and whether a search to `depth` would find at least that.
    #[inline]
    fn glance(&mut self, child: &Child<G::Move>, depth: u32, beta: Eval) -> (Eval, bool) {
        let mover = self.position.game().turn();
        let known = self.enter(child, depth);
        let result = if let Some(eval) = known.cutoff(-Eval::INFINITY, beta) {
            (eval, true)
        } else {
            let guess = seen_by(mover, self.position.game().turn(), self.static_eval());
            match self.stored_lower_bound(mover, depth) {
                Some(eval) => (eval, true),
                None => (known.clamp(guess), false),
            }
        };
        self.position.unplay();
        result
    }

    /// The least that the table promises `viewer` from a search to `depth`. This makes for enhanced
    /// transposition cutoffs (Plaat, Schaeffer, Pijls and de Bruin, 1996).
    #[inline]
    fn stored_lower_bound(&self, viewer: Player, depth: u32) -> Option<Eval> {
        let game = self.position.game();
        let key = self.table.key(game, depth)?;
        let stored = self.table.probe(key, depth, self.position.ply())?;
        let is_lower_bound = if game.turn() == viewer {
            stored.is_lower_bound
        } else {
            stored.is_upper_bound
        };
        (is_lower_bound && stored.reaches(depth)).then(|| seen_by(viewer, game.turn(), stored.eval))
    }

    /// Whether another thread is searching the position after a move.
    #[inline(never)]
    fn is_in_progress(&mut self, child: &Child<G::Move>) -> bool {
        self.position.play(child.mv.clone());
        let key = self.table.key(self.position.game(), SHARED_DEPTH);
        self.position.unplay();
        key.is_some_and(|key| self.shared.in_progress.contains(key))
    }
}
