//! One thread's null-window search: can the player to move reach a goal?
//!
//! It is fail-soft alpha-beta with `beta = goal` and `alpha` just below it, the *Test* of Pearl's
//! Scout (1980). Every result in it is a proof, so it passes bounds around and never guesses.

use game_core::Game;

use super::children::{Child, Children, known_cutoff, probe_all, update_history};
use super::scale::{Proof, Scale};
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::{NodeCounter, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::cycles::StoppedLine;
use crate::machinery::move_list::SpareLists;
use crate::machinery::position::Position;
use crate::machinery::proof_order::History;
use crate::machinery::table::{Table, TableKey, TableView};
use crate::machinery::threads::Worker;

/// Why a search was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// A line reached the ply limit.
    TooDeep,
    /// Another thread has solved the move made at this ply.
    SolvedElsewhere(u16),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The result of a whole search for one goal.
pub type Found<M, B> = Result<Proof<M, B>, Halt>;

/// What all the threads of a search use.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub table: &'a Table,
    pub in_progress: &'a InProgress,
    pub ply_limit: usize,
}

/// What a thread keeps from one goal to the next.
pub struct ThreadData<M, B: Scale> {
    pub history: History,
    pub statistics: B::Statistics,
    pub stopped_line: StoppedLine,
    lists: SpareLists<Child<M, B>>,
}

impl<M, B: Scale> ThreadData<M, B> {
    pub fn new(history: History, statistics: B::Statistics) -> Self {
        Self {
            history,
            statistics,
            stopped_line: StoppedLine::EMPTY,
            lists: SpareLists::new(),
        }
    }
}

/// The steps of a node that differ by scale, since each scale has its own hints and table entries.
pub trait Steps<M, B: Scale> {
    /// Lists the moves with their ranks, and with what the rules and hints prove of each.
    ///
    /// It may stop at a move that reaches `goal`, and return its lower bound. Otherwise it returns
    /// the upper bound of any moves that it left out because they cannot.
    fn expand(&mut self, children: &mut Children<M, B>, goal: B::Point) -> Result<B, Stopped>;

    /// The part of the table that holds this node's children.
    fn table(&self) -> TableView<'_>;

    /// Improves the order of the moves, now that some must be searched.
    #[inline]
    fn reorder(&mut self, _children: &mut Children<M, B>) -> Result<(), Stopped> {
        Ok(())
    }

    /// The key by which other threads know that a move is being searched, if they are to know.
    fn shared_key(&self, child: &Child<M, B>) -> Option<TableKey>;

    /// Searches a move until its bounds lie on one side of `goal`, and stores them.
    fn search_move(
        &mut self,
        child: &Child<M, B>,
        shared_key: Option<TableKey>,
        goal: B::Point,
    ) -> Result<B, Halt>;
}

pub struct Search<'a, G: Game, B: Scale, S> {
    pub shared: Shared<'a>,
    pub position: Position<G>,
    pub counter: NodeCounter<'a>,
    pub data: &'a mut ThreadData<G::Move, B>,
    /// The root's move that reached the goal.
    pub root_move: Option<G::Move>,
    /// What the scale's [`Steps`] need.
    pub state: S,
}

impl<'a, G: Game, B: Scale, S> Search<'a, G, B, S>
where
    Self: Steps<G::Move, B>,
{
    pub fn new(
        shared: Shared<'a>,
        worker: Worker<'a, G>,
        data: &'a mut ThreadData<G::Move, B>,
        state: S,
    ) -> Self {
        Self {
            shared,
            position: Position::new(worker.game),
            counter: worker.counter,
            data,
            root_move: None,
            state,
        }
    }

    /// Finds bounds for an unfinished position, with either `lower >= goal` or `upper < goal`.
    pub fn search(&mut self, goal: B::Point) -> Result<B, Halt> {
        // Step 1. Count the node, and check the limits.
        self.counter.count()?;
        if self.position.ply() >= self.shared.ply_limit {
            return Err(Halt::TooDeep);
        }
        let mut children = self.data.lists.take();
        let bounds = self.search_children(&mut children, goal);
        self.data.lists.give_back(children);
        debug_assert!(!bounds.is_ok_and(|bounds| bounds.is_open(goal)));
        bounds
    }

    #[inline]
    fn search_children(
        &mut self,
        children: &mut Children<G::Move, B>,
        goal: B::Point,
    ) -> Result<B, Halt> {
        // Step 2. List every move before searching any, since a hint may cut the node off for free.
        // This step makes most of the calls to the game.
        let known = with_cpu_features!(|| self.expand(children, goal))?;
        if known.lower() >= goal {
            return Ok(known);
        }

        // Step 3. Look every move up in the table, for the same reason: enhanced transposition
        // cutoffs (Plaat, Schaeffer, Pijls and de Bruin, 1996).
        let mut upper = known.upper();
        let mover = self.position.game().turn();
        if probe_all(children, &self.table(), mover, goal, &mut upper)
            && let Some(child) = known_cutoff(children, goal, self.position.ply() == 0)
        {
            return Ok(self.cut_off(&child.mv, child.bounds));
        }

        // Step 4. Take the moves that are still open, best first.
        self.reorder(children)?;
        let nodes_before = self.counter.counted();
        let mut tried = 0;
        while let Some(pick) = children.pick() {
            self.counter.budget().poll(tried)?;
            let child = children.get(pick.index);

            // Step 5. After one move has failed this is probably an all-node, so defer moves that
            // other threads are searching (ABDADA).
            let shared_key = self.shared_key(child);
            let is_busy = |key| self.shared.in_progress.contains(key);
            if tried > 0 && !pick.was_deferred() && shared_key.is_some_and(is_busy) {
                children.defer(pick.index);
                continue;
            }

            // Step 6. Search the move.
            let bounds = self.search_move(child, shared_key, goal)?;

            // Step 7. If it reaches the goal, update the history and fail high.
            if bounds.lower() >= goal {
                let nodes = self.counter.counted() - nodes_before;
                update_history(&mut self.data.history, children, child, goal, nodes);
                return Ok(self.cut_off(&child.mv, bounds));
            }
            upper = upper.max(bounds.upper());
            tried += 1;
        }

        // Step 8. No move reaches the goal, so fail low.
        Ok(B::at_most(upper))
    }

    /// The result of a node where `mv`, with these bounds, reaches the goal.
    #[inline]
    fn cut_off(&mut self, mv: &G::Move, bounds: B) -> B {
        if self.position.ply() == 0 {
            self.root_move = Some(mv.clone());
        }
        B::at_least(bounds.lower())
    }
}
