//! The root's view of the game.

use game_core::{Game, Key, Player};

use crate::machinery::hints::first_choice;
use crate::machinery::position::{Position, legal_moves};

/// A position behind a trait object, so that code which is not hot is compiled once for each type
/// of move, rather than for each game.
pub trait Cursor<M> {
    fn turn(&self) -> Player;
    fn is_over(&self) -> bool;
    fn key(&self) -> Option<Key>;
    fn moves(&self) -> Vec<M>;
    /// The game's own first choice, for when there is no time to search.
    fn first_choice(&self) -> Option<M>;
    fn play(&mut self, mv: M);
    /// Takes back every move since the root.
    fn rewind(&mut self);
}

impl<G: Game> Cursor<G::Move> for Position<G> {
    fn turn(&self) -> Player {
        self.game().turn()
    }

    fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    fn key(&self) -> Option<Key> {
        self.game().key()
    }

    fn moves(&self) -> Vec<G::Move> {
        legal_moves(self.game())
    }

    fn first_choice(&self) -> Option<G::Move> {
        first_choice(self.game())
    }

    fn play(&mut self, mv: G::Move) {
        Position::play(self, mv);
    }

    fn rewind(&mut self) {
        self.unplay_to(0);
    }
}
