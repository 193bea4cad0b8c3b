//! Shares playouts out among moves and threads.
//!
//! The work is a fixed list of batches, each with random numbers of its own.
//! Sums do not care about order, so any number of threads gives one result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use game_core::{Game, Tally};

use crate::budget::Budget;
use crate::playout::{Roller, rng_for};

/// Batches double from 1, so that a short time is spread over all the moves, up to 2 to this power.
const DOUBLINGS: u64 = 14;
/// Under a time limit, a batch that a game plays by itself is cut to about this long.
const LONGEST_BATCH: Duration = Duration::from_millis(1);

pub struct Sampler<'a> {
    budget: &'a Budget,
    seed: u64,
    /// For each move to sample: its place among the game's moves, and its playouts.
    quotas: Vec<(usize, u64)>,
    /// When a default budget gives up on a slow game.
    give_up_after: Option<Duration>,
    next_batch: AtomicU64,
    tallies: Mutex<Vec<Tally>>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        budget: &'a Budget,
        seed: u64,
        quotas: Vec<(usize, u64)>,
        give_up_after: Option<Duration>,
    ) -> Self {
        let tallies = Mutex::new(vec![Tally::default(); quotas.len()]);
        Self {
            budget,
            seed,
            quotas,
            give_up_after,
            next_batch: AtomicU64::new(0),
            tallies,
        }
    }

    /// Each sampled move's place, with its results so far.
    pub fn results(&self) -> Vec<(usize, Tally)> {
        self.quotas
            .iter()
            .map(|&(place, _)| place)
            .zip(self.lock().clone())
            .collect()
    }

    /// Plays batches until none is left or a limit is reached.
    pub fn work<G: Game>(&self, mut game: G, mut after_batch: impl FnMut()) {
        let limits = self.budget.limits();
        let moves: Vec<_> = game.moves().collect();
        let mut roller = Roller::new(limits.depth.map(|depth| depth.saturating_sub(1)));
        let most = self
            .quotas
            .iter()
            .map(|&(_, quota)| quota)
            .max()
            .unwrap_or(0);
        let must_stop = || {
            self.budget.is_interrupted()
                || self
                    .give_up_after
                    .is_some_and(|time| self.budget.elapsed() >= time)
        };
        let mut affordable = u64::MAX;

        while most > 0 && !must_stop() {
            let batch = self.next_batch.fetch_add(1, Relaxed);
            let (round, arm) = (
                batch / self.quotas.len() as u64,
                (batch % self.quotas.len() as u64) as usize,
            );
            if played_before(round) >= most {
                return;
            }
            let (place, quota) = self.quotas[arm];
            let games = played_before(round + 1)
                .min(quota)
                .saturating_sub(played_before(round))
                .min(affordable);
            if games == 0 {
                continue;
            }
            let began = Instant::now();
            let undo = game.play(moves[place].clone());
            let tally = roller.play_many(
                &mut game,
                games as u32,
                &mut rng_for(self.seed, round << 32 | place as u64),
                must_stop,
            );
            game.unplay(undo);
            if limits.time.is_some() && began.elapsed() > LONGEST_BATCH {
                affordable = games.div_ceil(2);
            } else {
                affordable = affordable.saturating_mul(2);
            }
            self.lock()[arm] += tally;
            self.budget.record(tally.games());
            after_batch();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Tally>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The playouts that each move gets in all the rounds before `round`.
fn played_before(round: u64) -> u64 {
    (1 << round.min(DOUBLINGS)) - 1 + (round.saturating_sub(DOUBLINGS) << DOUBLINGS)
}
