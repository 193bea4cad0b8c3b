//! Short matches between a model in training and a fixed opponent.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use arena::general::Contestant;
use game_host::erased::{AnyGame, Search, SearchOptions};
use solvers::{Limits, StopHandle};

use super::models::{AnyModel, TrainOptions};
use crate::matches::match_from;

const GAMES: u64 = 100;
/// A test starts no more pairs of games once it has taken `1 / MAX_SHARE` of the training time so
/// far, or `MIN_TIME` if that is longer.
const MAX_SHARE: u32 = 50;
const MIN_TIME: Duration = Duration::from_millis(250);
/// A test is stopped in mid-game after `PATIENCE` times its allowed time. All but the last are also
/// stopped after `1 / MAX_SHARE_OF_RUN` of the whole run's time.
const PATIENCE: u32 = 4;
const MAX_SHARE_OF_RUN: u32 = 8;
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// Training goes on for this many times as long as a test took, and for a second at least.
const PAUSES: u32 = 15;
const MIN_PAUSE: Duration = Duration::from_secs(1);

/// The result of one test.
pub struct Point {
    /// Whether the opponent was too slow for even a pair of games, so that there is no score.
    pub is_empty: bool,
    pub time: Duration,
    /// The games that the model had learned from.
    pub games: u64,
    /// Its share of the points, and the 95% interval of that.
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

pub struct Tester<'a> {
    start: &'a AnyGame,
    opponent: Contestant<'a, AnyGame>,
    interrupt: &'a StopHandle,
    run_time: Duration,
    due: Duration,
}

impl<'a> Tester<'a> {
    pub fn new(
        start: &'a AnyGame,
        opponent: Contestant<'a, AnyGame>,
        options: &TrainOptions<'a>,
    ) -> Self {
        Self {
            start,
            opponent,
            interrupt: options.stop,
            run_time: options.time.unwrap_or(Duration::MAX),
            due: Duration::ZERO,
        }
    }

    /// Tests `model`, if that is due after this `time` of training or it is the last.
    pub fn test(&mut self, model: &AnyModel, time: Duration, is_last: bool) -> Option<Point> {
        if time < self.due && !is_last || self.interrupt.is_stopped() {
            return None;
        }
        let began = Instant::now();
        let allowed = MIN_TIME.max(time / MAX_SHARE);
        let make = |_| {
            let search = model.searches()(Search::AlphaBeta, &SearchOptions::default(), None);
            search.expect("a table that grows reserves no memory")
        };
        let player = Contestant::new("model", make).limits(Limits::new().depth(1));
        let enough = StopHandle::new();
        let terms = match_from(self.start).games(GAMES).stop(&enough);
        let mut cutoff = allowed * PATIENCE;
        if !is_last {
            cutoff = cutoff.min(self.run_time / MAX_SHARE_OF_RUN);
        }
        let interrupt = self.interrupt;
        let must_end = || began.elapsed() >= cutoff || interrupt.is_stopped();
        let report = with_watchdog(&enough, &must_end, || {
            terms.play_in_parallel(&player, &self.opponent, 1, |_| {
                if began.elapsed() >= allowed {
                    enough.stop();
                }
            })
        })?
        .ok()?;
        if interrupt.is_stopped() {
            return None;
        }
        let pause = MIN_PAUSE.max(began.elapsed() * PAUSES);
        // Later tests lie further apart, so that a long training prints a short table.
        self.due = time + pause.max(time / 8);
        let (low, high) = report.standing.score_interval();
        Some(Point {
            is_empty: report.standing.games() == 0,
            time,
            games: model.games(),
            score: report.standing.score(),
            low,
            high,
        })
    }
}

/// Does `work`, and stops `handle` as soon as it `must_end`. `None` if no thread can start to watch.
fn with_watchdog<T>(
    handle: &StopHandle,
    must_end: &(dyn Fn() -> bool + Sync),
    work: impl FnOnce() -> T,
) -> Option<T> {
    thread::scope(|scope| {
        let (_alive, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if must_end() {
                    handle.stop();
                }
            }
        };
        thread::Builder::new().spawn_scoped(scope, watch).ok()?;
        Some(work())
    })
}
