//! The moves on one thread's current line that other threads may be searching too.
//!
//! When another thread finishes such a move, all that this one still does below it is wasted. So it
//! looks into the table now and then.

use game_core::{Bounds, Player, Score};

use super::table_policy::probe;
use crate::machinery::abdada::InProgress;
use crate::machinery::score::is_open;
use crate::machinery::table::{TableKey, TableView};

/// Nodes between probes of the whole line, which cost about as much as a few nodes.
const NODES_BETWEEN_LOOKS: u64 = 256;

/// A move that is being searched for whether it reaches `goal`.
#[derive(Clone, Copy)]
pub struct SharedMove {
    pub key: TableKey,
    pub mover: Player,
    pub goal: Score,
    pub ply: u16,
}

pub struct SharedWork<'a> {
    in_progress: &'a InProgress,
    table: TableView<'a>,
    /// From the root down.
    line: Vec<SharedMove>,
    next_look: u64,
}

impl<'a> SharedWork<'a> {
    #[inline]
    pub fn new(in_progress: &'a InProgress, table: TableView<'a>) -> Self {
        Self {
            in_progress,
            table,
            line: Vec::new(),
            next_look: 0,
        }
    }

    #[inline]
    pub fn is_in_progress(&self, key: Option<TableKey>) -> bool {
        key.is_some_and(|key| self.in_progress.contains(key))
    }

    pub fn enter(&mut self, mv: SharedMove) {
        self.in_progress.insert(mv.key);
        self.line.push(mv);
    }

    pub fn leave(&mut self) {
        if let Some(mv) = self.line.pop() {
            self.in_progress.remove(mv.key);
        }
    }

    /// The move's bounds, if the table has some that lie on one side of its goal.
    pub fn answer(&self, mv: SharedMove) -> Option<Bounds> {
        let bounds = probe(&self.table, Some(mv.key), mv.mover);
        (!is_open(bounds, mv.goal)).then_some(bounds)
    }

    /// The ply of the line's first move that has an answer, if `nodes` says it is time to look.
    pub fn first_finished(&mut self, nodes: u64) -> Option<u16> {
        if nodes < self.next_look {
            return None;
        }
        self.next_look = nodes + NODES_BETWEEN_LOOKS;
        let finished = self.line.iter().find(|&&mv| self.answer(mv).is_some());
        finished.map(|mv| mv.ply)
    }
}
