//! The flags of `arena`.

use std::path::PathBuf;
use std::time::Duration;

use arena::Sprt;
use clap::builder::ArgPredicate;
use clap::{ArgMatches, Command, value_parser};
use game_host::{Item, PlayerSpec};
use solvers::Shard;

use crate::failure::Failure;
use crate::flags::{self, option, optional, positional, required};
use crate::shards;
use crate::terminal::{all_cores, fresh_seed};

pub fn describe(command: Command) -> Command {
    let contestant = |name, help| positional(name, help).required_unless_present("merge");
    let games = option(
        "games",
        "N",
        "The number of games; each opening is played from every seat",
    );
    let format = option("format", "FORMAT", "How to print the report");
    let sprt = option(
        "sprt",
        "LOW,HIGH",
        "Stop once the games tell these two Elo differences apart, such as 0,20",
    );
    let opening_plies = option(
        "opening-plies",
        "N",
        "The random moves that open each game; by default as many as it takes to vary them",
    );
    let records = option(
        "records",
        "FILE",
        "Add each game to this file, as a line that `play --position` and `solve` read",
    );
    command
        .about("Plays a match between two AIs, and reports which is stronger.")
        .arg(contestant(
            "PLAYER",
            "The player whose results are reported",
        ))
        .arg(contestant("OPPONENT", "The other player"))
        .arg(
            games
                .value_parser(value_parser!(u64).range(1..))
                .default_value("100"),
        )
        .arg(flags::clock_flag())
        // All shards need the same seed.
        .arg(
            flags::seed_flag("Repeat the match that printed this seed").default_value_if(
                "shard",
                ArgPredicate::IsPresent,
                "0",
            ),
        )
        .arg(flags::threads_flag(
            "The games played at a time; by default, one for each core",
        ))
        .arg(format.value_parser(["text", "json"]).default_value("text"))
        .arg(sprt.value_parser(parse_sprt).allow_hyphen_values(true))
        .arg(opening_plies.value_parser(value_parser!(u32)))
        .arg(records.value_parser(value_parser!(PathBuf)))
        .args(flags::book_flags())
        .args(shards::flags())
}

pub fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    let test = text
        .split_once(',')
        .and_then(|(low, high)| Sprt::new(low.trim().parse().ok()?, high.trim().parse().ok()?));
    test.ok_or("expected two Elo differences, the lower first, such as 0,20")
}

pub struct Args {
    pub player: PlayerSpec,
    pub opponent: PlayerSpec,
    pub games: u64,
    /// The time for a game, and the increment.
    pub clock: Option<(Duration, Duration)>,
    pub seed: u64,
    pub threads: usize,
    pub shard: Option<Shard>,
    pub sprt: Option<Sprt>,
    pub opening_plies: Option<u32>,
    pub records: Option<PathBuf>,
}

impl Args {
    pub fn read(matches: &ArgMatches, item: &Item) -> Result<Self, Failure> {
        let player = |name| PlayerSpec::parse(&required::<String>(matches, name), item);
        Ok(Self {
            player: player("PLAYER")?,
            opponent: player("OPPONENT")?,
            clock: optional(matches, "clock"),
            games: required(matches, "games"),
            seed: optional(matches, "seed").unwrap_or_else(fresh_seed),
            threads: optional(matches, "threads").unwrap_or_else(all_cores),
            shard: optional(matches, "shard"),
            sprt: optional(matches, "sprt"),
            opening_plies: optional(matches, "opening-plies"),
            records: optional(matches, "records"),
        })
    }
}
