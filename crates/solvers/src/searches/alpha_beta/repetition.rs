//! The positions on the current line and before it, so that one that comes again scores as a draw.
//!
//! A player who can force one repetition can force any number. The score is only a guess all the
//! same: it depends on the path, and the rules may offer a win from there.

use game_core::Key;

use super::parameters::REPETITION_FILTER_LEN as FILTER_LEN;
use crate::machinery::table::short_hash;

pub struct Repetitions {
    keys: Vec<u128>,
    /// The ply of each key; 0 for the root and all before it.
    plies: Vec<usize>,
    /// A counting filter over `keys`, so that most positions need no scan of the list.
    filter: Box<[u16; FILTER_LEN]>,
}

impl Repetitions {
    /// `played` are the positions before the root.
    pub fn new(played: &[Key], root: Key) -> Self {
        let mut repetitions = Self {
            keys: Vec::new(),
            plies: Vec::new(),
            filter: Box::new([0; FILTER_LEN]),
        };
        let recent = &played[played.len().saturating_sub(FILTER_LEN)..];
        for &key in recent.iter().chain([&root]) {
            repetitions.enter(key, 0);
        }
        repetitions
    }

    /// Adds a position to the line, unless it is a repetition. Says whether it did.
    #[inline]
    pub fn enter(&mut self, key: Key, ply: usize) -> bool {
        let count = &mut self.filter[slot(key.bits())];
        let is_new = *count == 0 || !self.keys.contains(&key.bits());
        if is_new {
            *count += 1;
            self.keys.push(key.bits());
            self.plies.push(ply);
        }
        is_new
    }

    /// Takes the position at `ply` off the line, if it was added.
    #[inline]
    pub fn leave(&mut self, ply: usize) {
        if self.plies.pop_if(|last| *last == ply).is_some()
            && let Some(bits) = self.keys.pop()
        {
            self.filter[slot(bits)] -= 1;
        }
    }
}

#[inline]
fn slot(bits: u128) -> usize {
    short_hash(bits) as usize % FILTER_LEN
}
