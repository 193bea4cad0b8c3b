//! Random games to the end, for any game.

use game_core::{Game, Outcome, Tally};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::budget::Budget;
use super::cpu::with_cpu_features;
use crate::vocabulary::PLAYOUT_PLY_LIMIT;

/// The moves listed between readings of the clock.
const MOVES_PER_POLL: usize = 512;

/// A generator for one of the many streams that a seed stands for.
pub fn rng_for(seed: u64, stream: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64() ^ stream)
}

/// Plays random games. It keeps its buffers, so that a game allocates nothing.
pub struct PlayoutRunner<G: Game> {
    moves: Vec<G::Move>,
    undos: Vec<G::Undo>,
    /// A game that lasts this long is a draw.
    ply_limit: u32,
    moves_since_poll: usize,
}

impl<G: Game> PlayoutRunner<G> {
    pub fn new(ply_limit: Option<u32>) -> Self {
        Self {
            moves: Vec::new(),
            undos: Vec::new(),
            ply_limit: ply_limit.unwrap_or(u32::MAX).min(PLAYOUT_PLY_LIMIT),
            moves_since_poll: 0,
        }
    }

    /// Plays `games` games from an unfinished position, and leaves it as it was.
    ///
    /// It plays fewer if `budget` is interrupted.
    #[inline]
    pub fn play(
        &mut self,
        game: &mut G,
        games: u32,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
    ) -> Tally {
        // The game's own playouts know no ply limit but the usual one.
        if self.ply_limit == PLAYOUT_PLY_LIMIT
            && let Some(tally) = game.playouts(games, rng.next_u64())
        {
            return tally;
        }
        let mut tally = Tally::default();
        for _ in 0..games {
            let Some(outcome) = self.play_one(game, rng, budget) else {
                break;
            };
            tally.add(outcome, 1);
        }
        tally
    }

    fn play_one(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
    ) -> Option<Outcome> {
        let outcome = with_cpu_features(
            #[inline(always)]
            || self.play_to_end(game, rng, budget),
        );
        while let Some(undo) = self.undos.pop() {
            game.unplay(undo);
        }
        outcome
    }

    #[inline(always)]
    fn play_to_end(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
    ) -> Option<Outcome> {
        loop {
            if let Some(winner) = game.winner() {
                return Some(Outcome::Win(winner));
            }
            if self.moves_since_poll >= MOVES_PER_POLL {
                if budget.is_some_and(Budget::is_interrupted) {
                    return None;
                }
                self.moves_since_poll = 0;
            }
            self.moves.clear();
            self.moves.extend(game.moves());
            self.moves_since_poll += self.moves.len();
            if self.moves.is_empty() || self.undos.len() >= self.ply_limit as usize {
                return Some(Outcome::Draw);
            }
            let choice = rng.random_range(0..self.moves.len());
            self.undos.push(game.play(self.moves.swap_remove(choice)));
        }
    }
}
