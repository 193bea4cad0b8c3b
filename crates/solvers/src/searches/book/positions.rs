//! A build's positions, behind a trait object, so that the rest is compiled once for all games.

use std::mem::swap;
use std::sync::Arc;

use game_core::{Bounds, Key, StableId};

use super::journal::Solved;
use crate::machinery::book::Book;
use crate::machinery::book::format::Contents;
use crate::machinery::memory::heap_bytes;
use crate::machinery::position::after;
use crate::machinery::score::{advanced, seen_by};
use crate::machinery::table::Table;
use crate::searches::exact::Exact;
use crate::vocabulary::{Limits, Strategy};

/// An unfinished position in a list of [`Positions`].
#[derive(Clone, Copy)]
pub struct Listed {
    pub id: u128,
    index: usize,
}

pub trait Positions: Sync {
    /// The memory that a listed position takes, with a guess at any that it has on the heap.
    fn bytes_each(&self) -> usize;

    /// The starting position's key, if proofs may rest on it.
    fn exact_key(&self) -> Option<Key>;

    /// The starting position, if it belongs in a book.
    fn start(&self) -> Option<Listed>;

    /// Lists the unfinished children of `parent` whose id `is_new`, and adds them to `children`.
    fn list_children(
        &mut self,
        parent: Listed,
        is_new: &mut dyn FnMut(u128) -> bool,
        children: &mut Vec<Listed>,
    );

    /// Proves the score and a best move; `None` if a limit comes first.
    fn solve(
        &self,
        position: Listed,
        table: &mut Table,
        book: Option<&Arc<Contents>>,
        limits: &Limits,
    ) -> Option<Solved>;
}

/// The starting position, then all that have been listed.
pub struct PositionList<G>(Vec<G>);

impl<G> PositionList<G> {
    pub fn new(start: G) -> Self {
        Self(vec![start])
    }
}

impl<G: StableId + Sync> Positions for PositionList<G> {
    fn bytes_each(&self) -> usize {
        size_of::<G>() + heap_bytes::<G>()
    }

    fn exact_key(&self) -> Option<Key> {
        self.0[0].symmetric_key().filter(|key| key.is_exact())
    }

    fn start(&self) -> Option<Listed> {
        book_id(&self.0[0]).map(|id| Listed { id, index: 0 })
    }

    fn list_children(
        &mut self,
        parent: Listed,
        is_new: &mut dyn FnMut(u128) -> bool,
        children: &mut Vec<Listed>,
    ) {
        let parent = self.0[parent.index].clone();
        for mv in parent.moves() {
            let child = after(&parent, mv);
            if let Some(id) = book_id(&child).filter(|&id| is_new(id)) {
                let index = self.0.len();
                children.push(Listed { id, index });
                self.0.push(child);
            }
        }
    }

    fn solve(
        &self,
        position: Listed,
        table: &mut Table,
        book: Option<&Arc<Contents>>,
        limits: &Limits,
    ) -> Option<Solved> {
        let game = &self.0[position.index];
        // A book holds the child after the best move, which must not depend on what the table held.
        let mut solver = Exact::new().stable_ties();
        if let Some(book) = book {
            solver = solver.book(Book::new(Arc::clone(book)));
        }
        swap(solver.table_mut(), table);
        let report = solver.search(game, limits);
        swap(solver.table_mut(), table);

        // A stop may have come before the choice among equal moves was made.
        let score = report.value.score().filter(|_| !limits.is_stopped())?;
        let child = after(game, report.best_move?);
        let of_child = seen_by(child.turn(), game.turn(), advanced(Bounds::exact(score)));
        Some(Solved {
            id: position.id,
            score,
            nodes: report.nodes,
            best_child: book_id(&child).zip(of_child.score()),
        })
    }
}

/// A position's id, unless the game is over or keeps it out of books.
fn book_id<G: StableId>(game: &G) -> Option<u128> {
    game.position_id().filter(|_| game.outcome().is_none())
}
