//! Matches at equal time.

use std::time::Instant;

use arena::{Contestant, Match};
use solvers::game_core::{Bounds, Game};
use solvers::{Limits, Report, Request, Strategy, Value};

use crate::Line;
use crate::options::Options;

/// Seats a function that picks a move by a deadline.
pub struct Opponent<F>(pub F);

impl<G: Game, F: FnMut(&G, Instant) -> G::Move> Strategy<G> for Opponent<F> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let time = request
            .limits()
            .max_time()
            .expect("matches are played by the clock");
        let mv = self.0(game, Instant::now() + time);
        Report::new(Some(mv), Value::new(game.turn(), Bounds::UNKNOWN))
    }
}

/// Plays a match. `ours` and `theirs` make a player for each game, from a seed.
pub fn play<G, S, T>(
    options: &Options,
    terms: Match<G>,
    ours: impl Fn(u64) -> S + Sync,
    theirs: impl Fn(u64) -> T + Sync,
) -> Vec<Line>
where
    G: Game<Move: Send> + Sync,
    S: Strategy<G>,
    T: Strategy<G>,
{
    let limits = Limits::new().time(options.move_time);
    let ours = Contestant::new("ours", ours).limits(limits.clone());
    let theirs = Contestant::new("theirs", theirs).limits(limits);
    let terms = terms.games(options.games.get()).seed(options.seed);
    let report = terms.play_in_parallel(&ours, &theirs, options.threads.get(), |_| {});
    assert!(
        report.forfeits().next().is_none(),
        "a player is broken:\n{report}"
    );

    let standing = &report.standing;
    let (low, high) = standing.score_interval();
    let [our_time, their_time] = report.time_per_move();
    vec![Line {
        result: format!(
            "{:.1}% ({:.1} to {:.1})",
            100.0 * standing.score(),
            100.0 * low,
            100.0 * high
        ),
        details: format!(
            "+{} ={} -{}; {our_time:.1?} a move against {their_time:.1?}",
            standing.wins(),
            standing.draws(),
            standing.losses()
        ),
    }]
}
