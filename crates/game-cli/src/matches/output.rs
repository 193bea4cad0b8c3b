//! A match's report.

use std::io::{self, Write};

use arena::{ReportOf, SprtVerdict};

use crate::json::Object;

/// What a report shows beside its results.
pub struct Style {
    pub is_json: bool,
    pub has_payoffs: bool,
    pub has_sprt: bool,
    pub seed: u64,
}

pub fn print<R>(report: &ReportOf<R>, style: &Style) -> io::Result<()> {
    let (mut output, seed) = (io::stdout(), style.seed);
    if style.is_json {
        writeln!(output, "{}", json(report, style).into_text())
    } else if style.has_sprt && report.verdict.is_none() {
        writeln!(output, "{report}\nSPRT: no verdict yet\nSeed {seed}")
    } else {
        writeln!(output, "{report}\nSeed {seed}")
    }
}

pub fn json<R>(report: &ReportOf<R>, style: &Style) -> Object {
    let standing = &report.standing;
    let elo = standing.elo();
    let sprt = report.verdict.map(|verdict| match verdict {
        SprtVerdict::High => "high",
        SprtVerdict::Low => "low",
    });
    let mut forfeited = Vec::new();
    for (index, name, reason) in report.forfeits() {
        let mut forfeit = Object::default();
        forfeit.set("game", index + 1);
        forfeit.set("player", name.to_owned());
        forfeit.set("reason", reason.to_owned());
        forfeited.push(forfeit);
    }

    let mut object = Object::default();
    object.set("wins", standing.wins());
    object.set("draws", standing.draws());
    object.set("losses", standing.losses());
    object.set("score", standing.score());
    object.set("elo", elo.estimate);
    object.set("elo_low", elo.low);
    object.set("elo_high", elo.high);
    object.set("sprt", sprt);
    object.set("forfeits", forfeited);
    object.set("players", report.names.to_vec());
    object.set("games", report.games_played());
    object.set("distinct_games", report.distinct_games());
    let seconds = report.time_per_move().map(|time| time.as_secs_f64());
    object.set("seconds_per_move", seconds);
    object.set("losses_on_time", report.losses_on_time());
    object.set("seed", style.seed);
    if style.has_payoffs {
        object.set("payoffs", report.payoffs());
        let intervals = report.payoff_intervals().map(<[f64; 2]>::from);
        object.set("payoff_intervals", intervals);
        object.set("lead_interval", <[f64; 2]>::from(report.lead_interval()));
    }
    object
}
