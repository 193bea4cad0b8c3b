//! Random games to the end, one at a time, for any game.

use std::fmt;

use game_core::{Game, Outcome, Tally};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::limits::PLAYOUT_PLY_LIMIT;

/// The plies between looks at whether to give up.
const POLL_PLIES: u32 = 32;

/// A generator for one of the many streams that a seed stands for.
pub fn rng_for(seed: u64, stream: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64() ^ stream)
}

/// Plays random games. It keeps its buffers, so that a game allocates nothing.
pub struct Roller<G: Game> {
    moves: Vec<G::Move>,
    undos: Vec<G::Undo>,
    /// A game that lasts this long is a draw. The game's own playouts serve only without a lower one.
    ply_limit: u32,
    plies: u32,
}

impl<G: Game> Roller<G> {
    pub fn new(depth: Option<u32>) -> Self {
        let ply_limit = depth.map_or(PLAYOUT_PLY_LIMIT, |depth| depth.min(PLAYOUT_PLY_LIMIT));
        Self {
            moves: Vec::new(),
            undos: Vec::new(),
            ply_limit,
            plies: 0,
        }
    }

    /// Plays `games` games from an unfinished position, or fewer if `must_stop` says so, and leaves it as it was.
    #[inline]
    pub fn play_many(
        &mut self,
        game: &mut G,
        games: u32,
        rng: &mut Pcg64Mcg,
        mut must_stop: impl FnMut() -> bool,
    ) -> Tally {
        if self.ply_limit == PLAYOUT_PLY_LIMIT
            && let Some(tally) = game.playouts(games, rng.next_u64())
        {
            return tally;
        }
        let mut tally = Tally::default();
        for _ in 0..games {
            let Some(outcome) = self.play_one(game, rng, &mut must_stop) else {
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
        must_stop: &mut impl FnMut() -> bool,
    ) -> Option<Outcome> {
        let outcome = loop {
            if let Some(winner) = game.winner() {
                break Some(Outcome::Win(winner));
            }
            self.plies = self.plies.wrapping_add(1);
            if self.plies.is_multiple_of(POLL_PLIES) && must_stop() {
                break None;
            }
            self.moves.clear();
            self.moves.extend(game.moves());
            if self.moves.is_empty() || self.undos.len() >= self.ply_limit as usize {
                break Some(Outcome::Draw);
            }
            let mv = self
                .moves
                .swap_remove(rng.random_range(0..self.moves.len()));
            self.undos.push(game.play(mv));
        };
        while let Some(undo) = self.undos.pop() {
            game.unplay(undo);
        }
        outcome
    }
}

impl<G: Game> Clone for Roller<G> {
    fn clone(&self) -> Self {
        Self::new(Some(self.ply_limit))
    }
}

impl<G: Game> fmt::Debug for Roller<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roller").finish_non_exhaustive()
    }
}
