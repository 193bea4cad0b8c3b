//! A match's terms, and the order in which its rounds count.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::ControlFlow;
use std::time::Duration;

use game_support::pool::{self, Task};
use solvers::{Limits, Shard, StopHandle};

use crate::statistics::Sprt;

#[derive(Clone, Debug)]
pub struct Terms {
    pub games: u64,
    pub seed: u64,
    pub opening_plies: Option<u32>,
    pub max_plies: usize,
    /// The time for a game, and the increment.
    pub clock: Option<(Duration, Duration)>,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
    pub stop: Option<StopHandle>,
    pub keeps_games: bool,
}

/// Adds the match's stop handles to a search's limits.
pub type Stoppable<'a> = &'a dyn Fn(&Limits) -> Limits;

/// The games so far of a round that has not been counted.
struct Pending<T> {
    games: Vec<T>,
    announced: usize,
    is_whole: bool,
}

impl<T> Pending<T> {
    const EMPTY: Self = Self {
        games: Vec::new(),
        announced: 0,
        is_whole: false,
    };

    /// Passes the games not yet reported to `on_game`, and returns whether the round is complete.
    fn announce(&mut self, on_game: impl FnMut(&T)) -> bool {
        self.games[self.announced..].iter().for_each(on_game);
        self.announced = self.games.len();
        self.is_whole
    }
}

impl Terms {
    pub const fn new(max_plies: u32) -> Self {
        Self {
            games: 100,
            seed: 0,
            opening_plies: None,
            max_plies: max_plies as usize,
            clock: None,
            sprt: None,
            shard: None,
            stop: None,
            keeps_games: true,
        }
    }

    /// Plays `rounds` on this thread, and gives each one's games to `count` until that breaks.
    ///
    /// `play` hands on each game as it ends, and returns `None` if the match was stopped.
    pub fn play<R, T>(
        &self,
        rounds: impl Iterator<Item = R>,
        play: impl Fn(&R, Stoppable<'_>, &mut dyn FnMut(T)) -> Option<()>,
        on_game: impl Fn(&T),
        count: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) {
        let stoppable = |limits: &Limits| self.with_stop(limits.clone());
        let play_round = |round| {
            let mut games = Vec::new();
            let mut keep = |game| {
                on_game(&game);
                games.push(game);
            };
            play(&round, &stoppable, &mut keep).map(|()| games)
        };
        let _ = self
            .until_stop(rounds)
            .map_while(play_round)
            .try_for_each(count);
    }

    /// The same on `threads` threads. `on_game` hears of each game once all before it have ended.
    pub fn play_in_parallel<R, T: Send>(
        &self,
        threads: usize,
        rounds: impl Iterator<Item = R> + Send,
        play: impl Fn(&R, Stoppable<'_>, &mut dyn FnMut(T)) -> Option<()> + Sync,
        mut on_game: impl FnMut(&T),
        mut count: impl FnMut(Vec<T>) -> ControlFlow<()>,
    ) {
        // A round sends each game, and then `None` if it is whole.
        let work = |(number, round), task: &mut Task<'_, _>| {
            let cancellable = task.cancellable();
            let stoppable = |limits: &Limits| self.with_stop(cancellable(limits));
            if play(&round, &stoppable, &mut |game| {
                task.send((number, Some(game)))
            })
            .is_some()
            {
                task.send((number, None));
            }
        };

        // Count rounds in order. Otherwise short games would bias the SPRT.
        let mut waiting = BTreeMap::<usize, Pending<T>>::new();
        let mut next = 0;
        let mut flow = ControlFlow::Continue(());
        let mut receive = |(number, game): (usize, Option<T>)| {
            let round = waiting.entry(number).or_insert(Pending::EMPTY);
            round.is_whole = game.is_none();
            round.games.extend(game);
            while flow.is_continue()
                && let Entry::Occupied(mut round) = waiting.entry(next)
                && round.get_mut().announce(&mut on_game)
            {
                next += 1;
                flow = count(round.remove().games);
            }
            flow
        };
        pool::run(
            threads,
            &mut self.until_stop(rounds).enumerate(),
            &work,
            &mut receive,
        );

        // After a stop, some rounds may have overtaken one that never finished.
        for mut round in waiting.into_values() {
            if flow.is_continue() && round.announce(&mut on_game) {
                flow = count(round.games);
            }
        }
    }

    fn until_stop<R>(&self, mut rounds: impl Iterator<Item = R>) -> impl Iterator<Item = R> {
        let is_stopped = || self.stop.as_ref().is_some_and(StopHandle::is_stopped);
        std::iter::from_fn(move || if is_stopped() { None } else { rounds.next() })
    }

    fn with_stop(&self, limits: Limits) -> Limits {
        match &self.stop {
            Some(handle) => limits.stop(handle),
            None => limits,
        }
    }
}
