//! Playouts that keep to the game's [`candidates`](Game::candidates).
//!
//! Uniform playouts overlook wins and ignore threats. Where forced moves decide a game, that error
//! is systematic, so more simulations only make the search surer of a bad move.

use game_core::{Candidate, Game, Outcome, Score};
use rand_pcg::Pcg64Mcg;

use crate::machinery::budget::Budget;
use crate::machinery::hints::previewed_bounds;
use crate::machinery::playout::PlayoutRunner;

/// One thread's playouts.
pub struct HintedPlayouts<G: Game> {
    rng: Pcg64Mcg,
    runner: PlayoutRunner<G>,
    /// A buffer, so that a playout allocates nothing.
    viable: Vec<Candidate<G::Move>>,
}

impl<G: Game> HintedPlayouts<G> {
    pub fn new(rng: Pcg64Mcg) -> Self {
        Self {
            rng,
            runner: PlayoutRunner::new(None),
            viable: Vec::new(),
        }
    }

    /// Plays until the game ends or a preview proves a winner. Returns the first player's result.
    ///
    /// Each move is the one with the higher priority, of two random candidates that are not lost.
    #[inline(never)]
    pub fn play_out(&mut self, game: &mut G, budget: &Budget) -> f32 {
        let mut winner = None;
        let outcome = self.runner.play_one(
            game,
            &mut self.rng,
            Some(budget),
            #[inline(always)]
            |game: &G, sampler| {
                game.moves().next()?;
                self.viable.clear();
                for candidate in game.candidates().filter(is_viable) {
                    if previewed_bounds(&candidate).lower() > Score::DRAW {
                        winner = Some(game.turn());
                        return None;
                    }
                    self.viable.push(candidate);
                }
                if self.viable.is_empty() {
                    winner = Some(game.turn().other());
                    return None;
                }
                let [a, b] = [(); 2].map(|()| &self.viable[sampler.choose(self.viable.len())]);
                Some(if b.priority() > a.priority() { b } else { a }.mv().clone())
            },
        );
        let outcome = winner.map(Outcome::Win).or(outcome);
        outcome.map_or(0, Outcome::value).into()
    }
}

/// Whether a candidate is not proven to lose.
#[inline(always)]
pub fn is_viable<M>(candidate: &Candidate<M>) -> bool {
    previewed_bounds(candidate).upper() >= Score::DRAW
}
