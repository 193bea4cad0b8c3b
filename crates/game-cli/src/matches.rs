//! A match between two players.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use arena::{Contestant, Match, MatchReport, Sprt, SprtVerdict};
use serde_json::json;
use solvers::{Book, Random};

use crate::cli::{Program, Runnable};
use crate::entry::{BookArgs, Playable};
use crate::failure::{Failure, Finished, note};
use crate::player::{self, PlayerSpec, parse_threads};
use crate::terminal::{all_cores, fresh_seed, interrupt_handle, progress_bar};

/// Plays a match between two AIs, and reports which is stronger.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Arena;

impl Arena {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Debug, clap::Args)]
#[command(after_help = player::HELP)]
pub struct ArenaArgs {
    /// The player whose results are reported
    player: PlayerSpec,
    /// The other player
    opponent: PlayerSpec,
    /// The number of games; each opening is played from both seats
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Repeat the match that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The games played at a time; by default, one for each core
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// How to print the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Stop once the games tell these two Elo differences apart, such as 0,20
    #[arg(long, value_name = "LOW,HIGH", value_parser = parse_sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The random moves that open each game; by default 2, and more as needed
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,
    /// Add each game to this file, as a line that `play --position` and `solve` read
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    #[command(flatten)]
    book: BookArgs,
}

fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    let test = text
        .split_once(',')
        .and_then(|(low, high)| Sprt::new(low.trim().parse().ok()?, high.trim().parse().ok()?));
    test.ok_or("expected two Elo differences, the lower first, such as 0,20")
}

impl Program for Arena {}

impl Runnable for Arena {
    type Args = ArenaArgs;
    const ABOUT: &'static str = "Plays a match between two AIs, and reports which is stronger.";

    fn book_args(args: &ArenaArgs) -> Option<&BookArgs> {
        Some(&args.book)
    }

    fn run<G: Playable>(args: &ArenaArgs, start: G, book: Option<Book<G>>) -> Finished {
        let (player, opponent) = (
            contestant(&args.player, book.as_ref())?,
            contestant(&args.opponent, book.as_ref())?,
        );
        let open = |path: &PathBuf| {
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .map_err(|error| Failure::about(path.display(), error))
        };
        let records = args.records.as_ref().map(open).transpose()?;

        let (seed, stop) = (args.seed.unwrap_or_else(fresh_seed), interrupt_handle());
        let terms = Match::new(start.clone())
            .games(args.games)
            .seed(seed)
            .stop(&stop);
        let terms = args.opening_plies.into_iter().fold(
            args.sprt.into_iter().fold(terms, Match::sprt),
            Match::opening_plies,
        );
        let bar = progress_bar(Some(args.games));
        bar.tick();
        let report = terms.play_in_parallel(
            &player,
            &opponent,
            args.threads.unwrap_or_else(all_cores),
            |so_far| {
                let standing = so_far.standing;
                bar.set_position(standing.games());
                bar.set_message(format!(
                    "+{} ={} -{}, Elo {}",
                    standing.wins(),
                    standing.draws(),
                    standing.losses(),
                    standing.elo()
                ));
            },
        );
        drop(bar);

        if stop.is_stopped() {
            note("Interrupted. This is the result so far.");
        }
        let saved = records.map_or(Ok(()), |file| save(&report, &start, file));
        match args.format {
            Format::Text if args.sprt.is_some() && report.verdict.is_none() => {
                writeln!(io::stdout(), "{report}\nSPRT: no verdict yet\nSeed {seed}")?
            }
            Format::Text => writeln!(io::stdout(), "{report}\nSeed {seed}")?,
            Format::Json => writeln!(io::stdout(), "{}", to_json(&report, seed))?,
        }
        saved.map_err(|error| Failure::about("--records", error))
    }
}

fn contestant<'a, G: Playable>(
    spec: &'a PlayerSpec,
    book: Option<&'a Book<G>>,
) -> Result<Contestant<'a, G>, Failure> {
    spec.build(0, book)?
        .ok_or_else(|| Failure::Usage("a human cannot play in the arena".into()))?;
    let make = move |seed| {
        // It could be built a moment ago. If memory has run out since, no result would be fair.
        spec.build(seed, book)
            .unwrap_or_else(|error| {
                note(format_args!("error: {error}"));
                std::process::exit(1)
            })
            .unwrap_or_else(|| Box::new(Random::new()))
    };
    Ok(Contestant::new(&spec.text, make).limits(spec.limits.clone()))
}

fn save<G: Playable>(report: &MatchReport<G::Move>, start: &G, file: File) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    for game in &report.games {
        writeln!(file, "{}", game.to_text(start))?;
    }
    file.flush()
}

fn to_json<M>(report: &MatchReport<M>, seed: u64) -> serde_json::Value {
    let (standing, elo) = (report.standing, report.standing.elo());
    let forfeits: Vec<_> = report
        .forfeits()
        .map(|(index, name, reason)| json!({ "game": index + 1, "player": name, "reason": reason }))
        .collect();
    json!({
        "players": report.names,
        "games": standing.games(),
        "wins": standing.wins(),
        "draws": standing.draws(),
        "losses": standing.losses(),
        "score": standing.score(),
        "elo": elo.estimate,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "distinct_games": report.distinct_games(),
        "seconds_per_move": report.time_per_move().map(|time| time.as_secs_f64()),
        "sprt": report.verdict.map(|verdict| if verdict == SprtVerdict::High { "high" } else { "low" }),
        "forfeits": forfeits,
        "seed": seed,
    })
}
