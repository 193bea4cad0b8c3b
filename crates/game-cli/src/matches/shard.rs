//! A shard of a match as JSON, with a result for each round, and the report of them all.

use std::path::PathBuf;
use std::time::Duration;

use arena::general::MatchReport;
use arena::{Ending, GameSummary, GameType, ReportOf};
use clap::ArgMatches;
use game_host::Item;
use game_host::erased::AnyMove;
use game_support::shard::Job;
use serde_json::{Value, json};
use solvers::{Shard, StopHandle};

use super::args::{Args, parse_sprt};
use super::output::{self, Style};
use super::records::Records;
use crate::failure::{Failure, Finished};
use crate::flags::optional;
use crate::shards::{self, ShardWriter};

/// The endings that a match can have, beside a forfeit.
const ENDINGS: [(&str, Ending); 4] = [
    ("rules", Ending::Rules),
    ("repetition", Ending::Repetition),
    ("ply-limit", Ending::PlyLimit),
    ("time", Ending::OutOfTime),
];
/// The job's entry for what a merge must know of the game, which it need not have.
const GAME_TYPE: &str = "game type";

pub fn print(
    shard: Shard,
    report: &MatchReport<AnyMove>,
    style: &Style,
    matches: &ArgMatches,
    item: &Item,
    args: &Args,
) -> Finished {
    let mut job = shards::job(matches, item, &["format"]);
    let book = optional::<PathBuf>(matches, "book");
    for path in [&args.player.model, &args.opponent.model, &book]
        .into_iter()
        .flatten()
    {
        shards::add_file(&mut job, path)?;
    }
    let GameType {
        players,
        teams,
        has_chance,
        counts_points,
        ..
    } = report.game_type;
    let game_type = json!([players, teams, has_chance, counts_points, style.has_payoffs]);
    job.insert(GAME_TYPE.into(), game_type.to_string());

    let mut writer = ShardWriter::begin(shard)?;
    let mut moves = report.games.iter().map(|game| game.to_text(&item.start));
    for round in &report.rounds {
        writer.add(
            &round
                .iter()
                .zip(&mut moves)
                .map(|(game, moves)| write_game(game, &moves))
                .collect(),
        )?;
    }
    Ok(writer.finish(job, output::json(report, style))?)
}

fn write_game(game: &GameSummary, moves: &str) -> Value {
    let ending = match &game.ending {
        Ending::Forfeit(why) => json!({ "forfeit": why }),
        other => ENDINGS
            .iter()
            .find(|it| it.1 == *other)
            .map(|it| it.0)
            .into(),
    };
    json!({
        "team": game.team,
        "moves": moves,
        "payoffs": game.payoffs,
        "ending": ending,
        "loser": game.loser,
        "usage": game.usage.map(|(time, moves)| [time.as_nanos() as u64, moves]),
        "has_rolls": game.has_rolls,
    })
}

fn read_game(json: &Value) -> Option<GameSummary> {
    let team = |key| {
        json[key]
            .as_u64()
            .and_then(|it| u8::try_from(it).ok())
            .map(usize::from)
    };
    let ending = match json["ending"]["forfeit"].as_str() {
        Some(why) => Ending::Forfeit(why.into()),
        None => ENDINGS.iter().find(|it| json["ending"] == it.0)?.1.clone(),
    };
    let payoffs = serde_json::from_value(json["payoffs"].clone()).ok()?;
    let usage: [(u64, u64); 2] = serde_json::from_value(json["usage"].clone()).ok()?;
    let mut game = GameSummary::new(team("team"), json["moves"].as_str()?, payoffs, ending);
    game.loser = team("loser");
    game.usage = usage.map(|(nanos, moves)| (Duration::from_nanos(nanos), moves));
    game.has_rolls = json["has_rolls"].as_bool()?;
    Some(game)
}

pub fn merge(files: &[PathBuf], matches: &ArgMatches, item: &Item, is_json: bool) -> Finished {
    let expected = shards::job(matches, item, &["format", "sprt"]);
    let (job, rounds) = shards::merge(files, &expected)?;
    let (report, style) = report(&job, &rounds, matches, is_json)
        .ok_or_else(|| Failure::about(files[0].display(), "this is not a shard of a match"))?;

    let mut records = Records::open(
        optional::<PathBuf>(matches, "records").as_deref(),
        &item.start,
    )?;
    let games = rounds.iter().filter_map(Value::as_array).flatten();
    for moves in games
        .take(report.games_played())
        .filter_map(|it| it["moves"].as_str())
    {
        records.add(|| moves.into(), &StopHandle::new());
    }
    records.close()?;
    Ok(output::print(&report, &style)?)
}

fn report(
    job: &Job,
    rounds: &[Value],
    matches: &ArgMatches,
    is_json: bool,
) -> Option<(ReportOf<()>, Style)> {
    let mut game_type = GameType::default();
    let GameType {
        players,
        teams,
        has_chance,
        counts_points,
        ..
    } = &mut game_type;
    let has_payoffs;
    (*players, *teams, *has_chance, *counts_points, has_payoffs) =
        serde_json::from_str(job.get(GAME_TYPE)?).ok()?;
    // Shards play all their rounds, so the test may as well be chosen afterwards.
    let sprt = optional(matches, "sprt").or_else(|| parse_sprt(job.get("--sprt")?).ok());
    let style = Style {
        is_json,
        has_payoffs,
        has_sprt: sprt.is_some(),
        seed: job.get("--seed")?.parse().ok()?,
    };
    let names = [job.get("PLAYER")?.clone(), job.get("OPPONENT")?.clone()];
    let read_round = |round: &Value| round.as_array()?.iter().map(read_game).collect();
    let rounds: Vec<_> = rounds.iter().map(read_round).collect::<Option<_>>()?;
    Some((ReportOf::of_rounds(names, game_type, rounds, sprt)?, style))
}
