//! The terms of a match, and the order in which its games count.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use game_core::Game;
use solvers::__pool::{self as pool, Task};
use solvers::{Limits, SEARCH_PLY_LIMIT, StopHandle};

use crate::contestant::Contestant;
use crate::record::GameRecord;
use crate::referee::Referee;
use crate::report::MatchReport;
use crate::schedule::{Round, Schedule};
use crate::statistics::{Sprt, Standing};

/// The terms of a match: random openings, each played from both seats.
///
/// One seed gives one match on any number of threads, unless a contestant's search is
/// [`timed_out`](solvers::Report::timed_out).
///
/// ```
/// use arena::{Contestant, Match};
/// use solvers::Random;
///
/// let random = Contestant::new("random", |seed| Random::new().seed(seed));
/// let terms = Match::new(tictactoe::TicTacToe::new()).games(10).seed(7);
/// assert_eq!(terms.play(&random, &random).standing.games(), 10);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G> {
    start: G,
    games: u64,
    seed: u64,
    opening_plies: RangeInclusive<u32>,
    max_plies: usize,
    /// The time for a game, and the increment.
    clock: Option<(Duration, Duration)>,
    sprt: Option<Sprt>,
    stop: Option<StopHandle>,
}

impl<G: Game> Match<G> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            games: 100,
            seed: 0,
            opening_plies: 2..=8,
            max_plies: SEARCH_PLY_LIMIT as usize,
            clock: None,
            sprt: None,
            stop: None,
        }
    }

    /// Plays this many games. If it is odd, the last opening is played once.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Draws the openings and the contestants' seeds from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Opens with this many random moves.
    ///
    /// By default it is two, growing to eight as distinct openings run out.
    pub fn opening_plies(self, plies: u32) -> Self {
        Self {
            opening_plies: plies..=plies,
            ..self
        }
    }

    /// Calls a game drawn after this many plies, instead of 1,000.
    pub fn max_plies(self, plies: u32) -> Self {
        Self {
            max_plies: plies as usize,
            ..self
        }
    }

    /// Gives each contestant `time` for a game, and `increment` more after each of its moves.
    ///
    /// Each search is told its [clock](Limits::clock), beside the contestant's other limits. One
    /// who oversteps it loses: see [`MatchReport::losses_on_time`].
    pub fn clock(self, time: Duration, increment: Duration) -> Self {
        Self {
            clock: Some((time, increment)),
            ..self
        }
    }

    /// Ends the match as soon as `test` has a verdict.
    pub fn sprt(self, test: Sprt) -> Self {
        Self {
            sprt: Some(test),
            ..self
        }
    }

    /// Ends the match if `handle` is stopped, with the openings finished by then.
    ///
    /// It replaces the contestants' own handles.
    pub fn stop(self, handle: &StopHandle) -> Self {
        Self {
            stop: Some(handle.clone()),
            ..self
        }
    }

    /// Plays the match on this thread.
    pub fn play(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
    ) -> MatchReport<G::Move> {
        let mut report = empty_report(first, second);
        let referee = self.referee(first, second, &Limits::clone);
        for round in self.rounds() {
            let Some(games) = referee.play_round(&round) else {
                break;
            };
            if self.add(&mut report, games).is_break() {
                break;
            }
        }
        report
    }

    /// Plays the match on `threads` threads, from 1 to 256, or on as many as can be started.
    ///
    /// It tells `on_progress` of each opening's result, on this thread.
    pub fn play_in_parallel(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
        threads: usize,
        mut on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> MatchReport<G::Move>
    where
        G: Sync,
        G::Move: Send,
    {
        let play_round = |round: Round, task: &mut Task<'_, _>| {
            let referee = self.referee(first, second, &|limits| task.limits(limits));
            if let Some(games) = referee.play_round(&round) {
                task.send((round.number, games));
            }
        };

        // Rounds count in their order, or quick games would sway a test that stops early.
        let mut report = empty_report(first, second);
        let mut waiting = BTreeMap::new();
        let mut next = 0;
        pool::run(threads, &mut self.rounds(), &play_round, &mut |(
            number,
            games,
        )| {
            waiting.insert(number, games);
            while let Some(games) = waiting.remove(&next) {
                next += 1;
                let flow = self.add(&mut report, games);
                on_progress(&report);
                flow?;
            }
            ControlFlow::Continue(())
        });

        // After a stop, some rounds may have overtaken one that never finished.
        if report.verdict.is_none() {
            let mut overtakers = waiting.into_values();
            let _ = overtakers.try_for_each(|games| self.add(&mut report, games));
        }
        report
    }

    fn rounds(&self) -> impl Iterator<Item = Round> {
        let mut schedule = Schedule::new(self.games, self.seed, self.opening_plies.clone());
        std::iter::from_fn(move || {
            let is_stopped = self.stop.as_ref().is_some_and(StopHandle::is_stopped);
            if is_stopped {
                None
            } else {
                schedule.next(&self.start)
            }
        })
    }

    /// `adapt` adds any other reason to stop to some limits.
    fn referee<'a>(
        &'a self,
        first: &'a Contestant<'a, G>,
        second: &'a Contestant<'a, G>,
        adapt: &dyn Fn(&Limits) -> Limits,
    ) -> Referee<'a, G> {
        let stoppable = |limits: &Limits| match &self.stop {
            Some(handle) => adapt(limits).stop(handle),
            None => adapt(limits),
        };
        Referee {
            start: &self.start,
            contestants: [first, second],
            limits: [stoppable(&first.limits), stoppable(&second.limits)],
            of_match: stoppable(&Limits::new()),
            max_plies: self.max_plies,
            clock: self.clock,
        }
    }

    /// Counts the games of one round, and breaks if that decides the test.
    fn add(
        &self,
        report: &mut MatchReport<G::Move>,
        games: Vec<GameRecord<G::Move>>,
    ) -> ControlFlow<()> {
        let points: Vec<_> = games.iter().map(GameRecord::points).collect();
        report.standing.add_opening(&points);
        report.games.extend(games);
        report.verdict = self.sprt.and_then(|test| test.verdict(&report.standing));
        match report.verdict {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }
}

fn empty_report<G: Game>(
    first: &Contestant<'_, G>,
    second: &Contestant<'_, G>,
) -> MatchReport<G::Move> {
    MatchReport {
        names: [first.name.clone(), second.name.clone()],
        standing: Standing::default(),
        games: Vec::new(),
        verdict: None,
    }
}
