//! One thread's null-window search: can the player to move reach a goal?
//!
//! It is fail-soft alpha-beta with `beta = goal` and `alpha` just below it, the *Test* of Pearl's
//! Scout (1980). Every result in it is a proof, so it passes [`Bounds`] around and never guesses.

use game_core::{Bounds, Game, Player, Score};

use super::shared_work::{SharedMove, SharedWork};
use super::table_policy::{TablePolicy, probe};
use crate::machinery::abdada::InProgress;
use crate::machinery::book::Book;
use crate::machinery::budget::{NodeCounter, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::cycles::StoppedLine;
use crate::machinery::hints::{bounds_of_move, is_loose, static_bounds};
use crate::machinery::move_list::{MoveList, SpareLists};
use crate::machinery::position::Position;
use crate::machinery::proof_order::{History, MoveId, PRIORITY, fastest_first, list_order};
use crate::machinery::score::{is_open, just_above, needed_after_move, seen_by};
use crate::machinery::table::{Table, TableKey};
use crate::machinery::threads::Worker;

/// Playing a move to look ahead costs about as much as this many nodes of a game with previews.
const NODES_PER_MOVE_PLAYED: u64 = 16;

/// Why a search was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// A line reached the ply limit.
    TooDeep,
    /// Another thread has finished the move made at this ply.
    Overtaken(u16),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What all the threads of a search use.
pub struct Shared<'a, G> {
    pub table: &'a Table,
    pub in_progress: &'a InProgress,
    pub book: Option<&'a Book<G>>,
    pub ply_limit: usize,
}

/// A move, and what is known of the position after it.
struct Child<M> {
    mv: M,
    /// For the player who makes the move, counting it as a ply.
    bounds: Bounds,
    key: Option<TableKey>,
    id: MoveId,
}

/// What a thread keeps from one goal to the next.
pub struct Memory<M> {
    lists: SpareLists<Child<M>>,
    history: History,
    pub stopped_line: StoppedLine,
}

impl<M> Memory<M> {
    pub const fn new() -> Self {
        Self {
            lists: SpareLists::new(),
            history: History::new(),
            stopped_line: StoppedLine::EMPTY,
        }
    }
}

pub struct Search<'a, G: Game> {
    shared: &'a Shared<'a, G>,
    position: Position<G>,
    counter: NodeCounter<'a>,
    memory: &'a mut Memory<G::Move>,
    tables: TablePolicy<'a>,
    shared_work: SharedWork<'a>,
    /// The first ply of the current line that lies beyond the book.
    book_ends_at: usize,
    root_move: Option<G::Move>,
    /// The moves played to look ahead, which are most of what a node costs without previews.
    moves_played: u64,
}

impl<'a, G: Game> Search<'a, G> {
    /// Searches the worker's game like [`Self::search`], and names a move that reaches `goal`.
    pub fn run(
        shared: &'a Shared<'a, G>,
        worker: Worker<'a, G>,
        memory: &'a mut Memory<G::Move>,
        goal: Score,
    ) -> Result<(Bounds, Option<G::Move>), Halt> {
        let mut search = Self {
            shared,
            position: Position::new(worker.game),
            counter: worker.counter,
            memory,
            moves_played: 0,
            tables: TablePolicy::new(shared.table, worker.number),
            shared_work: SharedWork::new(shared.in_progress, shared.table.main()),
            book_ends_at: if shared.book.is_some() { usize::MAX } else { 0 },
            root_move: None,
        };
        let bounds = search.search(goal)?;
        Ok((bounds, search.root_move))
    }

    /// Finds bounds for an unfinished position, with either `lower >= goal` or `upper < goal`.
    fn search(&mut self, goal: Score) -> Result<Bounds, Halt> {
        self.counter.count()?;
        if self.position.ply() >= self.shared.ply_limit {
            return Err(Halt::TooDeep);
        }
        let mut children = self.memory.lists.take();
        let bounds = self.search_children(&mut children, goal);
        self.memory.lists.give_back(children);
        debug_assert!(!bounds.is_ok_and(|bounds| is_open(bounds, goal)));
        bounds
    }

    /// Like [`Self::search`], but tries the game's `settle` first. Not for the root, which needs a
    /// move.
    #[inline(always)]
    fn settle_or_search(&mut self, goal: Score) -> Result<Bounds, Halt> {
        let settled = self.position.game().settle(goal);
        if is_open(settled, goal) {
            return self.search(goal);
        }
        self.counter.count()?;
        Ok(settled)
    }

    #[inline]
    fn search_children(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        goal: Score,
    ) -> Result<Bounds, Halt> {
        // 1. Look at every move before searching any, since one may cut the node off for free.
        let known = with_cpu_features(
            #[inline(always)]
            || self.expand(children, goal),
        )?;
        if known.lower() >= goal {
            return Ok(known);
        }

        // 2. Search the moves that are still open, by priority.
        let mut upper = known.upper();
        let nodes_before = self.counter.counted();
        let mut tried = 0;
        while let Some(pick) = children.pick() {
            self.counter.budget().poll(tried)?;
            let child = children.get(pick.index);

            // 3. After one move has failed this is probably an all-node, so defer moves that other
            // threads are searching.
            let shared_key = child.key.filter(|_| self.shares_work());
            if tried > 0 && !pick.was_deferred && self.shared_work.is_in_progress(shared_key) {
                children.defer(pick.index);
                continue;
            }

            let bounds = match shared_key {
                Some(key) => self.search_shared_child(child, key, goal)?,
                None => self.search_child(child, goal)?,
            };
            if bounds.lower() >= goal {
                if self.moves_played > 0 {
                    self.learn_from_cutoff(children, child, goal, nodes_before);
                }
                return Ok(self.cut_off(&child.mv, bounds));
            }
            upper = upper.max(bounds.upper());
            tried += 1;
        }
        Ok(Bounds::at_most(upper))
    }

    /// Lists the moves that may or may not reach `goal`, going by the hints, book and table.
    ///
    /// Returns the lower bound of a move that does reach it, or else the upper bound of those
    /// that do not.
    #[inline(always)]
    fn expand(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        goal: Score,
    ) -> Result<Bounds, Stopped> {
        let ply = self.position.ply();
        let table = *self.tables.for_children_of(ply);
        let mut upper = Bounds::UNKNOWN.lower();
        let mut must_play_moves = ply < self.book_ends_at;

        // Previews need no move to be played. The children's table entries are prefetched
        // meanwhile.
        for (count, candidate) in self.position.game().candidates().enumerate() {
            self.counter.budget().poll(count)?;
            must_play_moves |= candidate.preview().is_none();
            let (bounds, key) = candidate.preview().unwrap_or((Bounds::UNKNOWN, None));
            if bounds.lower() >= goal {
                self.root_move = (ply == 0).then(|| candidate.into_move());
                return Ok(Bounds::at_least(bounds.lower()));
            } else if bounds.upper() < goal {
                upper = upper.max(bounds.upper());
            } else {
                let key = key.and_then(|key| self.shared.table.key(key));
                key.inspect(|&key| table.prefetch(key));
                let rank = PRIORITY * i64::from(candidate.priority());
                let mv = candidate.into_move();
                let id = MoveId::NONE;
                children.push(
                    rank,
                    Child {
                        mv,
                        bounds,
                        key,
                        id,
                    },
                );
            }
        }
        if must_play_moves {
            self.look_ahead(children, goal)?;
        }

        // Enhanced transposition cutoffs (Plaat, Schaeffer, Pijls and de Bruin, 1996).
        let mover = self.position.game().turn();
        let mut reaches_goal = false;
        children.retain(|child| {
            child.bounds = child.bounds.intersect(probe(&table, child.key, mover));
            reaches_goal |= child.bounds.lower() >= goal;
            let fails = child.bounds.upper() < goal;
            upper = upper.max(if fails { child.bounds.upper() } else { upper });
            !fails
        });
        if reaches_goal && let Some(mut child) = children.best_where(|it| it.bounds.lower() >= goal)
        {
            // The root takes the quickest known win, so that even `outcome_only` makes progress.
            while ply == 0
                && let Some(quicker) =
                    children.best_where(|it| it.bounds.lower() > child.bounds.lower())
            {
                child = quicker;
            }
            return Ok(self.cut_off(&child.mv, child.bounds));
        }
        Ok(Bounds::at_most(upper))
    }

    /// Plays each move, to learn what its preview lacks and what the book says of it.
    #[inline(always)]
    fn look_ahead(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        goal: Score,
    ) -> Result<(), Stopped> {
        let mover = self.position.game().turn();
        let ply = self.position.ply();
        let book = self.shared.book.filter(|_| ply < self.book_ends_at);
        let mut is_within_book = false;
        let own_key = self.position.game().key();
        for (count, (rank, child)) in children.remaining().enumerate() {
            self.counter.budget().poll(count)?;
            // A game that gives previews has ordered its moves, and is here only for the book.
            let needs_order = child.bounds == Bounds::UNKNOWN;
            self.moves_played += u64::from(needs_order);
            let index = self.position.game().move_index(&child.mv);
            self.position.play(child.mv.clone());
            let game = self.position.game();
            let mut bounds = static_bounds(game, mover);
            if let Some(book) = book {
                let found = book.probe(game);
                is_within_book |= found.is_in_range;
                if let Some(score) = found.score {
                    bounds = Bounds::exact(seen_by(mover, game.turn(), score));
                }
            }
            child.bounds = child.bounds.intersect(bounds.delayed());
            if is_open(child.bounds, goal) {
                let key = game.symmetric_key();
                child.key = key.and_then(|key| self.shared.table.key(key));
                let table = self.tables.for_children_of(ply);
                child.key.inspect(|&key| table.prefetch(key));
                if needs_order {
                    child.id = MoveId::new(index, own_key.zip(key), mover);
                    *rank += self.memory.history.score(child.id)
                        + fastest_first(game, mover)
                        + list_order(count);
                }
            }
            self.position.unplay();
            if child.bounds.lower() >= goal {
                break;
            }
        }
        if book.is_some() && !is_within_book {
            self.book_ends_at = ply + 1;
        }
        Ok(())
    }

    /// Searches a move until its bounds lie on one side of `goal`, and stores them.
    fn search_child(&mut self, child: &Child<G::Move>, goal: Score) -> Result<Bounds, Halt> {
        let mut known = child.bounds;
        if is_loose(known) {
            known = known.intersect(bounds_of_move(&mut self.position, child.mv.clone()));
            if !is_open(known, goal) {
                return Ok(known);
            }
        }
        let mover = self.position.game().turn();
        let ply = self.position.ply();
        let book_ends_at = self.book_ends_at;
        let cost_before = self.cost();

        self.position.play(child.mv.clone());
        let next = self.position.game().turn();
        let found = self.settle_or_search(goal_after_move(goal, mover, next));
        self.position.unplay();
        self.book_ends_at = book_ends_at;
        if matches!(found, Err(Halt::Stopped | Halt::TooDeep)) {
            let key = self.position.game().symmetric_key();
            self.memory.stopped_line.push(key);
        }

        let bounds = known.intersect(seen_by(mover, next, found?).delayed());
        if let Some(key) = child.key {
            let cost = self.cost() - cost_before;
            self.tables.store(ply, key, mover, bounds, cost);
        }
        Ok(bounds)
    }

    /// Like [`Self::search_child`], for a move that other threads may finish first.
    fn search_shared_child(
        &mut self,
        child: &Child<G::Move>,
        key: TableKey,
        goal: Score,
    ) -> Result<Bounds, Halt> {
        let shared_move = SharedMove {
            key,
            mover: self.position.game().turn(),
            goal,
            ply: self.position.ply() as u16,
        };
        // Loop, since another thread's result may be overwritten while the search unwinds to here.
        loop {
            if let Some(bounds) = self.shared_work.answer(shared_move) {
                return Ok(child.bounds.intersect(bounds));
            }
            if let Some(ply) = self.shared_work.first_finished(self.counter.counted()) {
                return Err(Halt::Overtaken(ply));
            }
            self.shared_work.enter(shared_move);
            let result = self.search_child(child, goal);
            self.shared_work.leave();
            if result != Err(Halt::Overtaken(shared_move.ply)) {
                return result;
            }
        }
    }

    /// Notes in the history that `best` reached the goal, and that those tried before it did not.
    fn learn_from_cutoff(
        &mut self,
        children: &MoveList<Child<G::Move>>,
        best: &Child<G::Move>,
        goal: Score,
        nodes_before: u64,
    ) {
        let nodes = self.counter.counted() - nodes_before;
        self.memory.history.update(best.id, true, nodes);
        for child in children.picked_before() {
            if !std::ptr::eq(child, best) && is_open(child.bounds, goal) {
                self.memory.history.update(child.id, false, nodes);
            }
        }
    }

    /// The result of a node where `mv`, with these bounds, reaches the goal.
    #[inline]
    fn cut_off(&mut self, mv: &G::Move, bounds: Bounds) -> Bounds {
        if self.position.ply() == 0 {
            self.root_move = Some(mv.clone());
        }
        Bounds::at_least(bounds.lower())
    }

    /// This thread's cost so far, in units of one node of a game with previews.
    #[inline]
    fn cost(&self) -> u64 {
        self.counter.counted() + NODES_PER_MOVE_PLAYED * self.moves_played
    }

    /// Only large subtrees repay the bookkeeping.
    #[inline]
    fn shares_work(&self) -> bool {
        self.shared.in_progress.is_enabled() && self.tables.is_costly(self.position.ply())
    }
}

/// The goal of the `next` player that decides whether `mover` reaches `goal`.
#[inline]
fn goal_after_move(goal: Score, mover: Player, next: Player) -> Score {
    let needed = needed_after_move(goal);
    if next == mover {
        needed
    } else {
        just_above(-needed)
    }
}
