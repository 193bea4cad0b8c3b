//! The order in which a node's moves are searched. It decides the speed, and never a full-width result.

use std::hint::select_unpredictable;

use game_core::{Bounds, Candidate, Game, Player};

use super::Searcher;
use crate::alpha_beta::merit::Merit;
use crate::budget::Stopped;
use crate::evaluator::Evaluator;
use crate::walk::{known_bounds, seen_by};

/// From this depth on, a look at every child costs little beside searching one.
pub const SCOUT_DEPTH: u32 = 3;
/// What each step of a killer's standing counts for, beside the points of a guess.
const KILLER_POINTS: i64 = 40;

/// A move, with the mover's bounds for it if its candidate had a preview.
#[derive(Clone)]
pub struct Choice<M> {
    pub mv: M,
    pub bounds: Option<Bounds>,
}

impl<M> From<Candidate<M>> for Choice<M> {
    #[inline(always)]
    fn from(candidate: Candidate<M>) -> Self {
        Self {
            bounds: candidate.preview().map(|(bounds, _)| bounds),
            mv: candidate.into_move(),
        }
    }
}

/// A move of a node on the current line. Its place among the game's candidates is its place among the node's branches.
pub struct Branch<M> {
    pub choice: Choice<M>,
    /// The greatest goes first.
    rank: i64,
}

// The ranks that no priority or guess can reach.
const REFUTES: i64 = i64::MAX;
const DEFERRED: i64 = i64::MIN + 1;
const SEARCHED: i64 = i64::MIN;

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Adds the current position's branches, ranked by the game's priority and then by the killers.
    #[inline(always)]
    pub(super) fn list_branches(&mut self, beta: Merit) {
        let standing = self.killers.standings(self.walk.ply());
        for candidate in self.walk.game().candidates() {
            let rank = (i64::from(candidate.priority()) << 24)
                + KILLER_POINTS * i64::from(standing(candidate.mv()));
            let choice = Choice::from(candidate);
            let refutes = choice
                .bounds
                .is_some_and(|bounds| Merit::of_score(bounds.lower()) >= beta);
            self.branches.push(Branch {
                choice,
                rank: if refutes { REFUTES } else { rank },
            });
        }
    }

    /// The place of the branch to search after `tried` others. `favourite` is the table's.
    #[inline(always)]
    pub(super) fn take_next(
        &mut self,
        first: usize,
        tried: usize,
        favourite: Option<usize>,
        depth: u32,
        beta: Merit,
    ) -> Result<usize, Stopped> {
        // The table's move is usually enough, so the others are scouted only once it has failed.
        if depth >= SCOUT_DEPTH && tried == usize::from(favourite.is_some()) {
            self.scout_branches(first, depth, beta)?;
        }
        let mut place = match favourite {
            Some(place) if tried == 0 => place,
            _ => self.most_promising(first),
        };
        while tried > 0 && depth > SCOUT_DEPTH && self.defers(first + place) {
            place = self.most_promising(first);
        }
        self.branches[first + place].rank = SEARCHED;
        Ok(place)
    }

    /// The place of the branch with the greatest rank; of equals, the first.
    #[inline(always)]
    fn most_promising(&self, first: usize) -> usize {
        let mut best = (0, SEARCHED);
        for (place, branch) in self.branches[first..].iter().enumerate() {
            best = select_unpredictable(branch.rank > best.1, (place, branch.rank), best);
        }
        best.0
    }

    /// Adds a quick look to the rank of each branch without a preview, until one is seen to refute the position.
    #[inline(always)]
    fn scout_branches(&mut self, first: usize, depth: u32, beta: Merit) -> Result<(), Stopped> {
        let mover = self.walk.game().turn();
        for index in first..self.branches.len() {
            let Branch { ref choice, rank } = self.branches[index];
            if rank == SEARCHED || choice.bounds.is_some() {
                continue;
            }
            self.meter.spend()?;
            self.walk.play(choice.mv.clone());
            let (merit, is_sure) = self.scout(mover, depth - 1);
            self.walk.back();
            if is_sure && merit >= beta {
                self.branches[index].rank = REFUTES;
                break;
            }
            self.branches[index].rank += i64::from(merit.0);
        }
        Ok(())
    }

    /// A quick look at the position after `mover`'s move, and whether a search to `depth` will find at least that.
    #[inline(always)]
    fn scout(&mut self, mover: Player, depth: u32) -> (Merit, bool) {
        let next = self.walk.game().turn();
        let slot = self
            .slot()
            .inspect(|&slot| self.shelf(depth).prefetch(slot));
        let known = known_bounds(self.walk.game(), next);
        let (merit, is_sure) = if let Some(score) = known.score() {
            (Merit::of_score(score), true)
        } else {
            let guess = Merit::of_guess(self.evaluator.evaluate_in_place(self.walk.game_mut()))
                .within(known);
            match self.recall(slot, depth) {
                Some(memo)
                    if memo.depth >= depth
                        && if next == mover {
                            memo.is_floor
                        } else {
                            memo.is_ceiling
                        } =>
                {
                    (memo.merit, true)
                }
                _ => (guess, false),
            }
        };
        (seen_by(mover, next, merit).delayed(), is_sure)
    }

    /// Puts a branch last, once, if another thread is searching it.
    fn defers(&mut self, index: usize) -> bool {
        if !self.shared.busy.is_in_use() || self.branches[index].rank == DEFERRED {
            return false;
        }
        self.walk.play(self.branches[index].choice.mv.clone());
        let is_taken = self.shared.busy.contains(self.slot());
        self.walk.back();
        if is_taken {
            self.branches[index].rank = DEFERRED;
        }
        is_taken
    }
}
