//! Training options, and the training loop.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use game_core::Cells;
use game_support::threads::MAX_THREADS;
use solvers::StopHandle;
use web_time::Instant;

use crate::error::TrainError;
use crate::fingerprint::fingerprint;
use crate::format::Contents;
use crate::mirror_games::Symmetries;
use crate::model::Model;
use crate::network::Network;
use crate::rounds::{Fork, Rounds};
use crate::self_play::SelfPlay;
use crate::survey::Survey;
use crate::tuples;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Learns the game that starts at `start` for `time`, on this thread. [`Trainer`] has more options.
///
/// The [crate's front page](crate) has an example.
///
/// # Panics
/// If the game breaks a contract of [`Cells`], its board has more than 1,024 cells, or memory runs
/// out. [`Trainer::run`] returns these as errors.
pub fn train<G: Cells>(start: &G, time: Duration, seed: u64) -> Model<G> {
    let trained = Trainer::new(start).time(time).seed(seed).run();
    trained.unwrap_or_else(|error| panic!("{error}"))
}

type MakeFork<G> = for<'a> fn(&'a G) -> Box<dyn SelfPlay + Send + 'a>;

/// Trains a [`Model`] by self-play. The first limit to be reached ends it.
///
/// With no time, number of games or stop handle, it trains for a minute. A new model first analyses
/// the game, which no limit interrupts and which takes up to half a second on 19×19. Learning then
/// gets `max(time - setup, time / 2)`. Unless `time` is zero, the first game is finished even if it
/// overruns.
///
/// On one thread, the same seed and number of games give the same model, byte for byte.
///
/// ```
/// use learning::Trainer;
///
/// let start = tictactoe::TicTacToe::new();
/// let model = Trainer::new(&start).games(500).seed(7).run()?;
/// let better = Trainer::new(&start).games(500).resume(&model).run()?;
/// assert_eq!(better.games(), 1_000);
/// # Ok::<(), learning::TrainError>(())
/// ```
#[must_use]
pub struct Trainer<G> {
    start: G,
    threads: Option<(usize, MakeFork<G>)>,
    options: Options,
}

#[derive(Debug, Default)]
struct Options {
    name: Option<String>,
    time: Option<Duration>,
    games: Option<u64>,
    stop: Option<StopHandle>,
    seed: u64,
    resumed: Option<Arc<Contents>>,
}

/// How far a training has come.
///
/// ```
/// let trainer = learning::Trainer::new(&tictactoe::TicTacToe::new()).games(1_000);
/// trainer.run_with_progress(|so_far| eprintln!("{} games", so_far.games))?;
/// # Ok::<(), learning::TrainError>(())
/// ```
#[non_exhaustive]
pub struct Progress<G> {
    /// The games of this run.
    pub games: u64,
    /// The time since this run began.
    pub time: Duration,
    /// The model so far, to try out or to save.
    pub model: Model<G>,
}

impl<G: Cells> Trainer<G> {
    /// A trainer for the game that starts at `start`, on one thread and with seed 0.
    pub fn new(start: &G) -> Self {
        Self {
            start: start.clone(),
            threads: None,
            options: Options::default(),
        }
    }

    /// Ends after this much wall-clock time.
    pub fn time(mut self, time: Duration) -> Self {
        self.options.time = Some(time);
        self
    }

    /// Ends after this many games, over all threads.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(games);
        self
    }

    /// Ends once `handle` is stopped, and keeps what has been learned.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.options.stop = Some(handle.clone());
        self
    }

    /// Seeds the self-play games.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Plays on `count` threads, from 1 to 256, or on as many as can be started.
    ///
    /// Each has its own copy of the weights, so the count is capped to fit 1 GiB and the available
    /// memory.
    pub fn threads(mut self, count: usize) -> Self
    where
        G: Send,
    {
        let fork: MakeFork<G> = |start| Box::new(start.clone());
        self.threads = Some((count.min(MAX_THREADS), fork));
        self
    }

    /// Sets the game's name in the model and its file. The default is the name of its type.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.options.name = Some(name.into());
        self
    }

    /// Resumes training from `model`.
    pub fn resume(mut self, model: &Model<G>) -> Self {
        self.options.resumed = Some(model.contents().clone());
        self
    }

    /// Trains.
    ///
    /// # Errors
    /// If the game breaks a contract of [`Cells`], its board has more than 1,024 cells, the model
    /// to resume is for another game, memory runs out, or it is stopped before it has learned
    /// anything.
    pub fn run(&self) -> Result<Model<G>, TrainError> {
        self.run_with_progress(|_| {})
    }

    /// Trains, and calls `on_progress` on this thread, up to ten times a second.
    ///
    /// Time spent in the callback counts as training time.
    ///
    /// # Errors
    /// As for [`Self::run`].
    pub fn run_with_progress(
        &self,
        mut on_progress: impl FnMut(&Progress<G>),
    ) -> Result<Model<G>, TrainError> {
        let fork = self
            .threads
            .map(|(count, make)| (count, move || make(&self.start)));
        let contents = self.options.run(
            &self.start,
            std::any::type_name::<G>(),
            fork.as_ref().map(|(count, fork)| (*count, fork as _)),
            &mut |contents, games, time| {
                let model = Model::new(contents.clone());
                on_progress(&Progress { games, time, model });
            },
        )?;
        Ok(Model::new(contents))
    }
}

impl Options {
    fn run<'a>(
        &self,
        start: &'a dyn SelfPlay,
        type_name: &str,
        threads: Option<(usize, Fork<'_, 'a>)>,
        on_progress: &mut dyn FnMut(&Arc<Contents>, u64, Duration),
    ) -> Result<Arc<Contents>, TrainError> {
        let began = Instant::now();
        let is_unlimited = self.games.is_none() && self.stop.is_none();
        let time = self.time.or(is_unlimited.then_some(DEFAULT_TIME));
        let is_stopped = || self.stop.as_ref().is_some_and(StopHandle::is_stopped);
        let games = if time == Some(Duration::ZERO) {
            0
        } else {
            self.games.unwrap_or(u64::MAX)
        };

        let contents = self.first_contents(start, type_name)?;
        let mut rounds = Rounds::new(contents, start, threads, self.seed)?;
        let end = time.map(|time| time.max(began.elapsed() + time / 2));
        let must_stop = || is_stopped() || end.is_some_and(|end| began.elapsed() >= end);
        let mut reported = began;
        while rounds.games < games && !is_stopped() {
            if !must_stop() {
                rounds.play(games - rounds.games, &must_stop)?;
            } else if rounds.games == 0 {
                rounds.play(1, &is_stopped)?;
            } else {
                break;
            }
            if reported.elapsed() >= PROGRESS_INTERVAL {
                on_progress(&rounds.contents, rounds.games, began.elapsed());
                reported = Instant::now();
            }
        }
        if games > 0 && rounds.contents.games == 0 {
            return Err(TrainError::Stopped);
        }
        Ok(rounds.contents)
    }

    /// The model to resume, or a new one that suits the game.
    fn first_contents(
        &self,
        start: &dyn SelfPlay,
        type_name: &str,
    ) -> Result<Arc<Contents>, TrainError> {
        start.shape().check_size()?;
        let mut contents = if let Some(resumed) = &self.resumed {
            if !resumed.is_for(start) {
                return Err(TrainError::WrongGame {
                    found: resumed.name.clone(),
                });
            }
            Contents::clone(resumed)
        } else {
            let layout = tuples::choose(&Survey::of(start)?, &Symmetries::of(start)?);
            Contents {
                name: type_name.into(),
                fingerprint: fingerprint(start),
                games: 0,
                experience: vec![0; layout.weights()],
                network: Network::new(layout),
            }
        };
        if let Some(name) = &self.name {
            contents.name.clone_from(name);
        }
        Ok(Arc::new(contents))
    }
}

impl<G> fmt::Debug for Trainer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trainer")
            .field("threads", &self.threads.map_or(1, |(count, _)| count))
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl<G> fmt::Debug for Progress<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress")
            .field("games", &self.games)
            .field("time", &self.time)
            .field("model", &self.model)
            .finish()
    }
}
