//! The steps of a node that are particular to scores: previews, the book, and two sizes of table.

use game_core::{Bounds, Game, Score};

use super::scale::goal_after_move;
use super::shared_work::{SharedMove, SharedWork};
use super::table_policy::TablePolicy;
use crate::machinery::book::Book;
use crate::machinery::budget::Stopped;
use crate::machinery::hints::{bounds_of_move, is_loose, static_bounds};
use crate::machinery::proof_order::{MoveId, PRIORITY, fastest_first, list_order};
use crate::machinery::score::seen_by;
use crate::machinery::table::{TableKey, TableView};
use crate::machinery::threads::Worker;
use crate::searches::exact::children::{Child, Children};
use crate::searches::exact::parameters::NODES_PER_MOVE_PLAYED;
use crate::searches::exact::scale::Scale;
use crate::searches::exact::search::{Found, Halt, Search, Shared, Steps, ThreadData};

struct State<'a, G> {
    tables: TablePolicy<'a>,
    shared_work: SharedWork<'a>,
    book: Option<&'a Book<G>>,
    /// The first ply of the current line that lies beyond the book.
    book_ends_at: usize,
    /// The moves played at expansion, which are most of what a node costs without previews.
    moves_played: u64,
}

/// One thread's search of the worker's game for `goal`.
pub fn run<'a, G: Game>(
    shared: Shared<'a>,
    worker: Worker<'a, G>,
    data: &'a mut ThreadData<G::Move, Bounds>,
    book: Option<&'a Book<G>>,
    goal: Score,
) -> Found<G::Move, Bounds> {
    let state = State {
        tables: TablePolicy::new(shared.table, worker.number),
        shared_work: SharedWork::new(shared.in_progress, shared.table.main()),
        book,
        book_ends_at: if book.is_some() { usize::MAX } else { 0 },
        moves_played: 0,
    };
    let mut search = Search::new(shared, worker, data, state);
    Ok((search.search(goal)?, search.root_move))
}

impl<G: Game> Steps<G::Move, Bounds> for Search<'_, G, Bounds, State<'_, G>> {
    #[inline(always)]
    fn expand(
        &mut self,
        children: &mut Children<G::Move, Bounds>,
        goal: Score,
    ) -> Result<Bounds, Stopped> {
        let ply = self.position.ply();
        let table = *self.state.tables.for_children_of(ply);
        let mut upper = Bounds::UNKNOWN.lower();
        let mut must_play_moves = ply < self.state.book_ends_at;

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
                children.push(rank, Child::new(candidate.into_move(), bounds, key));
            }
        }
        if must_play_moves {
            self.play_each_move(children, goal)?;
        }
        Ok(Bounds::at_most(upper))
    }

    #[inline]
    fn table(&self) -> TableView<'_> {
        *self.state.tables.for_children_of(self.position.ply())
    }

    /// Only large subtrees repay the bookkeeping.
    #[inline]
    fn shared_key(&self, child: &Child<G::Move, Bounds>) -> Option<TableKey> {
        let is_shared = self.shared.in_progress.is_enabled();
        (child.slot).filter(|_| is_shared && self.state.tables.is_costly(self.position.ply()))
    }

    #[inline]
    fn search_move(
        &mut self,
        child: &Child<G::Move, Bounds>,
        shared_key: Option<TableKey>,
        goal: Score,
    ) -> Result<Bounds, Halt> {
        match shared_key {
            Some(key) => self.search_shared_child(child, key, goal),
            None => self.search_child(child, goal),
        }
    }
}

impl<G: Game> Search<'_, G, Bounds, State<'_, G>> {
    /// Plays each move, to learn what its preview lacks and what the book says of it.
    #[inline(always)]
    fn play_each_move(
        &mut self,
        children: &mut Children<G::Move, Bounds>,
        goal: Score,
    ) -> Result<(), Stopped> {
        let mover = self.position.game().turn();
        let ply = self.position.ply();
        let book = self.state.book.filter(|_| ply < self.state.book_ends_at);
        let mut is_within_book = false;
        let own_key = self.position.game().key();
        for (count, (rank, child)) in children.remaining().enumerate() {
            self.counter.budget().poll(count)?;
            // A game that gives previews has ordered its moves, and is here only for the book.
            let needs_order = child.bounds == Bounds::UNKNOWN;
            self.state.moves_played += u64::from(needs_order);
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
            if child.bounds.is_open(goal) {
                let key = game.symmetric_key();
                child.slot = key.and_then(|key| self.shared.table.key(key));
                let table = self.state.tables.for_children_of(ply);
                child.slot.inspect(|&key| table.prefetch(key));
                if needs_order {
                    child.id = MoveId::new(index, own_key.zip(key), mover);
                    *rank += self.data.history.score(child.id)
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
            self.state.book_ends_at = ply + 1;
        }
        Ok(())
    }

    fn search_child(
        &mut self,
        child: &Child<G::Move, Bounds>,
        goal: Score,
    ) -> Result<Bounds, Halt> {
        // A preview may say less than the rules do.
        let mut known = child.bounds;
        if is_loose(known) {
            known = known.intersect(bounds_of_move(&mut self.position, child.mv.clone()));
            if !known.is_open(goal) {
                return Ok(known);
            }
        }
        let mover = self.position.game().turn();
        let ply = self.position.ply();
        let book_ends_at = self.state.book_ends_at;
        let cost_before = self.cost();

        // The game's `settle` may answer in place of a search, and then counts as the node.
        self.position.play(child.mv.clone());
        let next = self.position.game().turn();
        let goal = goal_after_move(goal, mover, next);
        let settled = self.position.game().settle(goal);
        let found = if settled.is_open(goal) {
            self.search(goal)
        } else {
            self.counter.count().map(|()| settled).map_err(Halt::from)
        };
        self.position.unplay();
        self.state.book_ends_at = book_ends_at;
        if matches!(found, Err(Halt::Stopped | Halt::TooDeep)) {
            let key = self.position.game().symmetric_key();
            self.data.stopped_line.push(key);
        }

        let bounds = known.intersect(seen_by(mover, next, found?).delayed());
        if let Some(key) = child.slot {
            let cost = self.cost() - cost_before;
            self.state.tables.store(ply, key, mover, bounds, cost);
        }
        Ok(bounds)
    }

    /// Like [`Self::search_child`], for a move that other threads may solve first.
    fn search_shared_child(
        &mut self,
        child: &Child<G::Move, Bounds>,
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
            let shared_work = &mut self.state.shared_work;
            if let Some(bounds) = shared_work.answer(shared_move) {
                return Ok(child.bounds.intersect(bounds));
            }
            if let Some(ply) = shared_work.first_solved(self.counter.counted()) {
                return Err(Halt::SolvedElsewhere(ply));
            }
            shared_work.enter(shared_move);
            let result = self.search_child(child, goal);
            self.state.shared_work.leave();
            if result != Err(Halt::SolvedElsewhere(shared_move.ply)) {
                return result;
            }
        }
    }

    /// This thread's cost so far, in units of one node of a game with previews.
    #[inline]
    fn cost(&self) -> u64 {
        self.counter.counted() + NODES_PER_MOVE_PLAYED * self.state.moves_played
    }
}
