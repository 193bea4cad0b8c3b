//! A match: its options, and its course.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::time::Duration;

use solvers::general::{GeneralGame, SearchError};
use solvers::{Limits, StopHandle};

use crate::contestant::ContestantOf;
use crate::kind::Kind;
use crate::referee::{Played, Referee};
use crate::report::ReportOf;
use crate::rounds::{Stoppable, Terms};
use crate::statistics::Sprt;

/// A match between two contestants, in *rounds*: games with one opening, from each seat.
///
/// Make one as a [`Match`](crate::Match) or a [`general::Match`](crate::general::Match). The first
/// plays to a report. The second plays to a `Result` of one, which is an error if the game breaks its
/// rules or a contestant's search fails.
///
/// One seed gives one match on any number of threads, unless a contestant's search is
/// [`timed_out`](solvers::Report::timed_out).
#[derive(Clone, Debug)]
#[must_use]
pub struct MatchOf<G, K> {
    start: G,
    terms: Terms,
    kind: PhantomData<fn() -> K>,
}

impl<G, K: Kind<G>> MatchOf<G, K> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            terms: Terms::new(K::DEFAULT_MAX_PLIES),
            kind: PhantomData,
        }
    }

    /// Plays this many games. In a `Game` an odd last one is played alone, and a general game gets
    /// the few more that complete the last round.
    pub fn games(mut self, games: u64) -> Self {
        self.terms.games = games;
        self
    }

    /// Draws the openings, the dice and the contestants' seeds from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.terms.seed = seed;
        self
    }

    /// Opens with this many random moves, besides chance's.
    ///
    /// By default a `Game` gets two, growing to eight as distinct openings run out. A general game
    /// gets none if chance varies the games, and else two for each player.
    pub fn opening_plies(mut self, plies: u32) -> Self {
        self.terms.opening_plies = Some(plies);
        self
    }

    /// Calls a game endless after this many moves and outcomes, instead of 1,000 in a `Game` and
    /// 10,000 in a general one.
    pub fn max_plies(mut self, plies: u32) -> Self {
        self.terms.max_plies = plies as usize;
        self
    }

    /// Gives each seat `time` for a game, and `increment` more after each of its moves.
    ///
    /// Each search is told its [clock](Limits::clock), beside the contestant's other limits. One
    /// who oversteps it loses: see [`ReportOf::losses_on_time`].
    pub fn clock(mut self, time: Duration, increment: Duration) -> Self {
        self.terms.clock = Some((time, increment));
        self
    }

    /// Leaves [`ReportOf::games`] empty, so that a match of any length takes the same memory.
    /// [`Self::play_and_record`] still hands each game on.
    pub fn discard_games(mut self) -> Self {
        self.terms.keeps_games = false;
        self
    }

    /// Ends the match as soon as `test` has a verdict on its [standing](ReportOf::standing).
    pub fn sprt(mut self, test: Sprt) -> Self {
        self.terms.sprt = Some(test);
        self
    }

    /// Ends the match if `handle` is stopped, with the rounds finished by then.
    ///
    /// It replaces the contestants' own handles.
    pub fn stop(mut self, handle: &StopHandle) -> Self {
        self.terms.stop = Some(handle.clone());
        self
    }

    /// Plays the match on this thread.
    pub fn play(
        &self,
        first: &ContestantOf<'_, G, K>,
        second: &ContestantOf<'_, G, K>,
    ) -> K::Checked<ReportOf<K::Record>> {
        let both = [first, second];
        self.hold(both, |mut schedule, result| {
            self.terms.play(
                std::iter::from_fn(|| K::next_round(&mut schedule, &self.start)),
                |round, stoppable, send| self.referee(both, stoppable).play_round(round, send),
                |games| self.count(result, games),
            );
        })
    }

    /// Plays the match on `threads` threads, from 1 to 256, or on as many as can be started.
    ///
    /// It tells `on_progress` of each round's result, on this thread.
    pub fn play_in_parallel(
        &self,
        first: &ContestantOf<'_, G, K>,
        second: &ContestantOf<'_, G, K>,
        threads: usize,
        on_progress: impl FnMut(&ReportOf<K::Record>),
    ) -> K::Checked<ReportOf<K::Record>>
    where
        G: Sync,
        K::Record: Send,
    {
        self.play_and_record(first, second, threads, |_| {}, on_progress)
    }

    /// Like [`Self::play_in_parallel`], and tells `on_game` of each game once it and all before it
    /// have ended. After a stop that may include games of a round which the report does not count.
    pub fn play_and_record(
        &self,
        first: &ContestantOf<'_, G, K>,
        second: &ContestantOf<'_, G, K>,
        threads: usize,
        mut on_game: impl FnMut(&K::Record),
        mut on_progress: impl FnMut(&ReportOf<K::Record>),
    ) -> K::Checked<ReportOf<K::Record>>
    where
        G: Sync,
        K::Record: Send,
    {
        let both = [first, second];
        self.hold(both, |mut schedule, result| {
            self.terms.play_in_parallel(
                threads,
                std::iter::from_fn(move || K::next_round(&mut schedule, &self.start)),
                |round, stoppable, send| self.referee(both, stoppable).play_round(round, send),
                |game| game.iter().for_each(|(_, record)| on_game(record)),
                |games| {
                    let flow = self.count(result, games);
                    result.iter().for_each(&mut on_progress);
                    flow
                },
            );
        })
    }

    /// Has `play` fill a report from the schedule, unless the start already breaks the rules.
    fn hold(
        &self,
        contestants: [&ContestantOf<'_, G, K>; 2],
        play: impl FnOnce(K::Schedule, &mut Result<ReportOf<K::Record>, SearchError>),
    ) -> K::Checked<ReportOf<K::Record>> {
        K::checked(K::schedule(&self.start, &self.terms).and_then(|schedule| {
            let names = contestants.map(|it| it.name.clone());
            let players = K::view(&self.start).players();
            let mut result = Ok(ReportOf::new(names, players, K::SHOWS_PAYOFFS));
            play(schedule, &mut result);
            result
        }))
    }

    fn referee<'a>(
        &'a self,
        contestants: [&'a ContestantOf<'a, G, K>; 2],
        stoppable: Stoppable<'_>,
    ) -> Referee<'a, G, K> {
        Referee {
            start: &self.start,
            contestants,
            limits: contestants.map(|it| stoppable(&it.limits)),
            of_match: stoppable(&Limits::new()),
            terms: &self.terms,
        }
    }

    /// Counts the games of one round, and breaks at an error or if they decide the test.
    fn count(
        &self,
        result: &mut Result<ReportOf<K::Record>, SearchError>,
        games: Vec<Played<K::Record>>,
    ) -> ControlFlow<()> {
        let games: Result<(Vec<_>, Vec<_>), _> = games.into_iter().collect();
        match (&mut *result, games) {
            (Ok(report), Ok((conducts, records))) => {
                report.count(&conducts);
                if self.terms.keeps_games {
                    report.games.extend(records);
                }
                let sprt = self.terms.sprt;
                report.verdict = sprt.and_then(|test| test.verdict(&report.standing));
                if report.verdict.is_none() {
                    return ControlFlow::Continue(());
                }
            }
            (_, Err(error)) => *result = Err(error),
            (Err(_), _) => {}
        }
        ControlFlow::Break(())
    }
}
