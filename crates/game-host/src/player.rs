//! Players as the command line names them: `mcts:time=10ms,threads=2`.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use solvers::Limits;
use solvers::general::Random;

use crate::IS_NATIVE;
use crate::erased::{AnyAi, Factory, Search, SearchOptions};
use crate::error::Error;
use crate::item::Item;
use crate::outside::{Launch, Outside};
use crate::roster::{self, Role};
use crate::values::{parse_mebibytes, parse_threads, parse_time};

/// A player of one game, with its options.
#[derive(Clone)]
pub struct PlayerSpec {
    /// As it was written, with its options.
    pub text: String,
    /// What its name stands for.
    pub role: Role,
    /// Its limits for each move, from its options.
    pub limits: Limits,
    /// Its search's settings. The seed comes from [`Self::build`].
    pub options: SearchOptions,
    seed: Option<u64>,
    /// The file of the option `model`.
    pub model: Option<PathBuf>,
    launch: Launch,
    /// The user's strategy, or a search with the user's evaluator or model.
    factory: Option<Factory>,
    item: Item,
}

impl PlayerSpec {
    /// Reads a player of the game `item`.
    pub fn parse(text: &str, item: &Item) -> Result<Self, Error> {
        let invalid = |reason: String| Error::Usage(format!("invalid player {text:?}: {reason}"));
        let mut spec = Self::read(text, item).map_err(invalid)?;
        if let Some(path) = &spec.model {
            let models = item.models().map_err(|error| invalid(error.to_string()))?;
            spec.factory = Some(models.open(path)?);
        }
        Ok(spec)
    }

    /// A player without options.
    pub fn plain(text: &str, role: Role, item: &Item) -> Self {
        Self {
            text: text.into(),
            role,
            limits: Limits::new(),
            options: SearchOptions::default(),
            seed: None,
            model: None,
            launch: Launch::default(),
            factory: match role {
                Role::Custom(index) => Some(item.strategies[index].1.clone()),
                _ => None,
            },
            item: item.clone(),
        }
    }

    fn read(text: &str, item: &Item) -> Result<Self, String> {
        let (name, options) = text.split_once(':').unwrap_or((text, ""));
        let (role, allowed) = roster::player(name, item)?;
        let mut spec = Self::plain(text, role, item);
        let mut given = Vec::new();
        let options = split_options(options);
        for option in options.iter().filter(|option| !option.is_empty()) {
            let Some((key, value)) = option.split_once('=') else {
                return Err(format!("write the option {option:?} as name=value"));
            };
            let kind = if key.starts_with("option.") {
                "option.NAME"
            } else {
                key
            };
            if key.is_empty() || !allowed.split(',').any(|known| known.trim() == kind) {
                let allowed = if allowed.is_empty() { "none" } else { allowed };
                return Err(format!("{name} has no option {key:?}; it takes {allowed}"));
            }
            if key != "arg" && given.contains(&key) {
                return Err(format!("{key} is given twice"));
            }
            given.push(key);
            spec.set(key, value)
                .map_err(|reason| format!("{option}: {reason}"))?;
        }
        if matches!(role, Role::Outside(_)) && spec.launch.program.is_empty() {
            return Err(format!("name the engine, as in {name}:cmd=./engine"));
        }
        given.retain(|key| ["evaluator", "model", "playouts"].contains(key));
        if let [one, other, ..] = given[..] {
            return Err(format!(
                "{one} and {other} both say how to judge a leaf; give one"
            ));
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let limits = self.limits.clone();
        let options = &mut self.options;
        match key {
            "time" => self.limits = limits.time(parse_time(value)?),
            "nodes" => self.limits = limits.nodes(parse_number(value)?),
            "depth" => self.limits = limits.depth(parse_number(value)?),
            "seed" => self.seed = Some(parse_number(value)?),
            "evaluator" => self.factory = Some(evaluator(value, &self.item)?),
            "model" if value.is_empty() => return Err("expected a file".into()),
            "model" => self.model = Some(value.into()),
            "threads" => options.threads = Some(parse_threads(value)?),
            "iterations" => options.iterations = Some(parse_number(value)?),
            "playout-plies" => options.playout_plies = Some(parse_number(value)?),
            "table-mb" | "tree-mb" | "memory-mb" => options.bytes = Some(parse_mebibytes(value)?),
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
            "cmd" => self.launch.program = value.into(),
            "arg" => self.launch.arguments.push(value.into()),
            "timeout" => self.launch.timeout = Some(parse_time(value)?),
            _ if value.contains(['\n', '\r']) => return Err("expected one line".into()),
            _ => {
                let name = key
                    .strip_prefix("option.")
                    .ok_or("there is no such option")?;
                self.launch.options.push((name.into(), value.into()));
            }
        }
        Ok(())
    }

    /// The name without the options, or that of an outside engine's file.
    pub fn name(&self) -> &str {
        let name = match self.role {
            Role::Outside(_) => self.launch.program.rsplit(['/', '\\']).next(),
            _ => self.text.split(':').next(),
        };
        name.unwrap_or_default()
    }

    /// The strategy; `None` if it has none of its own. A seed among the options replaces `seed`.
    pub fn build(&self, seed: u64) -> Result<Option<AnyAi>, Error> {
        let options = SearchOptions {
            seed: self.seed.unwrap_or(seed),
            varies: self.options.varies || self.seed.is_some(),
            ..self.options
        };
        Ok(Some(match (self.role, &self.factory) {
            (Role::Random, _) => AnyAi(Box::new(Random::new().seed(options.seed))),
            (Role::Outside(protocol), _) if IS_NATIVE => AnyAi(Box::new(Outside::start(
                &self.launch,
                protocol,
                &self.item.origin,
            )?)),
            (Role::Search(search), None) => self.item.search(search, &options)?,
            (Role::Search(search), Some(make)) => make(search, &options, self.item.book.as_ref())?,
            (_, Some(make)) => make(Search::Exact, &options, None)?,
            (_, None) => return Ok(None),
        }))
    }

    /// Its limits. In a general game, adds expectimax's default time.
    pub fn limits_for_move(&self, is_on_clock: bool) -> Limits {
        let limits = self.limits.clone();
        let has_limit = is_on_clock || limits.max_time().is_some() || limits.max_nodes().is_some();
        match self.role {
            _ if self.item.start.is_two_player() => limits,
            Role::Search(Search::Exact) if !has_limit && limits.max_depth().is_none() => {
                limits.time(Duration::from_secs(1))
            }
            _ => limits,
        }
    }

    /// Whether the only time limit on this player's search is the built-in default.
    pub fn has_default_time(&self, is_on_clock: bool) -> bool {
        // A user's strategy may keep a time of its own.
        let is_built_in = !matches!(self.role, Role::Custom(_));
        is_built_in && !is_on_clock && self.limits.max_time().is_none()
    }

    /// What to tell the user when a search runs into its default time.
    pub fn default_time_warning(&self) -> String {
        format!(
            "{} ran into its default cap of 1 s for a move, so the seed may not replay.\n\
             Give it nodes=N to avoid that.",
            self.name()
        )
    }
}

/// Splits at each comma. A doubled one stands for a comma within a value.
fn split_options(text: &str) -> Vec<String> {
    let marked = text.replace(",,", "\0");
    marked.split(',').map(|it| it.replace('\0', ",")).collect()
}

/// The searches with the user's evaluator `name`.
fn evaluator(name: &str, item: &Item) -> Result<Factory, String> {
    match roster::find(&item.evaluators, name) {
        Some(index) => Ok(item.evaluators[index].1.clone()),
        None if item.evaluators.is_empty() => {
            Err("this game has no evaluators to choose from".into())
        }
        None => Err(format!(
            "the evaluators are {}",
            roster::names(&item.evaluators)
        )),
    }
}

fn parse_number<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, not negative or huge")
}

#[cfg(test)]
mod tests {
    use game_core::{Bounds, Game, Guess};
    use game_play::{Ai, Situation};
    use solvers::{Report, Request, Strategy, Value};
    use tictactoe::TicTacToe;

    use super::*;
    use crate::Entry;

    type Move = <TicTacToe as Game>::Move;

    /// Reports its seed as the nodes, and its depth limit as the depth.
    struct Echo(u64);

    impl Strategy<TicTacToe> for Echo {
        fn run(&mut self, game: &TicTacToe, request: Request<'_, Move>) -> Report<Move> {
            let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
            let mut report = Report::new(game.moves().next(), unknown);
            report.nodes = self.0;
            report.depth = request.limits().max_depth().unwrap_or(0);
            report
        }
    }

    fn entry() -> Entry<TicTacToe> {
        Entry::new("tictactoe", TicTacToe::new())
            .strategy("echo", Echo)
            .evaluator("gloomy", |_: &TicTacToe| Guess::new(-5_000))
    }

    #[test]
    fn a_users_code_is_seated_with_its_options() {
        let item = entry().item;
        let search = |text| {
            let spec = PlayerSpec::read(text, &item).unwrap();
            let mut ai = spec.build(5).unwrap().unwrap();
            ai.think(&Situation::at(&item.start), Request::within(&spec.limits))
                .unwrap()
        };
        assert_eq!(search("echo").nodes, 5);
        let report = search("Echo:seed=9,depth=4");
        assert_eq!((report.nodes, report.depth), (9, 4));
        for text in [
            "alpha-beta:evaluator=gloomy,depth=1",
            "mcts:evaluator=gloomy,depth=1,nodes=5",
        ] {
            let value = search(text).value.value().unwrap();
            assert_eq!(value.guess, Some(Guess::new(5_000)), "{text}");
        }
    }

    #[test]
    fn a_default_evaluator_replaces_the_heuristic_unless_a_player_names_another() {
        let item = entry().judge_by(|_: &TicTacToe| Guess::new(-700)).item;
        for (text, points) in [
            ("auto:depth=1", 700),
            ("alpha-beta:depth=1", 700),
            ("level-3:depth=1", 700),
            ("alpha-beta:evaluator=gloomy,depth=1", 5_000),
        ] {
            let spec = PlayerSpec::read(text, &item).unwrap();
            let mut ai = spec.build(5).unwrap().unwrap();
            let report = ai
                .think(&Situation::at(&item.start), Request::within(&spec.limits))
                .unwrap();
            assert_eq!(
                report.value.value().unwrap().guess,
                Some(Guess::new(points)),
                "{text}"
            );
        }
    }

    #[test]
    fn errors_and_help_list_what_was_registered() {
        let item = entry().item;
        for (text, message) in [
            ("nobody", "level-8, echo"),
            ("echo:threads=2", "it takes time, nodes, depth, seed"),
            ("mcts:evaluator=echo", "the evaluators are gloomy"),
            ("mcts:evaluator=gloomy,playouts=2", "give one"),
        ] {
            let error = PlayerSpec::read(text, &item).err().unwrap();
            assert!(error.contains(message), "{error}");
        }
        let help = roster::help(&[item]);
        assert!(help.contains("seed: echo.") && help.contains("NAME: gloomy."));
    }

    #[test]
    fn a_name_that_could_not_be_picked_is_refused() {
        assert!(roster::check_names(&entry().item).is_ok());
        for name in ["", "-x", "a:b", "a b", "ECHO", "mcts", "level-3"] {
            let item = entry().strategy(name, Echo).item;
            assert!(roster::check_names(&item).is_err(), "{name}");
        }
    }
}
