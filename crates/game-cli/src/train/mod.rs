//! Learns a model by self-play, and shows how strong it gets.

mod chart;
mod log;
mod models;
mod strength;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::{ArgMatches, Command, value_parser};
use game_host::values::parse_time;
use game_host::{Item, PlayerSpec};
use game_support::file::WriteLock;
use learning::ModelError;

use self::log::Log;
pub use self::models::Learning;
use self::models::{AnyModel, Learnable, TrainOptions, learnable};
use self::strength::{Point, Tester};
use crate::failure::{Failure, Finished, note};
use crate::flags::{self, option, optional, positional, required};
use crate::interrupt::Interrupt;
use crate::matches::contestant;
use crate::program::Runnable;
use crate::progress_bar::ProgressBar;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
/// A long training is saved this often, so that a crash loses little.
const SAVE_INTERVAL: Duration = Duration::from_secs(60);

/// Learns to play a game by self-play, and keeps the model in a file.
///
/// Its games need [`Entry::models`](crate::Entry::models), or
/// [`Entry::models_from_hash`](crate::Entry::models_from_hash).
///
/// ```no_run
/// use game_cli::{Cli, Entry, Train};
///
/// // Try `othello.model --time 10s`.
/// fn main() -> std::process::ExitCode {
///     let game = Entry::new("othello", sample_games::Othello::new()).models();
///     Cli::new(Train::new()).game(game).run()
/// }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Train;

impl Train {
    /// The program, with its usual defaults.
    pub const fn new() -> Self {
        Self
    }
}

impl Runnable for Train {
    fn describe(&self, command: Command) -> Command {
        let file = positional(
            "FILE",
            "The model to write. If it exists, training goes on from it",
        );
        let time = option(
            "time",
            "TIME",
            "How long to train; 60s unless --games is given",
        );
        let games = option("games", "N", "How many games to train on");
        let opponent = option(
            "opponent",
            "PLAYER",
            "Whom the model is tested against as it learns, as in `arena`; or none",
        );
        let svg = option(
            "svg",
            "FILE",
            "Draw the results of those tests in this file",
        );
        command
            .about("Learns a game by self-play, for players such as auto:model=FILE and level-3:model=FILE.")
            .arg(file.value_parser(value_parser!(PathBuf)).required(true))
            .arg(time.value_parser(parse_time))
            .arg(games.value_parser(value_parser!(u64)))
            .arg(flags::threads_flag("The threads that train").default_value("1"))
            .arg(flags::seed_flag("With --games on one thread, a seed always gives the same model").default_value("0"))
            .arg(opponent.default_value("mcts:nodes=300"))
            .arg(svg.value_parser(value_parser!(PathBuf)))
    }

    fn needs_two_player_game(&self) -> bool {
        true
    }

    fn run(&self, matches: &ArgMatches, game: &Item) -> Finished {
        let game = &game.with_book(None)?;
        let learnable = learnable(game)?;
        let file: PathBuf = required(matches, "FILE");
        let opponent = match required::<String>(matches, "opponent").as_str() {
            "none" => None,
            text => Some(PlayerSpec::parse(text, game)?),
        };
        let svg = chart_file(matches, &file, opponent.is_some())?;
        // Lock before reading the model, so that two runs cannot overwrite each other's work.
        let output = Output::lock(&file)?;
        let resumed = open_or_begin(learnable, &file)?;
        let clock_warning = OnceLock::new();
        let seated = opponent
            .as_ref()
            .map(|it| contestant(it, false, &clock_warning));
        let seated = seated.transpose()?;

        let interrupt = Interrupt::catch();
        let games = optional(matches, "games");
        let options = TrainOptions {
            name: game.to_string(),
            time: optional(matches, "time").or(games.is_none().then_some(DEFAULT_TIME)),
            games,
            threads: required(matches, "threads"),
            seed: required(matches, "seed"),
            stop: interrupt.handle(),
            resumed,
        };
        let mut tester = seated.map(|it| Tester::new(&game.start, it, &options));
        let mut log = Log::begin(&options, opponent.as_ref());
        let model = train(
            learnable,
            &options,
            &output,
            &mut log,
            &mut |model, time, is_last| tester.as_mut()?.test(model, time, is_last),
        )?;

        if let Some((svg, opponent)) = svg.zip(opponent.as_ref()) {
            let chart = chart::svg(&options.name, &opponent.text, &log.points);
            svg.replace(chart.as_bytes())?;
        }
        log.line(&format!(
            "Wrote {}, which has learned from {} games.",
            file.display(),
            model.games()
        ));
        if model.defers_to_heuristic() {
            note(
                "It does not yet beat the game's heuristic, so it judges by that. Train it for longer.",
            );
        }
        Ok(log.written?)
    }
}

/// A file that only this run may write.
struct Output {
    lock: WriteLock,
    path: PathBuf,
}

impl Output {
    fn lock(path: &Path) -> Result<Self, Failure> {
        let lock = WriteLock::acquire(path);
        Ok(Self {
            lock: lock.map_err(|error| Failure::about(path.display(), error))?,
            path: path.into(),
        })
    }

    fn replace(&self, bytes: &[u8]) -> Finished {
        let replaced = self.lock.replace(bytes);
        replaced.map_err(|error| Failure::about(self.path.display(), error))
    }
}

/// What `--svg` names, once it is known to be fit to write.
fn chart_file(
    matches: &ArgMatches,
    model: &Path,
    has_opponent: bool,
) -> Result<Option<Output>, Failure> {
    let Some(path) = optional::<PathBuf>(matches, "svg") else {
        return Ok(None);
    };
    if !has_opponent {
        return Err(Failure::Usage("--svg needs an opponent".into()));
    }
    // So that a mistyped path cannot overwrite a model.
    if path == model
        || path
            .extension()
            .is_none_or(|it| !it.eq_ignore_ascii_case("svg"))
    {
        return Err(Failure::Usage(
            "--svg needs a file of its own, whose name ends in .svg".into(),
        ));
    }
    Output::lock(&path).map(Some)
}

/// The model in `file`, if there is one. Any fault shows now, and wastes no training.
fn open_or_begin(learnable: &dyn Learnable, file: &Path) -> Result<Option<AnyModel>, Failure> {
    match learnable.open(file) {
        Ok(model) => Ok(Some(model)),
        Err(ModelError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Failure::about(file.display(), error)),
    }
}

/// Tests a model, if one is due at this time or it is the last.
type Test<'a> = &'a mut dyn FnMut(&AnyModel, Duration, bool) -> Option<Point>;

fn train(
    learnable: &dyn Learnable,
    options: &TrainOptions<'_>,
    output: &Output,
    log: &mut Log,
    test: Test<'_>,
) -> Result<AnyModel, Failure> {
    let save = |model: &AnyModel| output.replace(&model.to_bytes());
    let began = Instant::now();
    let mut saved_at = Duration::ZERO;
    let trained = learnable.train(options, &mut |games, time, model| {
        log.show_progress(options, games, time);
        log.add(test(model, time, false));
        if time >= saved_at + SAVE_INTERVAL {
            saved_at = time;
            // The last save may yet succeed, and decides the status.
            let _ = save(model).map_err(|failure| log.bar.suspend(|| failure.report()));
        }
    });
    let time = began.elapsed();
    let model = trained.map_err(|error| Failure::Data(error.to_string()))?;
    save(&model)?;
    log.bar = ProgressBar::default();
    if options.stop.is_stopped() {
        note("Interrupted. What was learned is kept.");
    } else {
        log.add(test(&model, time, true));
    }
    Ok(model)
}
