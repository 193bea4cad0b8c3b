//! A match on a general game.

use std::sync::OnceLock;

use arena::general::{Contestant, GameRecord, Match};
use game_play::erased::AnyMove;
use game_play::erased::general::{AnyGeneralGame, AnyGeneralStrategy};
use game_play::item::GeneralItem;
use game_play::player::PlayerSpec;
use solvers::general::{GeneralStrategy, Payoffs, SearchError};
use solvers::{Report, Request};

use super::args::Args;
use super::output::{self, Outcome};
use super::records::Records;
use super::watch::{ClockWatcher, Watch, factory};
use crate::failure::Failure;

/// `inline` leaves the arena to be compiled by a crate that uses this program.
#[inline]
pub fn play(
    args: &Args,
    game: &GeneralItem,
    records: &mut Records,
    clock_warning: &OnceLock<String>,
) -> Result<Outcome, Failure> {
    let player = contestant(&args.player, game, args, clock_warning)?;
    let opponent = contestant(&args.opponent, game, args, clock_warning)?;
    let mut watch = Watch::begin(args.games);
    let mut terms = Match::new(game.start.clone()).stop(watch.stop_handle());
    terms = terms.games(args.games).seed(args.seed).discard_games();
    if let Some(plies) = args.opening_plies {
        terms = terms.opening_plies(plies);
    }
    if let Some(test) = args.sprt {
        terms = terms.sprt(test);
    }
    if let Some((time, increment)) = args.clock {
        terms = terms.clock(time, increment);
    }
    let stop = watch.stop_handle().clone();
    let on_game = |record: &GameRecord<_>| records.add(&|| record.to_text(&game.start), &stop);
    let report = terms.play_and_record(&player, &opponent, args.threads, on_game, |so_far| {
        watch.show(so_far.games_played(), &so_far.standing);
    })?;
    watch.end();

    let mut json = output::of_standing(&report.standing, report.verdict, &mut report.forfeits());
    json.set("players", report.names.to_vec());
    json.set("games", report.games_played());
    json.set("payoffs", report.payoffs());
    json.set(
        "payoff_intervals",
        report.payoff_intervals().map(<[f64; 2]>::from),
    );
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

fn contestant<'a>(
    spec: &'a PlayerSpec,
    game: &'a GeneralItem,
    args: &Args,
    clock_warning: &'a OnceLock<String>,
) -> Result<Contestant<'a, AnyGeneralGame>, Failure> {
    let make = factory(spec, clock_warning, |seed| {
        spec.build_general(&game.searches, seed)
    })?;
    let has_clock = args.clock.is_some();
    Ok(Contestant::new(&spec.text, make).limits(spec.limits_for_move(has_clock)))
}

impl GeneralStrategy<AnyGeneralGame> for ClockWatcher<'_, AnyGeneralStrategy> {
    fn run(
        &mut self,
        game: &AnyGeneralGame,
        request: Request<'_, AnyMove, Payoffs>,
    ) -> Result<Report<AnyMove, Payoffs>, SearchError> {
        let limits = request.limits();
        let report = self.strategy.run(game, request)?;
        self.note(limits, report.timed_out);
        Ok(report)
    }
}
