//! The command line and the environment.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use lexopt::prelude::*;

use crate::Fallible;
use crate::sections::{PAGE, SLOW, Section, author};

const USAGE: &str = "\
Usage: peers [SECTION]... [OPTION]...

Prints the named tables of docs/performance.md, or all of them.

  --write    replaces them in that page too
  --quick    a smoke test with tiny sizes, whose figures mean nothing
  --games N  games in every match
  --train N  seconds for which each model is trained
  --seed N   seed of the matches and the training (1)

For author, author-held-out, author-hinted, longer-learning and auto:

  --only A,B    these games alone
  --player A,B  our players (alpha-beta, but mcts on Y); in auto, its rivals (both)
  --ms N        milliseconds a move (5)
  --threads N   games played at once (one for each core)

REFERENCE_DATA, C4, ZEBRA, QUIXO_CPP and OPENSPIEL_PYTHON name the outside data and programs,
as that page describes.";

#[derive(Default)]
pub struct Options {
    pub sections: Vec<String>,
    pub write: bool,
    pub quick: bool,
    pub seed: u64,
    pub only: Vec<String>,
    players: Vec<String>,
    milliseconds: Option<NonZeroU32>,
    threads: Option<NonZeroUsize>,
    games: Option<NonZeroU64>,
    training_seconds: Option<u64>,
}

impl Options {
    pub fn from_args() -> Fallible<Self> {
        let mut options = Self {
            seed: 1,
            ..Self::default()
        };
        let mut args = lexopt::Parser::from_env();
        while let Some(arg) = args.next()? {
            match arg {
                Value(section) => options.sections.push(section.string()?),
                Long("write") => options.write = true,
                Long("quick") => options.quick = true,
                Long("games") => options.games = Some(args.value()?.parse()?),
                Long("train") => options.training_seconds = Some(args.value()?.parse()?),
                Long("seed") => options.seed = args.value()?.parse()?,
                Long("only") => options
                    .only
                    .extend(args.value()?.string()?.split(',').map(String::from)),
                Long("player") => options
                    .players
                    .extend(args.value()?.string()?.split(',').map(String::from)),
                Long("ms") => options.milliseconds = Some(args.value()?.parse()?),
                Long("threads") => options.threads = Some(args.value()?.parse()?),
                Long("help") | Short('h') => {
                    let names =
                        |all: &[Section]| Vec::from_iter(all.iter().map(|it| it.0)).join(" ");
                    println!("{USAGE}\n\nSections: {}", names(PAGE));
                    println!("Slow, and run only when named: {}", names(SLOW));
                    println!("Players: {}", author::player_names().join(" "));
                    std::process::exit(0);
                }
                _ => return Err(arg.unexpected().into()),
            }
        }
        let known = author::player_names();
        if let Some(name) = options
            .players
            .iter()
            .find(|it| !known.contains(&it.as_str()))
        {
            return Err(format!("no player is named {name:?}; see --help").into());
        }
        Ok(options)
    }

    pub fn players<'a>(&'a self, default: &'a str) -> Vec<&'a str> {
        if self.players.is_empty() {
            vec![default]
        } else {
            self.players.iter().map(String::as_str).collect()
        }
    }

    pub fn move_time(&self) -> Duration {
        Duration::from_millis(self.milliseconds.map_or(self.size(5, 1), u32::from).into())
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or_else(cores, usize::from)
    }

    pub fn size<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    pub fn games(&self, default: u64) -> u64 {
        self.games.map_or(self.size(default, 2), u64::from)
    }

    pub fn training_time(&self, default_seconds: u64) -> Duration {
        let default = self.size(
            Duration::from_secs(default_seconds),
            Duration::from_millis(100),
        );
        self.training_seconds.map_or(default, Duration::from_secs)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The absolute path that an environment variable names, if it is set.
pub fn path_from(variable: &str) -> Fallible<Option<PathBuf>> {
    Ok(std::env::var_os(variable)
        .map(std::path::absolute)
        .transpose()?)
}

/// The first lines of a file in the folder `REFERENCE_DATA`, if that is set.
pub fn reference_lines(file: &str, count: usize) -> Fallible<Option<Vec<String>>> {
    let Some(path) = path_from("REFERENCE_DATA")?.map(|folder| folder.join(file)) else {
        return Ok(None);
    };
    let text = std::fs::read_to_string(&path).map_err(|error| format!("{path:?}: {error}"))?;
    Ok(Some(text.lines().take(count).map(String::from).collect()))
}
