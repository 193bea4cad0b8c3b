//! A match between two players of a `Game`.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use game_core::Game;
use solvers::{Limits, SEARCH_PLY_LIMIT, StopHandle};

use crate::contestant::Contestant;
use crate::record::GameRecord;
use crate::referee::Referee;
use crate::report::MatchReport;
use crate::rounds::{Stoppable, Terms};
use crate::schedule::{Round, Schedule};
use crate::statistics::Sprt;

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
    terms: Terms,
    opening_plies: RangeInclusive<u32>,
}

impl<G: Game> Match<G> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            terms: Terms::new(SEARCH_PLY_LIMIT),
            opening_plies: 2..=8,
        }
    }

    /// Plays this many games. If it is odd, the last opening is played once.
    pub fn games(mut self, games: u64) -> Self {
        self.terms.games = games;
        self
    }

    /// Draws the openings and the contestants' seeds from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.terms.seed = seed;
        self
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
    pub fn max_plies(mut self, plies: u32) -> Self {
        self.terms.max_plies = plies as usize;
        self
    }

    /// Gives each contestant `time` for a game, and `increment` more after each of its moves.
    ///
    /// Each search is told its [clock](Limits::clock), beside the contestant's other limits. One
    /// who oversteps it loses: see [`MatchReport::losses_on_time`].
    pub fn clock(mut self, time: Duration, increment: Duration) -> Self {
        self.terms.clock = Some((time, increment));
        self
    }

    /// Leaves [`MatchReport::games`] empty, so that a match of any length takes the same memory.
    /// [`Self::play_and_record`] still hands each game on.
    pub fn discard_games(mut self) -> Self {
        self.terms.keeps_games = false;
        self
    }

    /// Ends the match as soon as `test` has a verdict.
    pub fn sprt(mut self, test: Sprt) -> Self {
        self.terms.sprt = Some(test);
        self
    }

    /// Ends the match if `handle` is stopped, with the openings finished by then.
    ///
    /// It replaces the contestants' own handles.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.terms.stop = Some(handle.clone());
        self
    }

    /// Plays the match on this thread.
    pub fn play(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
    ) -> MatchReport<G::Move> {
        let mut report = MatchReport::new([first.name.clone(), second.name.clone()]);
        self.terms.play(
            self.rounds(),
            |round, stoppable, send| {
                self.referee(first, second, stoppable)
                    .play_round(round, send)
            },
            |games| self.add(&mut report, games),
        );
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
        on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> MatchReport<G::Move>
    where
        G: Sync,
        G::Move: Send,
    {
        self.play_and_record(first, second, threads, |_| {}, on_progress)
    }

    /// Like [`Self::play_in_parallel`], and tells `on_game` of each game once it and all before it
    /// have ended. After a stop that may include games of a round which the report does not count.
    pub fn play_and_record(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
        threads: usize,
        on_game: impl FnMut(&GameRecord<G::Move>),
        mut on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> MatchReport<G::Move>
    where
        G: Sync,
        G::Move: Send,
    {
        let mut report = MatchReport::new([first.name.clone(), second.name.clone()]);
        self.terms.play_in_parallel(
            threads,
            self.rounds(),
            |round, stoppable, send| {
                self.referee(first, second, stoppable)
                    .play_round(round, send)
            },
            on_game,
            |games| {
                let flow = self.add(&mut report, games);
                on_progress(&report);
                flow
            },
        );
        report
    }

    fn rounds(&self) -> impl Iterator<Item = Round> {
        let mut schedule = Schedule::new(
            self.terms.games,
            self.terms.seed,
            self.opening_plies.clone(),
        );
        std::iter::from_fn(move || schedule.next(&self.start))
    }

    fn referee<'a>(
        &'a self,
        first: &'a Contestant<'a, G>,
        second: &'a Contestant<'a, G>,
        stoppable: Stoppable<'_>,
    ) -> Referee<'a, G> {
        Referee {
            start: &self.start,
            contestants: [first, second],
            limits: [stoppable(&first.limits), stoppable(&second.limits)],
            of_match: stoppable(&Limits::new()),
            terms: &self.terms,
        }
    }

    /// Counts the games of one round, and breaks if that decides the test.
    fn add(
        &self,
        report: &mut MatchReport<G::Move>,
        games: Vec<GameRecord<G::Move>>,
    ) -> ControlFlow<()> {
        report.count(&games);
        if self.terms.keeps_games {
            report.games.extend(games);
        }
        report.verdict = self
            .terms
            .sprt
            .and_then(|test| test.verdict(&report.standing));
        match report.verdict {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }
}
