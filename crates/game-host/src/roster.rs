//! The players that a command line can name, and the options that each takes.

use solvers::MAX_LEVEL;

use crate::erased::{Factory, Search};
use crate::error::Error;
use crate::item::Item;
use crate::outside::Protocol;

const LEVEL_PREFIX: &str = "level-";

const OPTIONS: &str = "\
Options follow a colon, as in mcts:time=10ms,threads=2.
  every search  time=10ms, nodes=N, depth=N, threads=N, seed=N
  auto          memory-mb=N, trust-hashes=true, model=FILE
  minimax       table-mb=N, trust-hashes=true
  monte-carlo   iterations=N (playouts for each move)
  alpha-beta    table-mb=N, trust-hashes=true
  mcts          tree-mb=N, trust-hashes=true, exploration=1.0
  those two     playouts=N or model=FILE (to judge a leaf by)
  level-N       time=10ms, nodes=N, depth=N, seed=N, model=FILE
  random        seed=N
  ugi, uci      cmd=PROGRAM, arg=WORD, option.NAME=VALUE, timeout=5s,
                time=10ms, nodes=N, depth=N (an outside engine)";

const GENERAL_OPTIONS: &str = "\
Options follow a colon, as in mcts:time=10ms,threads=2.
  every search  time=10ms, nodes=N, depth=N, trust-hashes=true
  auto          threads=N, memory-mb=N, seed=N (it is mcts)
  expectimax    table-mb=N
  mcts          threads=N, tree-mb=N, seed=N, playout-plies=N, exploration=1.0
  level-N       time=10ms, nodes=N, depth=N, seed=N
  random        seed=N";

const HIDDEN_OPTIONS: &str = "\
Options follow a colon, as in ismcts:time=10ms,seed=7.
  every search  time=10ms, nodes=N, depth=N, seed=N
  auto          memory-mb=N (it is ismcts)
  ismcts        tree-mb=N, playout-plies=N, exploration=1.0
  random        seed=N";

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A person.
    Human,
    /// The random mover.
    Random,
    /// A built-in search.
    Search(Search),
    /// Perfect where a proof is found soon, and else at full strength. Only a page offers it.
    Perfect,
    /// A user's strategy, by its index among the game's.
    Custom(usize),
    /// Another program.
    Outside(Protocol),
}

/// A name, its role, and the options that it takes, separated by commas.
type Player = (&'static str, Role, &'static str);

/// What the user's strategies take, and the levels of a general game.
const PLAIN_OPTIONS: &str = "time, nodes, depth, seed";
const LEVEL_OPTIONS: &str = "time, nodes, depth, seed, evaluator, model";
const OUTSIDE_OPTIONS: &str = "cmd, arg, option.NAME, timeout, time, nodes, depth";

const PLAYERS: &[Player] = &[
    ("human", Role::Human, ""),
    ("random", Role::Random, "seed"),
    (
        "auto",
        Role::Search(Search::Auto),
        "time, nodes, depth, threads, memory-mb, trust-hashes, seed, evaluator, model",
    ),
    (
        "minimax",
        Role::Search(Search::Exact),
        "time, nodes, depth, threads, table-mb, trust-hashes, seed",
    ),
    (
        "monte-carlo",
        Role::Search(Search::MonteCarlo),
        "time, nodes, depth, threads, iterations, seed",
    ),
    (
        "alpha-beta",
        Role::Search(Search::AlphaBeta),
        "time, nodes, depth, threads, table-mb, trust-hashes, seed, playouts, evaluator, model",
    ),
    (
        "mcts",
        Role::Search(Search::Mcts),
        "time, nodes, depth, threads, tree-mb, trust-hashes, seed, playouts, exploration, \
         evaluator, model",
    ),
    ("ugi", Role::Outside(Protocol::Ugi), OUTSIDE_OPTIONS),
    ("uci", Role::Outside(Protocol::Uci), OUTSIDE_OPTIONS),
];

const GENERAL_PLAYERS: &[Player] = &[
    ("human", Role::Human, ""),
    ("random", Role::Random, "seed"),
    (
        "auto",
        Role::Search(Search::Auto),
        "time, nodes, depth, threads, memory-mb, trust-hashes, seed",
    ),
    (
        "expectimax",
        Role::Search(Search::Exact),
        "time, nodes, depth, table-mb, trust-hashes",
    ),
    (
        "mcts",
        Role::Search(Search::Mcts),
        "time, nodes, depth, threads, tree-mb, trust-hashes, seed, playout-plies, exploration",
    ),
];

const HIDDEN_PLAYERS: &[Player] = &[
    ("human", Role::Human, ""),
    ("random", Role::Random, "seed"),
    (
        "auto",
        Role::Search(Search::Auto),
        "time, nodes, depth, memory-mb, seed",
    ),
    (
        "ismcts",
        Role::Search(Search::Mcts),
        "time, nodes, depth, tree-mb, seed, playout-plies, exploration",
    ),
];

fn players_of(item: &Item) -> &'static [Player] {
    if item.start.is_two_player() {
        PLAYERS
    } else if item.start.is_hidden() {
        HIDDEN_PLAYERS
    } else {
        GENERAL_PLAYERS
    }
}

/// The player called `name`, and the options that it takes. The error lists all that there are.
pub fn player(name: &str, item: &Item) -> Result<(Role, &'static str), String> {
    let custom = || Some((Role::Custom(find(&item.strategies, name)?), PLAIN_OPTIONS));
    built_in(name, item).or_else(custom).ok_or_else(|| {
        let own = item.strategies.iter().map(|(name, _)| name);
        let all = own.fold(built_in_names(players_of(item)), |all, name| {
            format!("{all}, {name}")
        });
        format!("the players are {all}")
    })
}

fn built_in(name: &str, item: &Item) -> Option<(Role, &'static str)> {
    let name = name.to_ascii_lowercase();
    if let Some(number) = name.strip_prefix(LEVEL_PREFIX)
        && let Ok(level @ 1..=MAX_LEVEL) = number.parse()
    {
        let is_two_player = item.start.is_two_player();
        let options = if is_two_player {
            LEVEL_OPTIONS
        } else {
            PLAIN_OPTIONS
        };
        return Some((Role::Search(Search::Level(level)), options));
    }
    let known = players_of(item).iter().find(|it| it.0 == name);
    known.map(|&(_, role, options)| (role, options))
}

/// The place of `name` among what a user has registered, in any case.
pub(crate) fn find(registered: &[(String, Factory)], name: &str) -> Option<usize> {
    let mut names = registered.iter().map(|(name, _)| name);
    names.position(|it| it.eq_ignore_ascii_case(name))
}

pub(crate) fn names(registered: &[(String, Factory)]) -> String {
    let names: Vec<_> = registered.iter().map(|(name, _)| &**name).collect();
    names.join(", ")
}

fn built_in_names(players: &[Player]) -> String {
    let names: Vec<_> = players.iter().map(|it| it.0).collect();
    format!(
        "{}, {LEVEL_PREFIX}1 to {LEVEL_PREFIX}{MAX_LEVEL}",
        names.join(", ")
    )
}

/// The end of `--help` for a program with these games.
pub fn help(games: &[Item]) -> String {
    let mut lines = Vec::new();
    for (title, players, options) in [
        ("", PLAYERS, OPTIONS),
        (
            "\nWith chance, or not two players",
            GENERAL_PLAYERS,
            GENERAL_OPTIONS,
        ),
        ("\nWith hidden information", HIDDEN_PLAYERS, HIDDEN_OPTIONS),
    ] {
        if games.iter().any(|item| players_of(item) == players) {
            let title = if lines.is_empty() { "Players" } else { title };
            lines.push(format!("{title}: {}.\n{options}", built_in_names(players)));
        }
    }
    for item in games {
        let game = match games {
            [_] => "this game".into(),
            _ => item.to_string(),
        };
        if !item.strategies.is_empty() {
            lines.push(format!(
                "More players for {game}, which take time, nodes, depth and seed: {}.",
                names(&item.strategies)
            ));
        }
        if !item.evaluators.is_empty() {
            lines.push(format!(
                "Evaluators for {game}, which auto, alpha-beta, mcts and the levels take as evaluator=NAME: {}.",
                names(&item.evaluators)
            ));
        }
    }
    lines.join("\n")
}

/// Refuses a registered name that no command line could pick.
pub fn check_names(item: &Item) -> Result<(), Error> {
    let kinds = [
        ("strategy", &item.strategies, true),
        ("evaluator", &item.evaluators, false),
    ];
    for (what, registered, is_player) in kinds {
        for (place, (name, _)) in registered.iter().enumerate() {
            let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
            let fault = if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
                "a name starts with a letter, and goes on with letters, digits, - and _"
            } else if find(registered, name) != Some(place) {
                "the name is registered twice"
            } else if is_player && built_in(name, item).is_some() {
                "a built-in player has that name"
            } else {
                continue;
            };
            return Err(Error::Usage(format!("the {what} {name:?}: {fault}")));
        }
    }
    Ok(())
}
