//! The flags of `solve`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{BoolishValueParser, PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Command, ValueEnum, value_parser};
use game_formats::{FORMATS, Options};
use game_host::erased::SearchOptions;
use game_host::values::{parse_mebibytes, parse_time};

use super::output::Format;
use crate::failure::Failure;
use crate::flags::{self, option, optional, positional, required, switch};
use crate::shards;

pub fn describe(command: Command) -> Command {
    let file = positional(
        "FILE",
        "Positions, boards, a table, JSON or game records; standard input if it is left out or is -",
    );
    let format = option("format", "FORMAT", "How to print each row");
    let table = option(
        "table-mb",
        "N",
        "The size of the table in MiB; by default it grows to 64, or for expectimax to 2048",
    );
    let time = option(
        "time",
        "TIME",
        "Say what is known of a position after this long, such as 5s",
    );
    command
        .about("Solves positions exactly, and prints a row for each.")
        .arg(
            file.value_parser(value_parser!(PathBuf))
                .conflicts_with("merge"),
        )
        .arg(
            format
                .value_parser(value_parser!(Format))
                .default_value("text"),
        )
        .arg(switch("outcome", "Find only who wins, which is faster"))
        .arg(
            switch("margin", "Find by how many points the game is won")
                .conflicts_with_all(["outcome", "book"]),
        )
        .arg(switch("all-moves", "Also give the value of every move"))
        .arg(
            option(
                "best",
                "N",
                "Also give the N best moves in order, each with its line (not in the pons format)",
            )
            .value_parser(value_parser!(u32).range(1..)),
        )
        .arg(switch(
            "line",
            "Also give the best line to the end, or to chance's turn (not in the pons format)",
        ))
        .arg(switch(
            "check",
            "Compare each result with the score on its line",
        ))
        .args(input_flags())
        .arg(flags::threads_flag("The threads for each position").default_value("1"))
        .arg(table.value_parser(parse_mebibytes))
        .arg(time.value_parser(parse_time))
        .arg(switch(
            "trust-hashes",
            "Let proofs rest on keys that are only hashes",
        ))
        .arg(flags::dialect_flag())
        .args(flags::book_flags())
        .args(shards::flags())
}

/// The flags that settle how the input is read.
fn input_flags() -> [Arg; 6] {
    let formats = PossibleValuesParser::new(FORMATS.iter().map(|it| it.name));
    let list = |name, value, help| {
        option(name, value, help)
            .value_delimiter(',')
            .allow_hyphen_values(true)
    };
    [
        option(
            "input",
            "FORMAT",
            "The input's format; by default each record's signature tells it",
        )
        .value_parser(formats),
        option(
            "scores",
            "yes|no",
            "Whether lines end with a score, where the file leaves that in doubt",
        )
        .value_parser(BoolishValueParser::new())
        .hide_possible_values(true),
        option(
            "position-column",
            "NAME",
            "The positions' column or JSON key, by its name or its number from 1; FIRST:LAST for a column to each cell",
        ),
        option("score-column", "NAME", "The same for the scores"),
        list(
            "cells",
            "EMPTY,FIRST,SECOND",
            "How a table or JSON spells the cells",
        ),
        list("movers", "FIRST,SECOND", "How it spells the player to move"),
    ]
}

fn input_options(matches: &ArgMatches) -> Options {
    let file = optional::<PathBuf>(matches, "FILE");
    let extension = file.as_ref().and_then(|it| it.extension());
    let is_meant = |format: &&game_formats::Format| match optional::<String>(matches, "input") {
        Some(name) => format.name == name,
        None => format
            .extensions
            .iter()
            .any(|own| extension.is_some_and(|it| it.eq_ignore_ascii_case(own))),
    };
    let list = |name| {
        matches
            .get_many(name)
            .into_iter()
            .flatten()
            .cloned()
            .collect()
    };
    Options {
        format: FORMATS.iter().find(is_meant),
        position_column: optional(matches, "position-column"),
        score_column: optional(matches, "score-column"),
        has_scores: optional(matches, "scores").or(matches.get_flag("check").then_some(true)),
        cells: list("cells"),
        movers: list("movers"),
        ..Options::default()
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Text, Self::Pons, Self::Json]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = |name, help| Some(PossibleValue::new(name).help(help));
        match self {
            Self::Text => value("text", "The winner, the distance and a best move, in words"),
            Self::Pons => value(
                "pons",
                "The position and its score for the mover; not for general games",
            ),
            Self::Json => value("json", "One JSON object a line"),
        }
    }
}

#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    pub file: Option<PathBuf>,
    pub format: Format,
    pub margin: bool,
    pub all_moves: bool,
    /// How many of the best moves to give, with their lines.
    pub best: usize,
    pub line: bool,
    pub check: bool,
    pub input: Options,
    pub time: Option<Duration>,
    pub search: SearchOptions,
}

impl Args {
    pub fn read(matches: &ArgMatches, is_two_player: bool) -> Result<Self, Failure> {
        let args = Self {
            file: optional(matches, "FILE"),
            format: required(matches, "format"),
            margin: matches.get_flag("margin"),
            all_moves: matches.get_flag("all-moves"),
            best: optional::<u32>(matches, "best").unwrap_or(0) as usize,
            line: matches.get_flag("line"),
            check: matches.get_flag("check"),
            input: input_options(matches),
            time: optional(matches, "time"),
            search: SearchOptions {
                threads: optional(matches, "threads"),
                bytes: optional(matches, "table-mb"),
                trusts_hashes: matches.get_flag("trust-hashes"),
                outcome_only: matches.get_flag("outcome"),
                // So that a row's move depends on no other row, nor on the threads or the shard.
                stable_ties: required::<Format>(matches, "format") != Format::Pons,
                ..SearchOptions::default()
            },
        };
        let conflict = if args.check && args.input.has_scores == Some(false) {
            "--check needs a score on each line, so it cannot go with --scores no"
        } else if !matches!(args.input.cells.len(), 0 | 3) {
            "--cells takes three symbols: an empty cell's, the first player's and the second's"
        } else if args.line && args.format == Format::Pons {
            "the pons format has no room for --line; use text or json"
        } else if args.best > 0 && args.format == Format::Pons {
            "the pons format has no room for --best; use text or json"
        } else if !is_two_player && args.format == Format::Pons {
            "the pons format has no room for chances; use text or json"
        } else if !is_two_player && args.search.threads > Some(1) {
            "this game is solved by expectimax, which takes one thread"
        } else {
            return Ok(args);
        };
        Err(Failure::Usage(conflict.into()))
    }
}
