//! One thread's null-window search: can the player to move end with a margin of `goal` or more?
//!
//! It is fail-soft, and every result in it is a proof.

use game_core::{MarginBounds, Player, Scored};

use super::effort::Effort;
use super::gains::Slot;
use super::lookahead::Lookahead;
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::{NodeCounter, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::cycles::StoppedLine;
use crate::machinery::move_list::{MoveList, SpareLists};
use crate::machinery::position::Position;
use crate::machinery::proof_order::{History, MoveId, PRIORITY, fastest_first, list_order};
use crate::machinery::score::seen_by;
use crate::machinery::table::Table;
use crate::machinery::threads::Worker;

/// Why a search was given up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// A line reached the ply limit.
    TooDeep,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub in_progress: &'a InProgress,
    pub ply_limit: usize,
}

/// A move, and what is known of the position after it.
struct Child<M> {
    mv: M,
    /// For the player who makes the move.
    bounds: MarginBounds,
    slot: Option<Slot>,
    id: MoveId,
}

/// What a thread keeps from one goal to the next.
#[derive(Clone)]
pub struct Memory {
    history: History,
    effort: Effort,
    pub stopped_line: StoppedLine,
}

impl Memory {
    pub const fn new() -> Self {
        Self {
            history: History::new(),
            effort: Effort::new(),
            stopped_line: StoppedLine::EMPTY,
        }
    }
}

pub struct Search<'a, G: Scored> {
    shared: &'a Shared<'a>,
    position: Position<G>,
    counter: NodeCounter<'a>,
    memory: &'a mut Memory,
    has_estimate: bool,
    /// The counted nodes that were spent on lookaheads rather than on the proof.
    lookahead_nodes: u64,
    lists: SpareLists<Child<G::Move>>,
    lookahead_lists: SpareLists<G::Move>,
    root_move: Option<G::Move>,
}

/// What the rules and [`Scored::margin_bounds`] prove for `player`.
#[inline(always)]
pub fn static_bounds<G: Scored>(game: &G, player: Player) -> MarginBounds {
    let bounds = match game.outcome() {
        Some(_) => MarginBounds::exact(game.margin()),
        None => game.margin_bounds(),
    };
    seen_by(player, Player::First, bounds)
}

impl<'a, G: Scored> Search<'a, G> {
    /// Searches the worker's game like [`Self::search`], and names a move that reaches `goal`.
    pub fn run(
        shared: &'a Shared<'a>,
        worker: Worker<'a, G>,
        memory: &'a mut Memory,
        goal: i32,
    ) -> Result<(MarginBounds, Option<G::Move>), Halt> {
        let mut search = Self {
            shared,
            has_estimate: worker.game.margin_estimate().is_some(),
            position: Position::new(worker.game),
            counter: worker.counter,
            memory,
            lookahead_nodes: 0,
            lookahead_lists: SpareLists::new(),
            lists: SpareLists::new(),
            root_move: None,
        };
        Ok((search.search(goal)?, search.root_move))
    }

    /// Finds bounds for an unfinished position, with either `lower >= goal` or `upper < goal`.
    fn search(&mut self, goal: i32) -> Result<MarginBounds, Halt> {
        self.counter.count()?;
        if self.position.ply() >= self.shared.ply_limit {
            return Err(Halt::TooDeep);
        }
        let mut children = self.lists.take();
        let ply = self.position.ply();
        let nodes_before = self.proof_nodes();
        let bounds = self.search_children(&mut children, goal);
        self.lists.give_back(children);
        let nodes = self.proof_nodes() - nodes_before;
        if bounds.is_ok() {
            self.memory.effort.note_proof(ply, nodes);
        } else {
            self.memory.effort.note_unfinished(ply, nodes);
            self.memory.stopped_line.push(self.position.game().key());
        }
        bounds
    }

    #[inline]
    fn search_children(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        goal: i32,
    ) -> Result<MarginBounds, Halt> {
        // 1. Look at every move before searching any, since one may cut the node off for free.
        let open = with_cpu_features(
            #[inline(always)]
            || self.expand(children, goal),
        )?;

        // 2. Where the proof is likely to be large, look ahead for the best order.
        if self.has_estimate
            && open > 1
            && let Some(depth) = self.memory.effort.depth_at(self.position.ply())
        {
            self.rank_by_lookahead(children, depth, goal)?;
        }

        // 3. Take the moves in order. Those that are settled either way come first.
        let mut upper = MarginBounds::UNKNOWN.lower();
        let nodes_before = self.counter.counted();
        let mut tried = 0;
        while let Some(pick) = children.pick() {
            self.counter.budget().poll(tried)?;
            let child = children.get(pick.index);

            // 4. After one search has failed this is probably an all-node, so defer moves that
            // other threads are searching.
            let nodes = self.counter.counted() - nodes_before;
            if nodes > 0 && !pick.was_deferred && self.is_in_progress(child) {
                children.defer(pick.index);
                continue;
            }

            let bounds = self.search_child(child, goal)?;
            if bounds.lower() >= goal {
                self.learn_from_cutoff(children, child, nodes_before);
                self.root_move = (self.position.ply() == 0).then(|| child.mv.clone());
                return Ok(MarginBounds::at_least(bounds.lower()));
            }
            upper = upper.max(bounds.upper());
            tried += 1;
        }
        Ok(MarginBounds::at_most(upper))
    }

    /// Lists the candidates, with what the rules, the hints and the table say of each.
    ///
    /// Returns how many may have to be searched.
    #[inline(always)]
    fn expand(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        goal: i32,
    ) -> Result<usize, Stopped> {
        let game = self.position.game();
        let mover = game.turn();
        let mut top = None;
        let mut is_tied = false;
        for candidate in game.margin_candidates() {
            let priority = candidate.priority();
            is_tied = top == Some(priority) || is_tied && top > Some(priority);
            top = top.max(Some(priority));
            let child = Child {
                mv: candidate.into_move(),
                bounds: MarginBounds::UNKNOWN,
                slot: None,
                id: MoveId::NONE,
            };
            children.push(priority.into(), child);
        }
        // A unique top priority or an estimate orders moves better than the history does.
        let breaks_ties = is_tied && !self.has_estimate;
        let own_key = if breaks_ties { game.key() } else { None };

        let table = self.shared.table.main();
        for (count, (rank, child)) in children.remaining().enumerate() {
            self.counter.budget().poll(count)?;
            let index = self.position.game().move_index(&child.mv);
            self.position.play(child.mv.clone());
            let game = self.position.game();
            child.bounds = static_bounds(game, mover);
            if is_open(child.bounds, goal) {
                child.slot = Slot::of(game, self.shared.table);
                child.slot.inspect(|slot| table.prefetch(slot.key));
                if breaks_ties {
                    let keys = own_key.filter(|_| index.is_none());
                    child.id =
                        MoveId::new(index, keys.and_then(|it| Some((it, game.key()?))), mover);
                    *rank = PRIORITY * *rank
                        + self.memory.history.score(child.id)
                        + fastest_first(game, mover)
                        + list_order(count);
                }
            }
            self.position.unplay();
            if child.bounds.lower() >= goal {
                break;
            }
        }

        // Enhanced transposition cutoffs (Plaat, Schaeffer, Pijls and de Bruin, 1996).
        let mut open = 0;
        let mut reaches_goal = false;
        for (rank, child) in children.remaining() {
            if let Some(slot) = child.slot {
                child.bounds = child.bounds.intersect(slot.probe(&table, mover));
            }
            reaches_goal |= child.bounds.lower() >= goal;
            if is_open(child.bounds, goal) {
                open += 1;
            } else {
                *rank = i64::MAX - i64::from(child.bounds.lower() < goal);
                child.id = MoveId::NONE;
            }
        }
        Ok(if reaches_goal { 0 } else { open })
    }

    /// Adds to each open move's priority its value from a lookahead of `depth` plies.
    fn rank_by_lookahead(
        &mut self,
        children: &mut MoveList<Child<G::Move>>,
        depth: usize,
        goal: i32,
    ) -> Result<(), Stopped> {
        let nodes_before = self.counter.counted();
        let mut lookahead = Lookahead {
            position: &mut self.position,
            counter: &mut self.counter,
            lists: &mut self.lookahead_lists,
        };
        let mut best = i32::MIN;
        for (rank, child) in children.remaining() {
            if is_open(child.bounds, goal) {
                let priority =
                    lookahead.priority_of(child.mv.clone(), *rank as i32, depth, best)?;
                best = best.max(priority);
                *rank = priority.into();
            }
        }
        let nodes = self.counter.counted() - nodes_before;
        self.lookahead_nodes += nodes;
        self.memory.effort.note_lookahead(depth, nodes);
        Ok(())
    }

    /// Searches a move until its bounds lie on one side of `goal`, and stores them.
    fn search_child(&mut self, child: &Child<G::Move>, goal: i32) -> Result<MarginBounds, Halt> {
        let mover = self.position.game().turn();
        let table = self.shared.table.main();
        let in_progress = self.shared.in_progress;
        let shared_slot = child.slot.filter(|_| in_progress.is_enabled());
        // Another thread may have settled it since the node was expanded.
        let known = match shared_slot {
            Some(slot) => child.bounds.intersect(slot.probe(&table, mover)),
            None => child.bounds,
        };
        if !is_open(known, goal) {
            return Ok(known);
        }

        let nodes_before = self.counter.counted();
        shared_slot.inspect(|slot| in_progress.insert(slot.key));
        let settled = with_cpu_features(
            #[inline(always)]
            || {
                self.position.play(child.mv.clone());
                let goal = if mover == Player::First {
                    goal
                } else {
                    1 - goal
                };
                seen_by(
                    mover,
                    Player::First,
                    self.position.game().settle_margin(goal),
                )
            },
        );
        let known = known.intersect(settled);
        let next = self.position.game().turn();
        let found = if is_open(known, goal) {
            self.search(if next == mover { goal } else { 1 - goal })
        } else {
            // `settle_margin` may cost as much as a node, so count one for the limits.
            self.counter
                .count()
                .map(|()| MarginBounds::UNKNOWN)
                .map_err(Halt::from)
        };
        self.position.unplay();
        shared_slot.inspect(|slot| in_progress.remove(slot.key));

        let bounds = known.intersect(seen_by(mover, next, found?));
        if let Some(slot) = child.slot {
            slot.store(&table, mover, bounds, self.counter.counted() - nodes_before);
        }
        Ok(bounds)
    }

    #[inline]
    fn proof_nodes(&self) -> u64 {
        self.counter.counted() - self.lookahead_nodes
    }

    #[inline]
    fn is_in_progress(&self, child: &Child<G::Move>) -> bool {
        let in_progress = self.shared.in_progress;
        in_progress.is_enabled() && child.slot.is_some_and(|it| in_progress.contains(it.key))
    }

    fn learn_from_cutoff(
        &mut self,
        children: &MoveList<Child<G::Move>>,
        best: &Child<G::Move>,
        nodes_before: u64,
    ) {
        let nodes = self.counter.counted() - nodes_before;
        self.memory.history.update(best.id, true, nodes);
        for child in children.picked_before().filter(|it| it.id != best.id) {
            self.memory.history.update(child.id, false, nodes);
        }
    }
}

/// Whether `bounds` leave it unknown if `goal` can be reached.
#[inline]
pub fn is_open(bounds: MarginBounds, goal: i32) -> bool {
    bounds.lower() < goal && goal <= bounds.upper()
}
