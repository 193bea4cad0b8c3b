//! The moves on a thread's current line that other threads may be searching too.
//!
//! When one of them finishes such a move, all that this thread still does below it is wasted.

use game_core::{Player, Score};

use super::prover::is_open;
use super::store;
use crate::busy::Busy;
use crate::table::{Shelf, Slot};

/// A look at every claim costs about as much as a few nodes.
const NODES_BETWEEN_LOOKS: u64 = 256;

/// A move that is being searched for whether it reaches `goal`.
pub struct Claim {
    pub slot: Slot,
    pub mover: Player,
    pub goal: Score,
    pub ply: u16,
}

#[derive(Default)]
pub struct Claims {
    from_root: Vec<Claim>,
    next_look: u64,
}

impl Claims {
    #[inline]
    pub fn enter(&mut self, busy: &Busy, claim: Claim) {
        busy.enter(Some(claim.slot));
        self.from_root.push(claim);
    }

    #[inline]
    pub fn leave(&mut self, busy: &Busy) {
        busy.leave(self.from_root.pop().map(|claim| claim.slot));
    }

    /// The ply of the first claim that `shelf` has the answer to. It looks only now and then, going by `nodes`.
    pub fn first_settled(&mut self, shelf: Shelf<'_>, nodes: u64) -> Option<u16> {
        if nodes < self.next_look {
            return None;
        }
        self.next_look = nodes + NODES_BETWEEN_LOOKS;
        let is_settled =
            |claim: &&Claim| !is_open(store::recall(shelf, claim.slot, claim.mover), claim.goal);
        self.from_root
            .iter()
            .find(is_settled)
            .map(|claim| claim.ply)
    }
}
