//! A match on a general game.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::general::{GeneralGame, SearchError, Turn, checked_turn, random_move};
use solvers::{Limits, PLAYOUT_PLY_LIMIT, StopHandle};

use super::contestant::Contestant;
use super::record::GameRecord;
use super::referee::{Referee, Round, rotation};
use super::report::MatchReport;
use crate::rounds::{Stoppable, Terms};
use crate::statistics::Sprt;

/// The random moves for each player that open a game without chance.
const OPENING_MOVES: u32 = 2;

type Games<M> = Vec<Result<GameRecord<M>, SearchError>>;

/// The terms of a match. In each *round* the first contestant takes each seat in turn, the second
/// takes all the others, and each seat has the same dice every time. In a game for one, each plays once.
/// In a game of teams, the first contestant's partners are thus the second's.
///
/// One seed gives one match on any number of threads, unless a contestant's search is
/// [`timed_out`](solvers::Report::timed_out). The [module](crate::general) has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Match<G> {
    start: G,
    terms: Terms,
    opening_plies: Option<u32>,
}

impl<G: GeneralGame> Match<G> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            terms: Terms::new(PLAYOUT_PLY_LIMIT),
            opening_plies: None,
        }
    }

    /// Plays this many games, or the few more that complete the last round.
    pub fn games(mut self, games: u64) -> Self {
        self.terms.games = games;
        self
    }

    /// Draws the dice, the openings and the contestants' seeds from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.terms.seed = seed;
        self
    }

    /// Opens with this many random moves, besides chance's.
    ///
    /// By default there are none if chance varies the games, and else two for each player.
    pub fn opening_plies(mut self, plies: u32) -> Self {
        self.opening_plies = Some(plies);
        self
    }

    /// Calls a game endless after this many moves and outcomes, instead of 10,000.
    pub fn max_plies(mut self, plies: u32) -> Self {
        self.terms.max_plies = plies as usize;
        self
    }

    /// Gives each seat `time` for a game, and `increment` more after each of its moves.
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

    /// Ends the match as soon as `test` has a verdict on its [standing](MatchReport::standing).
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
    ///
    /// # Errors
    /// If the game breaks its rules, or a contestant's search fails.
    pub fn play(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
    ) -> Result<MatchReport<G::Move>, SearchError> {
        let opening_plies = self.count_opening_plies()?;
        let mut result = Ok(self.empty_report(first, second));
        self.terms.play(
            self.rounds(),
            |&round, stoppable, send| {
                self.referee([first, second], opening_plies, stoppable)
                    .play_round(round, send)
            },
            |games| self.add(&mut result, games),
        );
        result
    }

    /// Plays the match on `threads` threads, from 1 to 256, or on as many as can be started.
    ///
    /// It tells `on_progress` of each round's result, on this thread.
    ///
    /// # Errors
    /// As for [`Self::play`].
    pub fn play_in_parallel(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
        threads: usize,
        on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> Result<MatchReport<G::Move>, SearchError>
    where
        G: Sync,
        G::Move: Send,
    {
        self.play_and_record(first, second, threads, |_| {}, on_progress)
    }

    /// Like [`Self::play_in_parallel`], and tells `on_game` of each game once it and all before it
    /// have ended. After a stop that may include games of a round which the report does not count.
    ///
    /// # Errors
    /// As for [`Self::play`].
    pub fn play_and_record(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
        threads: usize,
        mut on_game: impl FnMut(&GameRecord<G::Move>),
        mut on_progress: impl FnMut(&MatchReport<G::Move>),
    ) -> Result<MatchReport<G::Move>, SearchError>
    where
        G: Sync,
        G::Move: Send,
    {
        let opening_plies = self.count_opening_plies()?;
        let mut result = Ok(self.empty_report(first, second));
        self.terms.play_in_parallel(
            threads,
            self.rounds(),
            |&round, stoppable, send| {
                self.referee([first, second], opening_plies, stoppable)
                    .play_round(round, send)
            },
            |game| game.iter().for_each(&mut on_game),
            |games| {
                let flow = self.add(&mut result, games);
                result.iter().for_each(&mut on_progress);
                flow
            },
        );
        result
    }

    /// The random moves that open each game. A random game shows whether there is chance.
    fn count_opening_plies(&self) -> Result<u32, SearchError> {
        checked_turn(&self.start)?;
        if let Some(plies) = self.opening_plies {
            return Ok(plies);
        }
        let mut game = self.start.clone();
        for ply in 0..PLAYOUT_PLY_LIMIT {
            match random_move(&game, ply.into())? {
                _ if game.turn() == Turn::Chance => return Ok(0),
                Some(mv) => game.play(mv),
                None => break,
            }
        }
        Ok(OPENING_MOVES * self.start.players() as u32)
    }

    fn empty_report(
        &self,
        first: &Contestant<'_, G>,
        second: &Contestant<'_, G>,
    ) -> MatchReport<G::Move> {
        let names = [first.name.clone(), second.name.clone()];
        MatchReport::new(names, self.start.players())
    }

    fn rounds(&self) -> impl Iterator<Item = Round> + use<G> {
        let games_each = rotation(self.start.players()).len() as u64;
        let mut seeds = Pcg64Mcg::seed_from_u64(self.terms.seed);
        (0..self.terms.games.div_ceil(games_each)).map(move |_| seeds.next_u64())
    }

    fn referee<'a>(
        &'a self,
        contestants: [&'a Contestant<'a, G>; 2],
        opening_plies: u32,
        stoppable: Stoppable<'_>,
    ) -> Referee<'a, G> {
        Referee {
            start: &self.start,
            contestants,
            limits: contestants.map(|it| stoppable(&it.limits)),
            of_match: stoppable(&Limits::new()),
            terms: &self.terms,
            opening_plies,
        }
    }

    /// Counts the games of one round, and breaks at an error or if they decide the test.
    fn add(
        &self,
        result: &mut Result<MatchReport<G::Move>, SearchError>,
        games: Games<G::Move>,
    ) -> ControlFlow<()> {
        match (
            &mut *result,
            games.into_iter().collect::<Result<Vec<_>, _>>(),
        ) {
            (Ok(report), Ok(games)) => {
                report.count(&games);
                if self.terms.keeps_games {
                    report.games.extend(games);
                }
                report.verdict = self
                    .terms
                    .sprt
                    .and_then(|test| test.verdict(&report.standing));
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
