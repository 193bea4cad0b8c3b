//! Players as the command line names them: `mcts:time=10ms,threads=2`.

use std::str::FromStr;

use solvers::{Limits, MemoryError, Random, Report};

use crate::erased::{AnyMove, AnyStrategy, SearchOptions, Searches};
use crate::values::{parse_mebibytes, parse_threads, parse_time};

pub const HELP: &str = "\
Players: human, random, minimax, monte-carlo, alpha-beta, mcts.
Options follow a colon, as in mcts:time=10ms,threads=2.
  every search  time=10ms, nodes=N, depth=N, threads=N
  minimax       table-mb=N, trust-hashes=true
  monte-carlo   iterations=N (playouts for each move), seed=N
  alpha-beta    table-mb=N, trust-hashes=true, seed=N, playouts=N (in place of the heuristic)
  mcts          tree-mb=N, trust-hashes=true, seed=N, playouts=N (for each leaf), exploration=1.0
  random        seed=N";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Human,
    Random,
    Minimax,
    MonteCarlo,
    AlphaBeta,
    Mcts,
}

impl Kind {
    const ALL: [Self; 6] = [
        Self::Human,
        Self::Random,
        Self::Minimax,
        Self::MonteCarlo,
        Self::AlphaBeta,
        Self::Mcts,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Random => "random",
            Self::Minimax => "minimax",
            Self::MonteCarlo => "monte-carlo",
            Self::AlphaBeta => "alpha-beta",
            Self::Mcts => "mcts",
        }
    }

    /// The options that it takes, separated by commas.
    fn options(self) -> &'static str {
        match self {
            Self::Human => "",
            Self::Random => "seed",
            Self::Minimax => "time, nodes, depth, threads, table-mb, trust-hashes",
            Self::MonteCarlo => "time, nodes, depth, threads, iterations, seed",
            Self::AlphaBeta => {
                "time, nodes, depth, threads, table-mb, trust-hashes, seed, playouts"
            }
            Self::Mcts => {
                "time, nodes, depth, threads, tree-mb, trust-hashes, seed, playouts, exploration"
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct PlayerSpec {
    /// As it was written, with its options.
    pub text: String,
    pub kind: Kind,
    pub limits: Limits,
    seed: Option<u64>,
    options: SearchOptions,
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let is_named = |kind: &Kind| kind.name().eq_ignore_ascii_case(name);
        let Some(kind) = Kind::ALL.into_iter().find(is_named) else {
            return Err(format!(
                "the players are {}",
                Kind::ALL.map(Kind::name).join(", ")
            ));
        };
        let mut spec = Self {
            text: text.into(),
            kind,
            limits: Limits::new(),
            seed: None,
            options: SearchOptions::default(),
        };

        let allowed = kind.options();
        let mut given = Vec::new();
        for option in options.split(',').filter(|option| !option.is_empty()) {
            let Some((key, value)) = option.split_once('=') else {
                return Err(format!("write the option {option:?} as name=value"));
            };
            if key.is_empty() || !allowed.split(',').any(|known| known.trim() == key) {
                let allowed = if allowed.is_empty() { "none" } else { allowed };
                return Err(format!("{name} has no option {key:?}; it takes {allowed}"));
            }
            if given.contains(&key) {
                return Err(format!("{key} is given twice"));
            }
            given.push(key);
            spec.set(key, value)
                .map_err(|reason| format!("{option}: {reason}"))?;
        }
        Ok(spec)
    }
}

impl PlayerSpec {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let limits = self.limits.clone();
        let options = &mut self.options;
        match key {
            "time" => self.limits = limits.time(parse_time(value)?),
            "nodes" => self.limits = limits.nodes(parse_number(value)?),
            "depth" => self.limits = limits.depth(parse_number(value)?),
            "seed" => self.seed = Some(parse_number(value)?),
            "threads" => options.threads = Some(parse_threads(value)?),
            "iterations" => options.iterations = Some(parse_number(value)?),
            "table-mb" | "tree-mb" => options.bytes = Some(parse_mebibytes(value)?),
            "playouts" => match value.parse() {
                Ok(games @ 1..) => options.playouts = Some(games),
                _ => return Err("expected a whole number from 1".into()),
            },
            "trust-hashes" => {
                options.trusts_hashes = value.parse().map_err(|_| "expected true or false")?;
            }
            "exploration" => match value.parse() {
                Ok(weight @ 1e-3..=1e3) => options.exploration = Some(weight),
                _ => return Err("expected a number from 0.001 to 1000".into()),
            },
            _ => return Err("there is no such option".into()),
        }
        Ok(())
    }

    /// The name without the options.
    pub fn name(&self) -> &str {
        self.text.split(':').next().unwrap_or_default()
    }

    /// The strategy; `None` for a human. A seed among the options replaces `seed`.
    pub fn build(
        &self,
        searches: &Searches,
        seed: u64,
    ) -> Result<Option<AnyStrategy>, MemoryError> {
        let options = SearchOptions {
            seed: self.seed.unwrap_or(seed),
            ..self.options
        };
        Ok(Some(match self.kind {
            Kind::Human => return Ok(None),
            Kind::Random => Box::new(Random::new().seed(options.seed)),
            Kind::Minimax => searches.exact(&options)?,
            Kind::MonteCarlo => searches.monte_carlo(&options),
            Kind::AlphaBeta => searches.alpha_beta(&options)?,
            Kind::Mcts => searches.mcts(&options)?,
        }))
    }

    /// Whether a clock that the user did not ask for ended this player's search.
    pub fn hit_default_time(&self, report: &Report<AnyMove>) -> bool {
        report.timed_out && self.limits.max_time().is_none()
    }

    /// What to tell the user when [`Self::hit_default_time`] holds.
    pub fn default_time_warning(&self) -> String {
        format!(
            "{} ran into its default cap of 1 s for a move, so the seed may not replay. \
             Give it nodes=N to avoid that.",
            self.name()
        )
    }
}

fn parse_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, not negative or huge")
}
