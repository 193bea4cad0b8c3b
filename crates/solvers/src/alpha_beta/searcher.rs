//! One thread's principal-variation search to a fixed depth.

use std::hint::select_unpredictable;

use game_core::{Bounds, Candidate, Game, Player};

use super::killers::Killers;
use super::memo::{Memo, TO_THE_END};
use super::merit::Merit;
use crate::budget::{Meter, Stopped};
use crate::busy::Busy;
use crate::cpu::tuned;
use crate::evaluator::Evaluator;
use crate::exact::advanced;
use crate::table::{Shelf, Slot, Table};
use crate::walk::{Walk, known_bounds, seen_by};

/// From this depth on, a look at every child costs little beside searching one.
const SCOUT_DEPTH: u32 = 3;
/// Searches up to this depth keep to a corner of the table.
const CORNER_DEPTH: u32 = 5;
/// What each step of a killer's standing counts for, beside the points of a guess.
const KILLER_POINTS: i64 = 40;
/// A selective search gives its full depth to this many moves of a node. Later ones must first show promise.
const EARLY_MOVES: usize = 3;
/// The plies that a late move goes without. An even number keeps the same player to move at the horizon.
const REDUCTION: u32 = 2;
/// No move is reduced with less depth left than this.
pub const REDUCTION_DEPTH: u32 = 4;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub busy: &'a Busy,
    /// Whether proofs may rest on the table's keys.
    pub trusts_keys: bool,
    /// Whether late moves may be searched less deeply.
    pub is_selective: bool,
}

/// A move, with the mover's bounds for it if its candidate had a preview.
#[derive(Clone)]
pub struct Choice<M> {
    pub mv: M,
    bounds: Option<Bounds>,
}

impl<M> From<Candidate<M>> for Choice<M> {
    #[inline(always)]
    fn from(candidate: Candidate<M>) -> Self {
        Self { bounds: candidate.preview().map(|(bounds, _)| bounds), mv: candidate.into_move() }
    }
}

/// A move at the root, with the result of its latest search.
#[derive(Clone)]
pub struct RootMove<M> {
    pub choice: Choice<M>,
    pub found: Option<Found>,
    /// The expected play after it.
    pub line: Vec<M>,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub merit: Merit,
    /// If not, the move was only shown to be no better than `merit`.
    pub is_exact: bool,
    /// Whether no guess went into it.
    pub is_proof: bool,
    /// No win or loss within this many plies can have been missed.
    pub sure_depth: u32,
}

struct Branch<M> {
    choice: Choice<M>,
    place: u32,
    /// The greatest goes first.
    rank: i64,
    was_deferred: bool,
}

pub struct Searcher<'a, G: Game, E> {
    shared: &'a Shared<'a>,
    walk: Walk<G>,
    evaluator: &'a mut E,
    killers: &'a mut Killers<G::Move>,
    meter: Meter<'a>,
    /// The branches of every node on the current line, each node's after its parent's.
    branches: Vec<Branch<G::Move>>,
    /// For each ply, the best line from there, last move first.
    lines: Vec<Vec<G::Move>>,
    /// A subtree that leaves this unchanged has been searched to the end.
    guesses: u64,
    corner: Shelf<'a>,
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G, E> {
    pub fn new(
        shared: &'a Shared<'a>,
        thread: usize,
        game: G,
        evaluator: &'a mut E,
        killers: &'a mut Killers<G::Move>,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            shared,
            walk: Walk::new(game),
            evaluator,
            killers,
            meter,
            branches: Vec::new(),
            lines: Vec::new(),
            guesses: 0,
            corner: shared.table.corner(thread),
        }
    }

    /// Searches `moves` to `depth`, and keeps the best so far in front.
    /// Unless `each_exactly`, the others are only shown to be no better.
    pub fn search_root(
        mut self,
        moves: &mut [RootMove<G::Move>],
        depth: u32,
        each_exactly: bool,
    ) -> Result<(), Stopped> {
        self.killers.reach(depth);
        self.lines.resize(depth as usize + 2, Vec::new());
        let sure_depth = match self.shared {
            // Another position's guess, under a colliding hash, could hide a win.
            Shared { trusts_keys: false, .. } => 1,
            Shared { is_selective: true, .. } => depth.div_ceil(1 + REDUCTION),
            _ => depth,
        };
        let mut best = -Merit::INFINITE;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let (guesses, alpha) = (self.guesses, if each_exactly { -Merit::INFINITE } else { best });
            let is_first = alpha == -Merit::INFINITE;
            let merit = self.try_move(&root.choice, depth, (alpha, Merit::INFINITE), is_first)?;
            root.found =
                Some(Found { merit, is_exact: merit > alpha, is_proof: self.guesses == guesses, sure_depth });
            if merit > alpha {
                root.line = self.lines[1].iter().rev().cloned().collect();
            }
            if merit > best {
                best = merit;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// Searches one move. After the first, a null window shows cheaply that most are no better.
    #[inline(always)]
    fn try_move(
        &mut self,
        choice: &Choice<G::Move>,
        depth: u32,
        (alpha, beta): (Merit, Merit),
        is_first: bool,
    ) -> Result<Merit, Stopped> {
        let mover = self.walk.game().turn();
        self.walk.play(choice.mv.clone());
        let next = self.walk.game().turn();
        let known = match choice.bounds {
            Some(bounds) => seen_by(next, mover, advanced(bounds)),
            None => known_bounds(self.walk.game(), next),
        };
        let mut ceiling = if is_first || depth == 1 { beta } else { alpha.next() };
        let merit = loop {
            // Turns need not alternate, so the window flips only if the player does.
            let (low, high) = (alpha.sooner(), ceiling.sooner());
            let merit = if next == mover {
                self.search(depth - 1, low, high, known)?
            } else {
                -self.search(depth - 1, -high, -low, known)?
            }
            .delayed();
            if merit <= alpha || merit >= beta || ceiling == beta {
                break merit;
            }
            ceiling = beta;
        };
        self.walk.back();
        Ok(merit)
    }

    /// A late move's merit, if a shallower search finds it no better than `alpha` and that is enough to go by.
    fn dismiss(
        &mut self,
        choice: &Choice<G::Move>,
        depth: u32,
        alpha: Merit,
    ) -> Result<Option<Merit>, Stopped> {
        if !self.shared.is_selective || alpha.decisive().is_some() {
            return Ok(None);
        }
        let merit = self.try_move(choice, depth - REDUCTION, (alpha, alpha.next()), false)?;
        Ok((merit <= alpha).then_some(merit))
    }

    /// The merit of the position if that lies between `alpha` and `beta`, and otherwise a bound on it.
    #[inline(always)]
    fn search(&mut self, depth: u32, alpha: Merit, beta: Merit, known: Bounds) -> Result<Merit, Stopped> {
        self.meter.spend()?;
        self.lines[self.walk.ply()].clear();

        // 1. The rules or the game's bounds may settle it.
        let (floor, ceiling) = (Merit::of_score(known.lower()), Merit::of_score(known.upper()));
        if floor >= beta || floor == ceiling {
            return Ok(floor);
        } else if ceiling <= alpha {
            return Ok(ceiling);
        }

        // 2. At the horizon, guess.
        if depth == 0 {
            self.guesses += 1;
            return Ok(Merit::of_guess(self.evaluator.evaluate_in_place(self.walk.game_mut())).within(known));
        }
        Ok(tuned(
            #[inline(always)]
            || self.expand(depth, alpha, beta),
        )?
        .within(known))
    }

    #[inline(always)]
    fn expand(&mut self, depth: u32, alpha: Merit, beta: Merit) -> Result<Merit, Stopped> {
        // 3. An earlier search may have the answer, or at least a good move. The main line is
        //    searched all the same, so that it can be reported. A last ply costs less than a look-up.
        let slot = if depth > 1 { self.slot() } else { None };
        let memo = self.recall(slot, depth);
        if let Some(memo) = memo.filter(|memo| alpha.next() >= beta && memo.answers(depth, alpha, beta)) {
            self.guesses += u64::from(memo.depth != TO_THE_END);
            return Ok(memo.merit);
        }

        // 4. Search the moves.
        let (first, guesses) = (self.branches.len(), self.guesses);
        let claim = slot.filter(|_| depth >= SCOUT_DEPTH);
        self.shared.busy.enter(claim);
        let result = self.try_moves(first, depth, alpha, beta, memo.and_then(|memo| memo.place));
        self.shared.busy.leave(claim);
        self.branches.truncate(first);
        let (merit, place) = result?;

        // 5. Remember the result.
        if let Some(slot) = slot {
            let reach = if self.guesses == guesses { TO_THE_END } else { depth.min(TO_THE_END - 1) };
            let place = place.or(memo.and_then(|memo| memo.place));
            let (is_floor, is_ceiling) = (merit > alpha, merit < beta);
            let is_selective = self.shared.is_selective && reach != TO_THE_END;
            let memo = Memo { merit, is_floor, is_ceiling, depth: reach, is_selective, place };
            self.shelf(depth).put(slot, memo.into());
            if depth == CORNER_DEPTH {
                // A deeper iteration will look for it there.
                self.shared.table.whole().put(slot, memo.into());
            }
        }
        Ok(merit)
    }

    /// Returns the best merit, and the place of the move that has it if that beats `alpha`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        first: usize,
        depth: u32,
        mut alpha: Merit,
        beta: Merit,
        favourite: Option<u32>,
    ) -> Result<(Merit, Option<u32>), Stopped> {
        let (mover, ply, guesses) = (self.walk.game().turn(), self.walk.ply(), self.guesses);
        self.walk.game().candidates().enumerate().for_each(|(place, candidate)| {
            let place = place as u32;
            let rank =
                if favourite == Some(place) { i64::MAX } else { i64::from(candidate.priority()) << 24 };
            self.branches.push(Branch { choice: candidate.into(), place, rank, was_deferred: false });
        });
        // The table's move is usually enough, so the others are ranked only once it has failed.
        let ranks_at = first + usize::from(favourite.is_some());
        let (mut best, mut best_place, mut index) = (-Merit::INFINITE, None, first);
        let mut is_ranked = false;

        while index < self.branches.len() {
            if index == ranks_at && !is_ranked {
                is_ranked = true;
                self.rank(index, depth, mover, beta)?;
            }
            let rest = &mut self.branches[index..];
            let greatest = rest.iter().enumerate().fold((0, i64::MIN), |best, (next, branch)| {
                select_unpredictable(branch.rank > best.1, (next, branch.rank), best)
            });
            rest.swap(0, greatest.0);
            if index > first && depth > SCOUT_DEPTH && self.defers(index) {
                continue;
            }

            let (choice, guesses_before) = (self.branches[index].choice.clone(), self.guesses);
            let is_late = index - first >= EARLY_MOVES && depth >= REDUCTION_DEPTH;
            let merit = if is_late && let Some(merit) = self.dismiss(&choice, depth, alpha)? {
                merit
            } else {
                self.guesses = guesses_before;
                self.try_move(&choice, depth, (alpha, beta), index == first)?
            };
            best = best.max(merit);
            if merit > alpha {
                (alpha, best_place) = (merit, Some(self.branches[index].place));
                if merit >= beta {
                    // Guesses about other moves do not weaken a proof that this one is good enough.
                    self.guesses = guesses + (self.guesses - guesses_before);
                    self.killers.learn(ply, choice.mv);
                    break;
                }
                self.lines.swap(ply, ply + 1);
                self.lines[ply].push(choice.mv);
            }
            index += 1;
        }
        Ok((best, best_place))
    }

    /// Ranks the branches from `first` on: by the game's priority, then by what the search has learnt.
    #[inline(always)]
    fn rank(&mut self, first: usize, depth: u32, mover: Player, beta: Merit) -> Result<(), Stopped> {
        const REFUTES: i64 = i64::MAX - 1;
        for index in first..self.branches.len() {
            let Branch { ref choice, mut rank, .. } = self.branches[index];
            rank += KILLER_POINTS * i64::from(self.killers.standing(self.walk.ply(), &choice.mv));
            if let Some(bounds) = choice.bounds {
                rank = if Merit::of_score(bounds.lower()) >= beta { REFUTES } else { rank };
            } else if depth >= SCOUT_DEPTH {
                self.meter.spend()?;
                self.walk.play(choice.mv.clone());
                let (merit, is_sure) = self.scout(mover, depth - 1);
                self.walk.back();
                rank = if is_sure && merit >= beta { REFUTES } else { rank + i64::from(merit.0) };
            }
            self.branches[index].rank = rank;
            if rank == REFUTES {
                break;
            }
        }
        Ok(())
    }

    /// A quick look at the position after `mover`'s move, and whether a search to `depth` will find at least that.
    #[inline(always)]
    fn scout(&mut self, mover: Player, depth: u32) -> (Merit, bool) {
        let next = self.walk.game().turn();
        let slot = self.slot().inspect(|&slot| self.shelf(depth).prefetch(slot));
        let known = known_bounds(self.walk.game(), next);
        let (merit, is_sure) = if let Some(score) = known.score() {
            (Merit::of_score(score), true)
        } else {
            let guess = Merit::of_guess(self.evaluator.evaluate_in_place(self.walk.game_mut())).within(known);
            match self.recall(slot, depth) {
                Some(memo)
                    if memo.depth >= depth && if next == mover { memo.is_floor } else { memo.is_ceiling } =>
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
        if !self.shared.busy.is_in_use() || self.branches[index].was_deferred {
            return false;
        }
        self.walk.play(self.branches[index].choice.mv.clone());
        let is_taken = self.shared.busy.contains(self.slot());
        self.walk.back();
        if is_taken {
            let branch = &mut self.branches[index];
            (branch.was_deferred, branch.rank) = (true, i64::MIN);
        }
        is_taken
    }

    /// Shallow searches take less time than a look into a big table does, so they keep to a corner of it.
    #[inline(always)]
    fn shelf(&self, depth: u32) -> Shelf<'a> {
        if depth > CORNER_DEPTH { self.shared.table.whole() } else { self.corner }
    }

    #[inline(always)]
    fn slot(&self) -> Option<Slot> {
        self.shared.table.slot(self.walk.game().key()?)
    }

    /// What the table holds. Only the move is of use in a proof under a key that might be another
    /// position's, or in a selective result when every line must have its full depth.
    #[inline(always)]
    fn recall(&self, slot: Option<Slot>, depth: u32) -> Option<Memo> {
        let memo = Memo::from(self.shelf(depth).get(slot?)?);
        let is_proof = memo.depth == TO_THE_END || memo.merit.decisive().is_some();
        let is_unfit = is_proof && !self.shared.trusts_keys || memo.is_selective && !self.shared.is_selective;
        Some(if is_unfit { Memo { depth: 0, ..memo } } else { memo })
    }
}
