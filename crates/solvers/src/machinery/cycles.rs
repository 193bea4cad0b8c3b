//! Notices that a game's positions can repeat, without a check at every node.

use std::collections::{HashSet, VecDeque};

use game_core::{Game, Key};

use super::budget::Budget;
use super::position::after;

/// The keys along the line on which a search was stopped. A search that is caught in a cycle is
/// usually stopped on a line that contains it.
#[derive(Clone)]
pub struct StoppedLine(Vec<Key>);

impl StoppedLine {
    pub const EMPTY: Self = Self(Vec::new());

    /// Notes a position as the search unwinds through it.
    #[cold]
    pub fn push(&mut self, key: Option<Key>) {
        self.0.extend(key);
    }

    /// Whether a position came twice. It also forgets the line.
    pub fn take_has_cycle(&mut self) -> bool {
        let mut seen = HashSet::new();
        !self.0.drain(..).all(|key| seen.insert(key))
    }
}

/// The moves that [`can_recur`] looks at: `nodes searched / NODES_PER_MOVE`, within these bounds.
const MIN_MOVES: u64 = 1_000;
const MAX_MOVES: u64 = 200_000;
const NODES_PER_MOVE: u64 = 64;

/// Whether a short breadth-first search comes back to the unfinished `game`, so that a winner could
/// move in circles. The least effort is divided by `1 + earlier_misses`, the searches of this game
/// since the last one that saw a repetition, so that a batch of small positions stays quick.
pub fn can_recur<G: Game>(game: &G, earlier_misses: u64, budget: &Budget) -> bool {
    let Some(start) = game.key() else {
        return false;
    };
    let min_moves = MIN_MOVES.div_ceil(1 + earlier_misses);
    let mut moves_left = (budget.nodes() / NODES_PER_MOVE).clamp(min_moves, MAX_MOVES) as usize;
    let mut seen = HashSet::new();
    let mut waiting = VecDeque::from([game.clone()]);
    while let Some(parent) = waiting.pop_front() {
        for mv in parent.moves() {
            moves_left -= 1;
            if moves_left == 0 || budget.poll(moves_left).is_err() {
                return false;
            }
            let child = after(&parent, mv);
            match child.key().filter(|_| child.outcome().is_none()) {
                Some(key) if key == start => return true,
                Some(key) if seen.insert(key) => waiting.push_back(child),
                _ => {}
            }
        }
    }
    false
}
