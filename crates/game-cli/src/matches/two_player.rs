//! A match on a `Game`.

use std::sync::OnceLock;

use arena::{Contestant, GameRecord, Match};
use game_play::erased::{AnyGame, AnyMove, AnyStrategy, Searches};
use game_play::player::PlayerSpec;
use solvers::{Report, Request, Strategy};

use super::args::Args;
use super::output::{self, Outcome};
use super::records::Records;
use super::watch::{ClockWatcher, Watch, factory};
use crate::failure::Failure;

/// The arena brings an exact solver of its own, for the openings. `inline` leaves both to be
/// compiled by a crate that uses this program, so other crates do not pay.
#[inline]
pub fn play(
    args: &Args,
    start: &AnyGame,
    searches: &Searches,
    records: &mut Records,
    clock_warning: &OnceLock<String>,
) -> Result<Outcome, Failure> {
    let player = contestant(&args.player, searches, clock_warning)?;
    let opponent = contestant(&args.opponent, searches, clock_warning)?;
    let mut watch = Watch::begin(args.games);
    let mut terms = Match::new(start.clone())
        .games(args.games)
        .seed(args.seed)
        .discard_games()
        .stop(watch.stop_handle());
    if let Some((time, increment)) = args.clock {
        terms = terms.clock(time, increment);
    }
    if let Some(test) = args.sprt {
        terms = terms.sprt(test);
    }
    if let Some(plies) = args.opening_plies {
        terms = terms.opening_plies(plies);
    }
    let stop = watch.stop_handle().clone();
    let on_game = |record: &GameRecord<_>| records.add(&|| record.to_text(start), &stop);
    let report = terms.play_and_record(&player, &opponent, args.threads, on_game, |so_far| {
        watch.show(so_far.games_played(), &so_far.standing);
    });
    watch.end();

    let mut json = output::of_standing(&report.standing, report.verdict, &mut report.forfeits());
    json.set("players", report.names.to_vec());
    json.set("games", report.games_played());
    json.set("distinct_games", report.distinct_games());
    json.set(
        "seconds_per_move",
        report.time_per_move().map(|time| time.as_secs_f64()),
    );
    json.set("losses_on_time", report.losses_on_time());
    Ok(Outcome {
        text: report.to_string(),
        json,
        has_verdict: report.verdict.is_some(),
    })
}

/// Seats a player. `clock_warning` is set if its default time limit ends a search.
pub fn contestant<'a>(
    spec: &'a PlayerSpec,
    searches: &'a Searches,
    clock_warning: &'a OnceLock<String>,
) -> Result<Contestant<'a, AnyGame>, Failure> {
    let make = factory(spec, clock_warning, |seed| spec.build(searches, seed))?;
    Ok(Contestant::new(&spec.text, make).limits(spec.limits.clone()))
}

impl Strategy<AnyGame> for ClockWatcher<'_, AnyStrategy> {
    fn run(&mut self, game: &AnyGame, request: Request<'_, AnyMove>) -> Report<AnyMove> {
        let limits = request.limits();
        let report = self.strategy.run(game, request);
        self.note(limits, report.timed_out);
        report
    }
}
