//! Matches at equal time, with one game on each core.

use std::time::{Duration, Instant};

use arena::{Contestant, Match};
use solvers::game_core::{Bounds, Game};
use solvers::{Limits, Report, Request, Strategy, Value};

use crate::options::Options;
use crate::table::{Table, duration, percentage};

/// A function that picks a move by a deadline, as a strategy.
pub struct Opponent<F>(pub F);

impl<G: Game, F: FnMut(&G, Instant) -> G::Move> Strategy<G> for Opponent<F> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let time = request.limits().max_time().expect("moves are timed");
        let mv = self.0(game, Instant::now() + time);
        Report::new(Some(mv), Value::new(game.turn(), Bounds::UNKNOWN))
    }
}

/// A table with a row for each match.
pub struct Matches<'a> {
    options: &'a Options,
    limits: Limits,
    pub table: Table,
}

impl<'a> Matches<'a> {
    /// `labels` heads the two columns that tell the matches apart.
    pub fn new(options: &'a Options, labels: [&str; 2], milliseconds: u64) -> Self {
        let results = ["Games", "Score (95% interval)", "Mean time a move"];
        Self {
            options,
            limits: Limits::new().time(Duration::from_millis(milliseconds)),
            table: Table::new(&[&labels[..], &results].concat()),
        }
    }

    /// Plays a match. `ours` and `theirs` make a player for each game, from a seed.
    pub fn play<G: Game<Move: Send> + Sync, S: Strategy<G>, T: Strategy<G>>(
        &mut self,
        labels: [&str; 2],
        games: u64,
        terms: Match<G>,
        ours: impl Fn(u64) -> S + Sync,
        theirs: impl Fn(u64) -> T + Sync,
    ) {
        let ours = Contestant::new("ours", ours).limits(self.limits.clone());
        let theirs = Contestant::new("theirs", theirs).limits(self.limits.clone());
        let terms = terms
            .games(self.options.games(games))
            .seed(self.options.seed);
        let report = terms.play_in_parallel(&ours, &theirs, self.options.threads(), |_| {});
        assert!(
            report.forfeits().next().is_none(),
            "a player is broken:\n{report}"
        );

        let score = percentage(report.standing.score(), report.standing.score_interval());
        let times = report.time_per_move().map(|it| duration(it.as_secs_f64()));
        let times = times.join(" against ");
        self.table.row(&[
            &labels[0],
            &labels[1],
            &report.games_played(),
            &score,
            &times,
        ]);
    }
}
