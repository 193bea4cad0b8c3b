//! Shares playouts out among moves and threads.
//!
//! The work is a fixed list of batches, each with its own random stream. The sums do not depend on
//! the order, so the result is the same on any number of threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use game_core::{Game, Tally};
use rand_pcg::Pcg64Mcg;
use web_time::Instant;

use super::parameters::{DOUBLINGS, MAX_BATCH_TIME};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::playout::{PlayoutRunner, rng_for};
use crate::machinery::position::legal_moves;

/// A move to sample.
#[derive(Clone, Copy)]
pub struct Quota {
    /// Its index among the game's moves.
    pub index: usize,
    pub playouts: u64,
}

/// Plays some games after the move at an index, with these random numbers.
type PlayBatch<'a> = &'a mut dyn FnMut(usize, u32, &mut Pcg64Mcg) -> Tally;

pub struct Sampler<'a> {
    budget: &'a Budget,
    seed: u64,
    quotas: Vec<Quota>,
    /// Whether batches may shrink to keep to a time limit, at the cost of a repeatable result.
    has_time_limit: bool,
    next_batch: AtomicU64,
    tallies: Mutex<Vec<Tally>>,
}

impl<'a> Sampler<'a> {
    pub fn new(budget: &'a Budget, seed: u64, quotas: Vec<Quota>, has_time_limit: bool) -> Self {
        Self {
            budget,
            seed,
            tallies: Mutex::new(vec![Tally::default(); quotas.len()]),
            quotas,
            has_time_limit,
            next_batch: AtomicU64::new(0),
        }
    }

    /// Each sampled move's index, with its results so far.
    pub fn results(&self) -> Vec<(usize, Tally)> {
        let indices = self.quotas.iter().map(|quota| quota.index);
        indices.zip(self.lock().clone()).collect()
    }

    /// Plays batches of `game` until none is left or a limit is reached.
    pub fn work<G: Game>(&self, mut game: G, counter: &NodeCounter<'_>) {
        let moves = legal_moves(&game);
        let depth = self.budget.limits().depth;
        let mut runner = PlayoutRunner::new(depth.map(|depth| depth.saturating_sub(1)));
        self.play_batches(counter, &mut |index, games, rng| {
            let undo = game.play(moves[index].clone());
            let tally = runner.play(&mut game, games, rng, Some(self.budget));
            game.unplay(undo);
            tally
        });
    }

    /// Goes round the moves, with larger batches in each round.
    fn play_batches(&self, counter: &NodeCounter<'_>, play: PlayBatch<'_>) {
        let Some(most) = self.quotas.iter().map(|quota| quota.playouts).max() else {
            return;
        };
        let mut affordable = u64::MAX;
        while !self.budget.is_interrupted() {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let round = batch / self.quotas.len() as u64;
            let arm = (batch % self.quotas.len() as u64) as usize;
            if played_before(round) >= most {
                return;
            }
            let Quota { index, playouts } = self.quotas[arm];
            let end = played_before(round + 1).min(playouts);
            let games = end.saturating_sub(played_before(round)).min(affordable);
            if games == 0 {
                continue;
            }

            let began = Instant::now();
            let mut rng = rng_for(self.seed, round << 32 | index as u64);
            let tally = play(index, games as u32, &mut rng);
            affordable = if self.has_time_limit && began.elapsed() > MAX_BATCH_TIME {
                games.div_ceil(2)
            } else {
                affordable.saturating_mul(2)
            };
            self.lock()[arm] += tally;
            self.budget.record(tally.games());
            counter.report_progress();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Tally>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The playouts that each move gets in all the rounds before `round`.
fn played_before(round: u64) -> u64 {
    let while_doubling = (1 << round.min(DOUBLINGS)) - 1;
    while_doubling + (round.saturating_sub(DOUBLINGS) << DOUBLINGS)
}
