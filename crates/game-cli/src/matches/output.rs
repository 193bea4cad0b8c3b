//! A match's report, and the records of its games.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use arena::{MatchReport, SprtVerdict};

use super::args::Args;
use crate::erased::{AnyGame, AnyMove};
use crate::failure::Failure;
use crate::json::Object;

pub fn print(report: &MatchReport<AnyMove>, args: &Args) -> io::Result<()> {
    let mut output = io::stdout();
    let seed = args.seed;
    if args.prints_json {
        writeln!(output, "{}", to_json(report, seed).to_text())
    } else if args.sprt.is_some() && report.verdict.is_none() {
        writeln!(output, "{report}\nSPRT: no verdict yet\nSeed {seed}")
    } else {
        writeln!(output, "{report}\nSeed {seed}")
    }
}

fn to_json(report: &MatchReport<AnyMove>, seed: u64) -> Object {
    let standing = report.standing;
    let elo = standing.elo();
    let seconds_per_move = report.time_per_move().map(|time| time.as_secs_f64());
    let sprt = report.verdict.map(|verdict| {
        if verdict == SprtVerdict::High {
            "high"
        } else {
            "low"
        }
    });
    let mut forfeits = Vec::new();
    for (index, name, reason) in report.forfeits() {
        let mut forfeit = Object::default();
        forfeit.set("game", index + 1);
        forfeit.set("player", name.to_owned());
        forfeit.set("reason", reason.to_owned());
        forfeits.push(forfeit);
    }

    let mut object = Object::default();
    object.set("players", report.names.to_vec());
    object.set("games", standing.games());
    object.set("wins", standing.wins());
    object.set("draws", standing.draws());
    object.set("losses", standing.losses());
    object.set("score", standing.score());
    object.set("elo", elo.estimate);
    object.set("elo_low", elo.low);
    object.set("elo_high", elo.high);
    object.set("distinct_games", report.distinct_games());
    object.set("seconds_per_move", seconds_per_move);
    object.set("sprt", sprt);
    object.set("forfeits", forfeits);
    object.set("losses_on_time", report.losses_on_time());
    object.set("seed", seed);
    object
}

pub fn open_records(path: &Path) -> Result<File, Failure> {
    let file = File::options().append(true).create(true).open(path);
    file.map_err(|error| Failure::about(path.display(), error))
}

pub fn save_records(report: &MatchReport<AnyMove>, start: &AnyGame, file: File) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    for game in &report.games {
        writeln!(file, "{}", game.to_text(start))?;
    }
    file.flush()
}
