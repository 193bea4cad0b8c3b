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

use super::hidden_learner::{HiddenLearner, HiddenPlan};
use super::learner::{Learner, Plan};
use super::parameters::{AVERAGED_SHARE, REPLAY_LEN, Schedule, games_in_round, moves_in_round};
use super::self_play::{Actor, Terms};
use super::tuple_learner::{self, Parameter, TupleLearner, TuplePlan};
use crate::board::position::Position;
use crate::board::scanner::WORD;
use crate::board::survey::Survey;
use crate::error::{TrainError, Unreadable};
use crate::format::Contents;
use crate::network::simd::Row;
use crate::network::{SCALE, quantised};

/// The thread count is capped so that the workers' parameters fit in this.
const MAX_BYTES: usize = 1 << 30;
/// The memory needed besides the workers' parameters, in copies of the parameters. It covers the
/// merged parameters, their average and the model being saved.
const SHARED_COPIES: usize = 3;
/// The parameters that a thread merges at a time.
const MERGE_CHUNK: usize = 1 << 14;
/// Training fails once this many positions were unreadable, if that is over a fifth of all.
const MAX_UNREADABLE: u64 = 1_000;

/// A copy of the start, which can go to another thread.
pub trait Fork: Send {
    fn start(&self) -> Box<dyn Position + '_>;
}

pub type MakeFork<'f, 'a> = &'f dyn Fn() -> Box<dyn Fork + 'a>;

pub struct Rounds<'a> {
    pub contents: Arc<Contents>,
    /// What was played in this run, not counting the games of a resumed model.
    pub tally: Tally,
    start: &'a dyn Position,
    /// One for each worker; none if the calling thread works alone.
    forks: Vec<Box<dyn Fork + 'a>>,
    plan: Plan,
    terms: Terms,
    workers: Vec<Worker>,
    /// What the workers' parameters were at the start of the round, if there are several.
    merged: Vec<Parameter>,
    /// The moving averages of the tuples' weights, and of the hidden layer's parameters.
    averages: [Vec<f32>; 2],
    played: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub games: u64,
    /// The number of moves evaluated.
    pub work: u64,
    plies: u64,
    unreadable: u64,
}

#[repr(align(128))] // So that no two share a cache line.
struct Worker {
    learner: Learner,
    rng: Pcg64Mcg,
}

/// What the threads of one round share.
struct Round<'a> {
    contents: &'a Contents,
    plan: &'a Plan,
    terms: Terms,
    must_stop: &'a (dyn Fn() -> bool + Sync),
    games_left: AtomicU64,
    moves_left: AtomicU64,
}

impl<'a> Rounds<'a> {
    pub fn new(
        mut contents: Contents,
        start: &'a dyn Position,
        survey: &Survey,
        threads: Option<(usize, MakeFork<'_, 'a>)>,
        seed: u64,
    ) -> Result<Self, TrainError> {
        // Mixing in the game count gives a resumed model new games from the same seed.
        let stream = Pcg64Mcg::seed_from_u64(seed).next_u64() ^ contents.games;
        let mut seeds = Pcg64Mcg::seed_from_u64(stream);
        let network = &mut contents.network;
        let plan = Plan {
            tuples: TuplePlan::new(&network.layout),
            hidden: HiddenPlan::new(&network.layout, survey),
            words: network.layout.shape.cells().div_ceil(WORD),
        };
        // A model of version 1 has learned to do without the heuristic.
        let unit = survey.heuristic_unit.filter(|_| contents.games == 0);
        let random_layer = || {
            plan.hidden
                .random_layer(&network.layout, unit.unwrap_or(0), &mut seeds)
        };
        let of_hidden = plan
            .hidden
            .resume(network.hidden.get_or_insert_with(random_layer));

        let bytes_each = plan.tuples.sharing.parameters * size_of::<Parameter>()
            + 7 * plan.hidden.rows * size_of::<Row<f32>>()
            + REPLAY_LEN * (plan.words + 1) * WORD;
        let wanted = threads.map_or(1, |(count, _)| count.min(MAX_BYTES / bytes_each));
        let count = workers_that_fit(wanted.max(1), bytes_each, SHARED_COPIES * bytes_each);
        if count == 0 {
            let bytes = (1 + SHARED_COPIES) * bytes_each;
            return Err(TrainError::Memory { bytes });
        }
        let forks: Vec<_> = match threads {
            Some((_, fork)) if count > 1 => (0..count).map(|_| fork()).collect(),
            _ => Vec::new(),
        };

        let weights = network.weights();
        let of_tuples = plan.tuples.resume(weights, &contents.experience);
        let mut worker = |of_tuples| Worker {
            learner: Learner::new(
                TupleLearner::new(&plan.tuples, of_tuples),
                HiddenLearner::new(&plan.hidden, of_hidden.clone()),
            ),
            rng: Pcg64Mcg::seed_from_u64(seeds.next_u64()),
        };
        let (workers, merged) = if forks.is_empty() {
            (vec![worker(of_tuples)], Vec::new())
        } else {
            let workers = forks.iter().map(|_| worker(of_tuples.clone()));
            (workers.collect(), of_tuples)
        };
        Ok(Self {
            averages: [
                weights.iter().map(|&it| f32::from(it) / SCALE).collect(),
                of_hidden,
            ],
            contents: Arc::new(contents),
            tally: Tally::default(),
            start,
            forks,
            plan,
            terms: Terms::new(survey),
            workers,
            merged,
            played: 0,
        })
    }

    /// Plays a round of at most `max_games` games, and brings the network up to date.
    pub fn play(
        &mut self,
        max_games: u64,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), TrainError> {
        let moves = moves_in_round(self.played, self.averages[0].len()) * self.workers.len() as u64;
        self.played = self.played.saturating_add(1);
        let round = Round {
            contents: &self.contents,
            plan: &self.plan,
            terms: self.terms,
            must_stop,
            games_left: max_games.min(games_in_round(self.contents.games)).into(),
            moves_left: moves.into(),
        };
        let mut results = Vec::new();
        if self.forks.is_empty() {
            results.push(self.workers[0].play(self.start, &round));
        } else {
            pool::run(
                self.workers.len(),
                &mut self.workers.iter_mut().zip(&mut self.forks),
                &|(worker, fork), task| task.send(worker.play(&*fork.start(), &round)),
                &mut |result| {
                    results.push(result);
                    ControlFlow::Continue(())
                },
            );
            self.merge();
        }

        let before = self.tally.games;
        for result in results {
            let (total, part) = (&mut self.tally, result?);
            total.games += part.games;
            total.work += part.work;
            total.plies += part.plies;
            total.unreadable += part.unreadable;
        }
        if self.tally.unreadable > MAX_UNREADABLE.max(self.tally.plies / 5) {
            return Err(Unreadable::Irregular.into());
        } else if self.tally.games > before {
            self.publish(self.tally.games - before);
        }
        Ok(())
    }

    fn merge(&mut self) {
        let threads = self.workers.len();
        let mut mean = vec![0.0; self.averages[1].len()];
        for worker in &self.workers {
            for (mean, own) in mean.iter_mut().zip(&worker.learner.hidden.parameters) {
                *mean += own / threads as f32;
            }
        }
        let mut copies = Vec::new();
        for Worker { learner, .. } in &mut self.workers {
            learner.hidden.parameters.clone_from(&mean);
            copies.push(learner.tuples.parameters.chunks_mut(MERGE_CHUNK));
        }
        let mut jobs = self.merged.chunks_mut(MERGE_CHUNK).map(|merged| {
            let copies: Vec<_> = copies.iter_mut().filter_map(Iterator::next).collect();
            (merged, copies)
        });
        pool::run(
            threads,
            &mut jobs,
            &|(merged, mut copies), _| tuple_learner::merge(merged, &mut copies),
            &mut ControlFlow::Continue,
        );
    }

    /// Updates the network's moving average, after the parameters have learned from `games` games.
    fn publish(&mut self, games: u64) {
        let contents = Arc::make_mut(&mut self.contents);
        contents.games = contents.games.saturating_add(games);
        let share = (games as f32 / (AVERAGED_SHARE * contents.games as f32)).min(1.0);
        let Learner { tuples, hidden, .. } = &self.workers[0].learner;
        let [of_tuples, of_hidden] = &mut self.averages;

        self.plan.tuples.blend(&tuples.parameters, share, of_tuples);
        for (weight, average) in contents.network.weights_mut().iter_mut().zip(of_tuples) {
            *weight = quantised(*average * SCALE);
        }
        for (experience, own) in contents.experience.iter_mut().zip(&tuples.parameters) {
            *experience = own.experience();
        }
        for (average, parameter) in of_hidden.iter_mut().zip(&hidden.parameters) {
            *average += share * (parameter - *average);
        }
        if let Some(layer) = &mut contents.network.hidden {
            self.plan.hidden.store(of_hidden, layer);
        }
    }
}

impl Worker {
    /// Plays and learns until the round is over.
    fn play(&mut self, start: &dyn Position, round: &Round<'_>) -> Result<Tally, TrainError> {
        let Contents { network, input, .. } = round.contents;
        let schedule = Schedule::after(round.contents.games, input.shape.cells());
        let mut actor = Actor::new(network, input, round.terms, schedule);
        let take = |left: &AtomicU64, amount: u64| {
            let less = |left: u64| (left > 0).then(|| left.saturating_sub(amount));
            left.fetch_update(Relaxed, Relaxed, less).is_ok()
        };
        let mut tally = Tally::default();
        while take(&round.moves_left, actor.episode.work)
            && take(&round.games_left, 1)
            && actor.play(start, &mut self.rng, round.must_stop).is_some()
        {
            let episode = &actor.episode;
            for board in episode.boards.chunks(round.plan.words) {
                input.shape.check_states(board.as_flattened())?;
            }
            self.learner
                .learn(round.plan, &schedule, episode, &mut self.rng);
            tally.games += 1;
            tally.work += episode.work;
            tally.plies += episode.plies.len() as u64;
            tally.unreadable += episode.plies.iter().filter(|it| !it.is_readable).count() as u64;
        }
        Ok(tally)
    }
}
