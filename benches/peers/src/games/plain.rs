//! Our side of the race against the crate `minimax`.

use rivals::Shared;
use solvers::game_core::{Game, Guess, Key, Outcome, Player};

/// A game with only what `minimax` also gets: the rules, the key and the heuristic.
#[derive(Clone, Copy)]
pub struct Plain<G>(pub G);

impl<G: Shared> Game for Plain<G> {
    type Move = G::Move;
    type Undo = G::Undo;

    fn turn(&self) -> Player {
        self.0.turn()
    }
    fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.0.ordered_moves()
    }
    #[inline(always)]
    fn play(&mut self, mv: G::Move) -> G::Undo {
        self.0.play(mv)
    }
    fn unplay(&mut self, undo: G::Undo) {
        self.0.unplay(undo);
    }
    fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn key(&self) -> Option<Key> {
        self.0.key()
    }
    #[inline(always)]
    fn heuristic(&self) -> Option<Guess> {
        self.0.heuristic()
    }
}
