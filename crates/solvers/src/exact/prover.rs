//! The exact search: answers whether the player to move can reach a goal.
//!
//! It is alpha-beta with a null window. Every bound in it is a proof, so it
//! passes [`Bounds`] around and never guesses.

use std::hint::select_unpredictable;

use game_core::{Bounds, Game, Player, Score};

use super::claims::{Claim, Claims};
use super::store::{self, Store};
use crate::book::Book;
use crate::budget::{Meter, Stopped};
use crate::busy::Busy;
use crate::cpu::tuned;
use crate::table::{Shelf, Slot, Table};
use crate::walk::{Walk, known_bounds, seen_by};

/// The bits of a branch's ranking key that say which branch it is.
const OFFSET_MASK: u64 = (1 << 30) - 1;

/// Why a proof was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// A line reached the ply limit.
    TooDeep,
    /// Another thread has settled the move made at this ply.
    Overtaken(u16),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What all the threads of a proof use.
pub struct Shared<'a, G> {
    pub table: &'a Table,
    pub busy: &'a Busy,
    pub book: Option<&'a Book<G>>,
    pub ply_limit: usize,
}

/// A move of a node on the current line.
struct Branch<M> {
    mv: M,
    priority: i32,
    /// For the player who makes the move, counting it as a ply.
    bounds: Bounds,
    slot: Option<Slot>,
}

impl<M> Branch<M> {
    /// Adds what the table knows.
    #[inline(always)]
    fn recall(&mut self, shelf: Shelf<'_>, mover: Player) {
        if let Some(slot) = self.slot {
            self.bounds = self.bounds.intersect(store::recall(shelf, slot, mover));
        }
    }
}

/// One thread's search.
pub struct Prover<'a, G: Game> {
    shared: &'a Shared<'a, G>,
    walk: Walk<G>,
    meter: Meter<'a>,
    store: Store<'a>,
    /// The branches of every node on the current line, each node's after its parent's.
    branches: Vec<Branch<G::Move>>,
    /// The first ply of the current line that lies beyond the book.
    book_ends_at: usize,
    root_move: Option<G::Move>,
    claims: Claims,
}

impl<'a, G: Game> Prover<'a, G> {
    pub fn new(shared: &'a Shared<'a, G>, thread: usize, game: G, meter: Meter<'a>) -> Self {
        let book_ends_at = if shared.book.is_some() { usize::MAX } else { 0 };
        let store = Store::new(shared.table, thread);
        Self {
            shared,
            walk: Walk::new(game),
            meter,
            store,
            branches: Vec::with_capacity(64),
            book_ends_at,
            root_move: None,
            claims: Claims::default(),
        }
    }

    /// Narrows the root's bounds until they lie on one side of `goal`. If they reach it, says by which move.
    pub fn prove_root(mut self, goal: Score) -> Result<(Bounds, Option<G::Move>), Halt> {
        let bounds = self.prove(goal)?;
        Ok((bounds, self.root_move))
    }

    /// Finds bounds for an unfinished position, with `lower >= goal` or `upper < goal`.
    fn prove(&mut self, goal: Score) -> Result<Bounds, Halt> {
        self.meter.spend()?;
        if self.walk.ply() >= self.shared.ply_limit {
            return Err(Halt::TooDeep);
        }
        let first = self.branches.len();
        let bounds = tuned(
            #[inline(always)]
            || self.try_moves(goal, first),
        );
        self.branches.truncate(first);
        bounds
    }

    #[inline(always)]
    fn try_moves(&mut self, goal: Score, first: usize) -> Result<Bounds, Halt> {
        let (table, mover) = (self.shared.table, self.walk.game().turn());
        let shelf = self.store.shelf(self.walk.ply());

        // 1. Ask the game about every move before entering any: one may settle the node for free.
        //    Meanwhile, the table entries of the others are on their way from memory.
        let mut ceiling = Bounds::UNKNOWN.lower();
        let mut lacks_previews = false;
        for candidate in self.walk.game().candidates() {
            lacks_previews |= candidate.preview().is_none();
            let (bounds, key) = candidate.preview().unwrap_or((Bounds::UNKNOWN, None));
            if bounds.lower() >= goal {
                self.root_move = (self.walk.ply() == 0).then(|| candidate.into_move());
                return Ok(Bounds::at_least(bounds.lower()));
            } else if bounds.upper() < goal {
                ceiling = ceiling.max(bounds.upper());
            } else {
                let slot = key
                    .and_then(|key| table.slot(key))
                    .inspect(|&slot| shelf.prefetch(slot));
                self.branches.push(Branch {
                    priority: candidate.priority(),
                    mv: candidate.into_move(),
                    bounds,
                    slot,
                });
            }
        }
        if lacks_previews || self.walk.ply() < self.book_ends_at {
            self.look_ahead(goal, first);
        }

        // 2. Ask the table about every move, for the same reason.
        for branch in &mut self.branches[first..] {
            branch.recall(shelf, mover);
        }

        // 3. Search the moves that are still open, the most promising first.
        let mut has_failed = false;
        while let Some(index) = self.most_promising(goal, first, has_failed) {
            if is_open(self.branches[index].bounds, goal) {
                self.enter(index, goal, shelf)?;
            }
            let branch = &self.branches[index];
            if branch.bounds.lower() >= goal {
                self.root_move = (self.walk.ply() == 0).then(|| branch.mv.clone());
                return Ok(Bounds::at_least(branch.bounds.lower()));
            }
            has_failed = true;
            if self.shares_work() {
                // Another thread may meanwhile have settled a move above this node, or some of its own.
                if let Some(ply) = self.claims.first_settled(table.whole(), self.meter.spent()) {
                    return Err(Halt::Overtaken(ply));
                }
                self.branches[first..]
                    .iter_mut()
                    .for_each(|branch| branch.recall(shelf, mover));
            }
        }
        Ok(Bounds::at_most(
            self.branches[first..]
                .iter()
                .map(|branch| branch.bounds.upper())
                .fold(ceiling, Score::max),
        ))
    }

    /// Plays each branch, to learn what its preview lacks and what the book says of it.
    fn look_ahead(&mut self, goal: Score, first: usize) {
        let (mover, ply) = (self.walk.game().turn(), self.walk.ply());
        let book = self.shared.book.filter(|_| ply < self.book_ends_at);
        let mut is_within_book = false;
        for branch in &mut self.branches[first..] {
            self.walk.play(branch.mv.clone());
            let child = self.walk.game();
            let (entry, has_later_entries) = book.map_or((None, false), |book| book.consult(child));
            let bounds = entry.map_or_else(
                || known_bounds(child, mover),
                |score| Bounds::exact(seen_by(mover, child.turn(), score)),
            );
            branch.bounds = branch.bounds.intersect(bounds.delayed());
            if is_open(branch.bounds, goal) {
                let slot = child
                    .symmetric_key()
                    .and_then(|key| self.shared.table.slot(key));
                branch.slot = slot.inspect(|&slot| self.store.shelf(ply).prefetch(slot));
            }
            is_within_book |= has_later_entries;
            self.walk.back();
            if branch.bounds.lower() >= goal {
                break;
            }
        }
        if book.is_some() && !is_within_book {
            self.book_ends_at = ply + 1;
        }
    }

    /// A branch that reaches the goal, or else the open one with the highest priority.
    /// Once one has failed, all probably will, so threads then prefer different ones.
    #[inline(always)]
    fn most_promising(&self, goal: Score, first: usize, has_failed: bool) -> Option<usize> {
        let avoids_others = has_failed && self.shares_work();
        // The greatest key wins. From the top: reaches the goal, is free, priority, and the index inverted.
        let mut best = 0;
        for (offset, branch) in self.branches[first..].iter().enumerate() {
            let is_free = !(avoids_others && self.shared.busy.contains(branch.slot));
            let key = u64::from(branch.bounds.lower() >= goal) << 63
                | u64::from(is_free) << 62
                | u64::from(branch.priority.abs_diff(i32::MIN)) << 30
                | (OFFSET_MASK - offset as u64);
            best = best.max(select_unpredictable(branch.bounds.upper() >= goal, key, 0));
        }
        (best != 0).then(|| first + (OFFSET_MASK - (best & OFFSET_MASK)) as usize)
    }

    /// Searches a branch until its bounds lie on one side of `goal`, and stores them.
    #[inline(always)]
    fn enter(&mut self, index: usize, goal: Score, shelf: Shelf<'a>) -> Result<(), Halt> {
        let (mover, book_ends_at, spent) = (
            self.walk.game().turn(),
            self.book_ends_at,
            self.meter.spent(),
        );
        let (ply, claim) = (
            self.walk.ply() as u16,
            self.branches[index].slot.filter(|_| self.shares_work()),
        );
        if let Some(slot) = claim {
            self.claims.enter(
                self.shared.busy,
                Claim {
                    slot,
                    mover,
                    goal,
                    ply,
                },
            );
        }
        self.walk.play(self.branches[index].mv.clone());

        // Turns need not alternate, so the view flips only if the player does.
        let next = self.walk.game().turn();
        let found = self.prove(if next == mover {
            sooner(goal)
        } else {
            just_above(-sooner(goal))
        });

        self.walk.back();
        self.book_ends_at = book_ends_at;
        let branch = &mut self.branches[index];
        if let Ok(found) = found {
            branch.bounds = branch
                .bounds
                .intersect(seen_by(mover, next, found).delayed());
            if let Some(slot) = branch.slot {
                self.store.remember(
                    shelf,
                    self.walk.ply(),
                    slot,
                    seen_by(Player::First, mover, branch.bounds),
                    self.meter.spent() - spent,
                );
            }
        }
        if claim.is_some() {
            self.claims.leave(self.shared.busy);
            if found == Err(Halt::Overtaken(ply)) {
                branch.recall(self.shared.table.whole(), mover);
                return Ok(());
            }
        }
        found.map(|_| ())
    }

    /// Only large subtrees repay the bookkeeping.
    #[inline(always)]
    fn shares_work(&self) -> bool {
        self.shared.busy.is_in_use() && self.store.is_costly(self.walk.ply())
    }
}

/// Whether `bounds` leave it unknown if `goal` can be reached.
#[inline(always)]
pub fn is_open(bounds: Bounds, goal: Score) -> bool {
    bounds.lower() < goal && goal <= bounds.upper()
}

/// The same result seen from one move later: the inverse of [`Score::delayed`].
#[inline(always)]
pub fn sooner(score: Score) -> Score {
    let rank = score.rank();
    Score::from_rank(rank + i16::from(rank > 1) - i16::from(rank < -1))
}

/// The same bounds seen from one move later.
#[inline(always)]
pub fn advanced(bounds: Bounds) -> Bounds {
    Bounds::new(sooner(bounds.lower()), sooner(bounds.upper()))
}

/// The least score that beats `score`.
#[inline(always)]
pub fn just_above(score: Score) -> Score {
    Score::from_rank(score.rank() + 1)
}
