//! Players as the command line names them: `mcts:time=10ms,threads=2`.

use std::str::FromStr;
use std::time::Duration;

use solvers::{
    AlphaBeta, Book, Exact, Limits, Mcts, MemoryError, MonteCarlo, Playouts, Random, Strategy,
};

use crate::entry::Playable;

pub const HELP: &str = "\
Players: human, random, minimax, monte-carlo, alpha-beta, mcts.
Options follow a colon, as in mcts:time=10ms,threads=2.
  every search  time=10ms, nodes=N, depth=N, threads=N
  minimax       table-mb=N, trust-hashes=true
  monte-carlo   iterations=N (playouts for each move), seed=N
  alpha-beta    table-mb=N, trust-hashes=true, seed=N, playouts=N (in place of the game's heuristic)
  mcts          tree-mb=N, trust-hashes=true, seed=N, playouts=N (for each leaf), exploration=1.0
  random        seed=N";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Human,
    Random,
    Minimax,
    MonteCarlo,
    AlphaBeta,
    Mcts,
}

/// Each player's name, and the options that it takes.
const KINDS: [(&str, Kind, &str); 6] = [
    ("human", Kind::Human, ""),
    ("random", Kind::Random, "seed"),
    (
        "minimax",
        Kind::Minimax,
        "time, nodes, depth, threads, table-mb, trust-hashes",
    ),
    (
        "monte-carlo",
        Kind::MonteCarlo,
        "time, nodes, depth, threads, iterations, seed",
    ),
    (
        "alpha-beta",
        Kind::AlphaBeta,
        "time, nodes, depth, threads, table-mb, trust-hashes, seed, playouts",
    ),
    (
        "mcts",
        Kind::Mcts,
        "time, nodes, depth, threads, tree-mb, trust-hashes, seed, playouts, exploration",
    ),
];

#[derive(Clone, Debug, Default)]
pub struct PlayerSpec {
    pub text: String,
    pub kind: Kind,
    pub limits: Limits,
    threads: Option<usize>,
    seed: Option<u64>,
    iterations: Option<u32>,
    playouts: Option<u32>,
    bytes: Option<usize>,
    exploration: Option<f32>,
    trusts_hashes: bool,
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let unknown = || {
            format!(
                "the players are {}",
                KINDS.map(|(name, ..)| name).join(", ")
            )
        };
        let (_, kind, allowed) = KINDS
            .into_iter()
            .find(|(known, ..)| known.eq_ignore_ascii_case(name))
            .ok_or_else(unknown)?;
        let mut spec = Self {
            text: text.into(),
            kind,
            ..Self::default()
        };
        let mut given = Vec::new();
        for option in options.split(',').filter(|option| !option.is_empty()) {
            let (key, value) = option
                .split_once('=')
                .ok_or_else(|| format!("write the option {option:?} as name=value"))?;
            if key.is_empty() || !allowed.split(", ").any(|known| known == key) {
                return Err(format!(
                    "{name} has no option {key:?}; it takes {}",
                    if allowed.is_empty() { "none" } else { allowed }
                ));
            } else if given.contains(&key) {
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
        fn number<T: FromStr>(value: &str) -> Result<T, String> {
            value
                .parse()
                .map_err(|_| "expected a whole number, not negative or huge".into())
        }
        let limits = self.limits.clone();
        match key {
            "time" => self.limits = limits.time(parse_time(value)?),
            "nodes" => self.limits = limits.nodes(number(value)?),
            "depth" => self.limits = limits.depth(number(value)?),
            "threads" => self.threads = Some(parse_threads(value)?),
            "seed" => self.seed = Some(number(value)?),
            "iterations" => self.iterations = Some(number(value)?),
            "playouts" => {
                self.playouts = Some(
                    number(value)
                        .ok()
                        .filter(|&games| games > 0)
                        .ok_or("expected a whole number from 1")?,
                )
            }
            "table-mb" | "tree-mb" => self.bytes = Some(parse_mebibytes(value)?),
            "trust-hashes" => {
                self.trusts_hashes = value.parse().map_err(|_| "expected true or false")?
            }
            _ => {
                self.exploration = Some(
                    value
                        .parse()
                        .ok()
                        .filter(|weight| (1e-3..=1e3).contains(weight))
                        .ok_or("expected a number from 0.001 to 1000")?,
                )
            }
        }
        Ok(())
    }

    /// The name without the options.
    pub fn name(&self) -> &str {
        self.text.split(':').next().unwrap_or_default()
    }

    /// The strategy; `None` for a human. A seed among the options replaces `seed`.
    pub fn build<G: Playable>(
        &self,
        seed: u64,
        book: Option<&Book<G>>,
    ) -> Result<Option<Box<dyn Strategy<G>>>, MemoryError> {
        let (seed, threads) = (self.seed.unwrap_or(seed), self.threads.unwrap_or(1));
        // The searches share these builder methods, but no trait.
        macro_rules! finish {
            ($solver:expr, $sized_by:ident) => {{
                let solver = $solver.threads(threads);
                let solver = if self.trusts_hashes {
                    solver.trust_hashes()
                } else {
                    solver
                };
                Box::new(if let Some(bytes) = self.bytes {
                    solver.$sized_by(bytes)?
                } else {
                    solver
                })
            }};
        }
        Ok(Some(match (self.kind, self.playouts) {
            (Kind::Human, _) => return Ok(None),
            (Kind::Random, _) => Box::new(Random::new().seed(seed)),
            (Kind::Minimax, _) => finish!(exact(book), table_bytes),
            (Kind::MonteCarlo, _) => {
                let solver = MonteCarlo::new().seed(seed).threads(threads);
                Box::new(
                    self.iterations
                        .into_iter()
                        .fold(solver, MonteCarlo::iterations),
                )
            }
            (Kind::AlphaBeta, None) => finish!(AlphaBeta::new().seed(seed), table_bytes),
            (Kind::AlphaBeta, Some(games)) => {
                finish!(
                    AlphaBeta::with_evaluator(Playouts::new(games)).seed(seed),
                    table_bytes
                )
            }
            (Kind::Mcts, games) => {
                let solver = Mcts::with_evaluator(Playouts::new(games.unwrap_or(1))).seed(seed);
                finish!(
                    self.exploration.into_iter().fold(solver, Mcts::exploration),
                    tree_bytes
                )
            }
        }))
    }
}

pub fn exact<G: Playable>(book: Option<&Book<G>>) -> Exact<G> {
    book.cloned().into_iter().fold(Exact::new(), Exact::book)
}

pub fn parse_time(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text)
        .map_err(|_| "expected a time with its unit, such as 10ms or 5s".into())
}

pub fn parse_threads(text: &str) -> Result<usize, String> {
    text.parse()
        .ok()
        .filter(|threads| (1..=256).contains(threads))
        .ok_or_else(|| "expected a number of threads from 1 to 256".into())
}

/// Reads MiB, and returns bytes.
pub fn parse_mebibytes(text: &str) -> Result<usize, String> {
    let bytes = text
        .parse::<usize>()
        .ok()
        .and_then(|mebibytes| mebibytes.checked_mul(1 << 20));
    bytes.ok_or_else(|| "expected a whole number of MiB that a computer could have".into())
}
