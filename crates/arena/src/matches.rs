//! A match's options, and how it is played.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use game_play::GameOf;
use solvers::general::SearchError;
use solvers::{Limits, Shard, StopHandle};

use crate::contestant::ContestantOf;
use crate::kind::MatchKind;
use crate::referee::{Played, Referee};
use crate::report::ReportOf;
use crate::rounds::{Stoppable, Terms};
use crate::schedule::rounds;
use crate::statistics::Sprt;
use crate::summary::GameType;

type OnGame<R> = Arc<dyn Fn(&R) + Send + Sync>;

/// A match between two contestants, in *rounds*: games with one opening, from each seat.
///
/// Create one through the alias [`Match`](crate::Match), whose `play` returns a report, or
/// [`general::Match`](crate::general::Match), whose `play` returns a `Result`. That is an error if
/// the game breaks its trait's contract or a contestant's search fails.
///
/// A seed gives the same games on any number of threads, unless a contestant's search is
/// [`timed_out`](solvers::Report::timed_out).
#[must_use]
pub struct MatchOf<G, K: MatchKind<G>> {
    start: G,
    terms: Terms,
    is_unfair: fn(&G) -> bool,
    on_game: Option<OnGame<K::Record>>,
}

impl<G: Clone, K: MatchKind<G>> MatchOf<G, K> {
    /// 100 games from `start`, with seed 0.
    pub fn new(start: G) -> Self {
        Self {
            start,
            terms: Terms::new(K::MAX_PLIES),
            is_unfair: K::IS_UNFAIR,
            on_game: None,
        }
    }

    /// Plays this many games. The number is rounded up to whole rounds, except with two players
    /// and no chance.
    pub fn games(mut self, games: u64) -> Self {
        self.terms.games = games;
        self
    }

    /// Draws the openings, the dice and the contestants' seeds from `seed`.
    pub fn seed(mut self, seed: u64) -> Self {
        self.terms.seed = seed;
        self
    }

    /// Opens with this many random moves, not counting chance outcomes.
    ///
    /// By default a game with chance gets none. Without chance, a two-player game gets 2, growing
    /// to 8 as distinct openings run out. Other games get 2 for each player, growing to 4.
    pub fn opening_plies(mut self, plies: u32) -> Self {
        self.terms.opening_plies = Some(plies);
        self
    }

    /// Prefers openings whose last position is not `is_unfair`.
    ///
    /// By default a `Game`'s position is unfair if the exact solver proves a win within
    /// [`QUICK_PROOF_NODES`](crate::QUICK_PROOF_NODES). In a general game no position is.
    pub fn avoid_openings(mut self, is_unfair: fn(&G) -> bool) -> Self {
        self.is_unfair = is_unfair;
        self
    }

    /// Ends a game as endless play after this many moves and chance outcomes. The default is 1,000
    /// in a `Game`, and 10,000 in a general one.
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
    pub fn discard_games(mut self) -> Self {
        self.terms.keeps_games = false;
        self
    }

    /// Calls `on_game` with each finished game, in order, on the calling thread. If the match is
    /// stopped, it may get games of an unfinished round, which the report leaves out.
    pub fn on_game(mut self, on_game: impl Fn(&K::Record) + Send + Sync + 'static) -> Self {
        self.on_game = Some(Arc::new(on_game));
        self
    }

    /// Ends the match as soon as `test` has a verdict on its [standing](ReportOf::standing).
    pub fn sprt(mut self, test: Sprt) -> Self {
        self.terms.sprt = Some(test);
        self
    }

    /// Plays only one machine's share of the rounds, and keeps them for [`ReportOf::of_rounds`].
    /// A test has no verdict until then.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.terms.shard = Some(shard);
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
        self.hold(both, |has_chance, result| {
            self.terms.play(
                rounds::<G, K>(&self.start, has_chance, self.is_unfair, &self.terms),
                |round, stoppable, send| self.referee(both, stoppable).play_round(round, send),
                |game| self.announce(game),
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
        mut on_progress: impl FnMut(&ReportOf<K::Record>),
    ) -> K::Checked<ReportOf<K::Record>>
    where
        G: Sync,
        K::Record: Send,
    {
        let both = [first, second];
        self.hold(both, |has_chance, result| {
            self.terms.play_in_parallel(
                threads,
                rounds::<G, K>(&self.start, has_chance, self.is_unfair, &self.terms),
                |round, stoppable, send| self.referee(both, stoppable).play_round(round, send),
                |game| self.announce(game),
                |games| {
                    let flow = self.count(result, games);
                    result.iter().for_each(&mut on_progress);
                    flow
                },
            );
        })
    }

    /// Has `play` fill a report, unless the start already breaks the rules. It tells `play` whether
    /// the game has chance.
    fn hold(
        &self,
        contestants: [&ContestantOf<'_, G, K>; 2],
        play: impl FnOnce(bool, &mut Result<ReportOf<K::Record>, SearchError>),
    ) -> K::Checked<ReportOf<K::Record>> {
        let game = GameOf::<G, K>::new(self.start.clone());
        K::checked(game.stage().and_then(|_| {
            let names = contestants.map(|it| it.name.clone());
            let game_type = GameType {
                players: game.players(),
                teams: game.teams().count(),
                has_chance: game.has_chance(),
                counts_points: game.counts_points(),
            };
            let mut result = Ok(ReportOf::new(names, game_type));
            play(game.has_chance(), &mut result);
            result
        }))
    }

    fn announce(&self, game: &Played<K::Record>) {
        if let (Some(on_game), Ok((_, record))) = (&self.on_game, game) {
            on_game(record);
        }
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

    /// Adds one round's games to the report. Breaks on an error, or once the SPRT has a verdict.
    fn count(
        &self,
        result: &mut Result<ReportOf<K::Record>, SearchError>,
        games: Vec<Played<K::Record>>,
    ) -> ControlFlow<()> {
        let games: Result<(Vec<_>, Vec<_>), _> = games.into_iter().collect();
        match (&mut *result, games) {
            (Ok(report), Ok((summaries, records))) => {
                if self.terms.shard.is_some() {
                    report.count(&summaries, None);
                    report.rounds.push(summaries);
                } else {
                    report.count(&summaries, self.terms.sprt);
                }
                if self.terms.keeps_games {
                    report.games.extend(records);
                }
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

impl<G: Clone, K: MatchKind<G>> Clone for MatchOf<G, K> {
    fn clone(&self) -> Self {
        Self {
            start: self.start.clone(),
            terms: self.terms.clone(),
            is_unfair: self.is_unfair,
            on_game: self.on_game.clone(),
        }
    }
}

impl<G, K: MatchKind<G>> fmt::Debug for MatchOf<G, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.terms.fmt(f)
    }
}
