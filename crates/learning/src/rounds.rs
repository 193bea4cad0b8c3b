//! Training in rounds. Within a round the self-play network is frozen, and each thread learns on
//! its own copy of the parameters. Between rounds the copies are merged and the network is updated.
//!
//! Threads that shared one copy would spend their time passing its cache lines back and forth.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use game_support::pool;
use game_support::threads::workers_that_fit;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::error::TrainError;
use crate::format::Contents;
use crate::indices::LANES;
use crate::learner::{Learner, Parameter, Plan};
use crate::network::{Accumulator, Network, SCALE};
use crate::self_play::{Actor, Episode, SelfPlay};

/// A full round evaluates `max(parameters, MIN_MOVES)` moves per thread. That keeps the overhead
/// between rounds to a few percent.
const MIN_MOVES: usize = 20_000;
/// Moves per thread in the first round, when the network changes fastest. It doubles each round.
const FIRST_MOVES: usize = 2_000;
/// The network is a moving average of the parameters over about this fraction of all games so far,
/// which smooths out the noise of the latest steps (Polyak and Juditsky, 1992).
const AVERAGED_SHARE: f32 = 0.1;
/// The thread count is capped so that the workers' parameters fit in this.
const MAX_BYTES: usize = 1 << 30;
/// The memory needed besides the workers' parameters, in copies of the parameters. It covers the
/// merged parameters, their average and the model being saved.
const SHARED_COPIES: usize = 3;
/// The parameters that a thread merges at a time.
const MERGE_CHUNK: usize = 1 << 14;

/// Makes a copy of the start that can go to another thread.
pub type Fork<'f, 'a> = &'f dyn Fn() -> Box<dyn SelfPlay + Send + 'a>;

pub struct Rounds<'a> {
    pub contents: Arc<Contents>,
    /// The games played in this run, not counting those of a resumed model.
    pub games: u64,
    start: &'a dyn SelfPlay,
    /// One for each worker; none if the calling thread works alone.
    forks: Vec<Box<dyn SelfPlay + Send + 'a>>,
    plan: Plan,
    workers: Vec<Worker>,
    /// What the workers' parameters were at the start of the round, if there are several.
    merged: Vec<Parameter>,
    average: Vec<f32>,
    /// The number of moves that each thread evaluates in the next round.
    moves: usize,
}

#[repr(align(128))] // So that no two share a cache line.
struct Worker {
    learner: Learner,
    rng: Pcg64Mcg,
}

/// What the threads of one round share.
struct Round<'a> {
    network: &'a Network,
    plan: &'a Plan,
    must_stop: &'a (dyn Fn() -> bool + Sync),
    games_left: AtomicU64,
    moves_left: AtomicU64,
}

impl<'a> Rounds<'a> {
    pub fn new(
        contents: Arc<Contents>,
        start: &'a dyn SelfPlay,
        threads: Option<(usize, Fork<'_, 'a>)>,
        seed: u64,
    ) -> Result<Self, TrainError> {
        let plan = Plan::new(&contents.network.layout);
        let weights = contents.network.weights();
        let bytes_each = plan.parameters * size_of::<Parameter>();
        let wanted = threads.map_or(1, |(count, _)| count.min(MAX_BYTES / bytes_each));
        let count = workers_that_fit(wanted.max(1), bytes_each, SHARED_COPIES * bytes_each);
        if count == 0 {
            let bytes = (1 + SHARED_COPIES) * bytes_each;
            return Err(TrainError::Memory { bytes });
        }
        let parameters = plan.resume(weights, &contents.experience);
        let forks: Vec<_> = match threads {
            Some((_, fork)) if count > 1 => (0..count).map(|_| fork()).collect(),
            _ => Vec::new(),
        };

        // Mixing in the game count gives a resumed model new games from the same seed.
        let stream = Pcg64Mcg::seed_from_u64(seed).next_u64() ^ contents.games;
        let mut seeds = Pcg64Mcg::seed_from_u64(stream);
        let mut worker = |parameters| Worker {
            learner: Learner::new(&plan, parameters),
            rng: Pcg64Mcg::seed_from_u64(seeds.next_u64()),
        };
        let (workers, merged) = if forks.is_empty() {
            (vec![worker(parameters)], Vec::new())
        } else {
            let workers = forks.iter().map(|_| worker(parameters.clone()));
            (workers.collect(), parameters)
        };
        Ok(Self {
            average: weights.iter().map(|&it| f32::from(it) / SCALE).collect(),
            contents,
            games: 0,
            start,
            forks,
            plan,
            workers,
            merged,
            moves: FIRST_MOVES,
        })
    }

    /// Plays a round of at most `max_games` games, and brings the network up to date.
    pub fn play(
        &mut self,
        max_games: u64,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), TrainError> {
        let moves = (self.moves * self.workers.len()) as u64;
        let max_moves = self.plan.parameters.max(MIN_MOVES);
        self.moves = max_moves.min(2 * self.moves);
        let round = Round {
            network: &self.contents.network,
            plan: &self.plan,
            must_stop,
            games_left: max_games.into(),
            moves_left: moves.into(),
        };
        let mut results = Vec::new();
        if self.forks.is_empty() {
            results.push(self.workers[0].play(self.start, &round));
        } else {
            pool::run(
                self.workers.len(),
                &mut self.workers.iter_mut().zip(&mut self.forks),
                &|(worker, start), task| task.send(worker.play(&**start, &round)),
                &mut |result| {
                    results.push(result);
                    ControlFlow::Continue(())
                },
            );
            self.merge();
        }
        let games = results.into_iter().sum::<Result<u64, _>>()?;
        if games > 0 {
            self.games += games;
            self.publish(games);
        }
        Ok(())
    }

    /// Moves each parameter by the mean step of the workers that moved it.
    ///
    /// The sum of their steps would overshoot, since they all correct the same errors.
    fn merge(&mut self) {
        let threads = self.workers.len();
        let workers = self.workers.iter_mut();
        let mut copies: Vec<_> = workers
            .map(|worker| worker.learner.parameters.chunks_mut(MERGE_CHUNK))
            .collect();
        let mut jobs = self.merged.chunks_mut(MERGE_CHUNK).map(|merged| {
            let copies: Vec<_> = copies.iter_mut().filter_map(Iterator::next).collect();
            (merged, copies)
        });
        pool::run(
            threads,
            &mut jobs,
            &|(merged, mut copies), _| merge_chunk(merged, &mut copies),
            &mut ControlFlow::Continue,
        );
    }

    /// Updates the network's moving average, after the parameters have learned from `games` games.
    fn publish(&mut self, games: u64) {
        let contents = Arc::make_mut(&mut self.contents);
        contents.games = contents.games.saturating_add(games);
        let share = (games as f32 / (AVERAGED_SHARE * contents.games as f32)).min(1.0);
        let parameters = &self.workers[0].learner.parameters;
        let weights = contents.network.weights_mut();
        for &(start, len, shared) in &self.plan.tables {
            let table = start..start + len;
            let own = &parameters[table.clone()];
            let average = &mut self.average[table.clone()];
            for (average, own) in average.iter_mut().zip(own) {
                *average += share * (own.weight - *average);
            }
            if let Some(shared) = shared {
                for (average, shared) in average.iter_mut().zip(&parameters[shared..]) {
                    *average += share * shared.weight;
                }
            }
            for (weight, &average) in weights[table.clone()].iter_mut().zip(&*average) {
                *weight = quantised(average);
            }
            for (experience, own) in contents.experience[table].iter_mut().zip(own) {
                *experience = own.experience();
            }
        }
    }
}

impl Worker {
    /// Plays and learns until the round is over. Returns the number of games.
    fn play(&mut self, start: &dyn SelfPlay, round: &Round<'_>) -> Result<u64, TrainError> {
        let shape = round.network.layout.shape;
        let mut actor = Actor {
            network: round.network,
            accumulator: Accumulator::new(round.network),
            rng: &mut self.rng,
            episode: Episode::default(),
            must_stop: round.must_stop,
        };
        let take = |left: &AtomicU64, amount: u64| {
            let less = |left: u64| (left > 0).then(|| left.saturating_sub(amount));
            left.fetch_update(Relaxed, Relaxed, less).is_ok()
        };
        let mut games = 0;
        while take(&round.moves_left, actor.episode.work)
            && take(&round.games_left, 1)
            && start.play_episode(&mut actor).is_some()
        {
            for board in actor.episode.boards.chunks(shape.cells().div_ceil(LANES)) {
                shape.check_states(board.as_flattened())?;
            }
            self.learner.learn(round.plan, &actor.episode);
            games += 1;
        }
        Ok(games)
    }
}

fn merge_chunk(merged: &mut [Parameter], copies: &mut [&mut [Parameter]]) {
    let mut steps = vec![0.0; merged.len()];
    let mut squares = vec![0.0; merged.len()];
    let mut movers = vec![0.0_f32; merged.len()];
    for copy in &*copies {
        let sums = steps.iter_mut().zip(&mut squares).zip(&mut movers);
        for (((steps, squares), movers), (new, old)) in sums.zip(copy.iter().zip(&*merged)) {
            let step = new.weight - old.weight;
            *steps += step;
            *squares += new.squares - old.squares;
            *movers += f32::from(step != 0.0);
        }
    }
    let sums = steps.iter().zip(&squares).zip(&movers);
    for (parameter, ((steps, squares), movers)) in merged.iter_mut().zip(sums) {
        parameter.weight += steps / movers.max(1.0);
        parameter.squares += squares;
    }
    for copy in copies {
        copy.copy_from_slice(merged);
    }
}

/// Rounds to the nearest 16-bit fixed-point weight. Unlike `round` and `as`, this vectorises.
fn quantised(weight: f32) -> i16 {
    // Magic-number rounding: adding 1.5 * 2^23 leaves the integer in the mantissa's low bits.
    const ONE_AND_A_HALF_TIMES_2_TO_THE_23: f32 = 12_582_912.0;
    let scaled = (weight * SCALE).clamp(i16::MIN.into(), i16::MAX.into());
    (scaled + ONE_AND_A_HALF_TIMES_2_TO_THE_23).to_bits() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_rounded_and_clamped() {
        let weights = [0.0, 1.4, -1.6, 4_096.0, 1e9, -1e9].map(|it| quantised(it / SCALE));
        assert_eq!(weights, [0, 1, -2, 4_096, i16::MAX, i16::MIN]);
    }

    #[test]
    fn a_merge_takes_the_mean_step_of_those_that_stepped() {
        let parameters = |weights: [f32; 3]| {
            weights.map(|weight| Parameter {
                weight,
                squares: weight,
            })
        };
        let mut merged = parameters([1.0, 1.0, 1.0]);
        let mut first = parameters([1.0, 3.0, 3.0]);
        let mut second = parameters([1.0, 1.0, 5.0]);
        merge_chunk(&mut merged, &mut [&mut first, &mut second]);
        for copy in [merged, first, second] {
            let found = copy.map(|it| (it.weight, it.squares));
            assert_eq!(found, [(1.0, 1.0), (3.0, 3.0), (4.0, 7.0)]);
        }
    }
}
