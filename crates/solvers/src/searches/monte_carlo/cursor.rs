//! What the search asks of the game. It alone knows the game, so the rest is not compiled again for
//! each.

use game_core::{Game, Outcome};

use super::sampler::Sampler;
use crate::machinery::budget::Budget;
use crate::machinery::position::{Position, legal_moves};
use crate::machinery::threads::{Threads, Worker};

/// A move is named by its index among the root's legal moves.
pub trait Cursor {
    /// How the move ends the game, if it does.
    fn ending(&mut self, index: usize) -> Option<Outcome>;

    /// Whether the opponent can force a win on the ply after a move that does not end the game.
    fn allows_win_in_one(&mut self, index: usize) -> bool;

    /// Plays the batches of `sampler` on every thread.
    fn sample(&self, sampler: &Sampler<'_>, budget: &Budget, on_progress: &mut dyn FnMut());
}

pub struct GameCursor<'a, G: Game> {
    pub position: Position<G>,
    pub moves: &'a [G::Move],
    pub threads: &'a Threads<G>,
}

impl<G: Game> Cursor for GameCursor<'_, G> {
    fn ending(&mut self, index: usize) -> Option<Outcome> {
        outcome_after(&mut self.position, self.moves[index].clone())
    }

    fn allows_win_in_one(&mut self, index: usize) -> bool {
        let position = &mut self.position;
        let opponent = position.game().turn().other();
        position.play(self.moves[index].clone());
        let replies = legal_moves(position.game());
        // One winning reply is enough if the opponent chooses. On an extra turn, all must be.
        let needed = if position.game().turn() == opponent {
            1
        } else {
            replies.len()
        };
        let mut wins = 0;
        for reply in replies {
            wins += usize::from(outcome_after(position, reply) == Some(Outcome::Win(opponent)));
        }
        position.unplay();
        wins >= needed
    }

    fn sample(&self, sampler: &Sampler<'_>, budget: &Budget, on_progress: &mut dyn FnMut()) {
        let work = |worker: Worker<'_, G>| sampler.work(worker.game, &worker.counter);
        let game = self.position.game();
        self.threads
            .run(budget, game, &mut (), on_progress, &work, &mut &work);
    }
}

#[inline(never)]
fn outcome_after<G: Game>(position: &mut Position<G>, mv: G::Move) -> Option<Outcome> {
    position.play(mv);
    let outcome = position.game().outcome();
    position.unplay();
    outcome
}
