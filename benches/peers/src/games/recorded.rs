//! Chess with its history, for the referee and for the opponents that look for repetitions.

use cozy_chess::Move;
use solvers::game_core::{Game, Key, Player};
use solvers::{Report, Request, Strategy};

use super::chess::Chess;

/// A game of chess that is drawn when a position stands for the third time.
#[derive(Clone)]
pub struct Recorded {
    pub now: Chess,
    pub earlier: Vec<Chess>,
}

impl Recorded {
    pub fn new(now: Chess) -> Self {
        Self {
            now,
            earlier: Vec::new(),
        }
    }

    /// How often this position has stood before. None before a capture or a pawn move can recur.
    pub fn repetitions(&self) -> usize {
        let recent = self
            .earlier
            .iter()
            .rev()
            .take(self.now.0.halfmove_clock().into());
        let same_mover = recent.skip(1).step_by(2);
        same_mover
            .filter(|old| old.0.hash() == self.now.0.hash())
            .count()
    }
}

impl Game for Recorded {
    type Move = Move;
    type Undo = ();

    fn turn(&self) -> Player {
        self.now.turn()
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        (self.repetitions() < 2)
            .then(|| self.now.moves())
            .into_iter()
            .flatten()
    }

    fn play(&mut self, mv: Move) {
        self.earlier.push(self.now.play(mv));
    }

    fn unplay(&mut self, (): ()) {
        self.now = self.earlier.pop().expect("a move was played");
    }

    fn winner(&self) -> Option<Player> {
        self.now.winner()
    }

    /// The key of the board alone, so that the keys of a match mean the same to [`Unrecorded`].
    fn key(&self) -> Option<Key> {
        self.now.key()
    }
}

/// Seats a strategy for plain [`Chess`]. It gets the arena's request as it is.
pub struct Unrecorded<S>(pub S);

impl<S: Strategy<Chess>> Strategy<Recorded> for Unrecorded<S> {
    fn run(&mut self, game: &Recorded, request: Request<'_, Move>) -> Report<Move> {
        self.0.run(&game.now, request)
    }
}
