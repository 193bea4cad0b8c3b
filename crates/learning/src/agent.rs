//! A learned player: a model, and the search that plays by it.

use std::fmt;
use std::hash::Hash;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use game_core::Game;
use solvers::{Auto, Level, Report, Request, Strategy};

use crate::board::position::Source;
use crate::error::{ModelError, TrainError};
use crate::format::Contents;
use crate::model::Model;
use crate::training::Trainer;

/// Learns to play the game that starts at `start`, for `time` and on this thread.
///
/// It needs only the rules and a derived `Hash`, in whose bytes it finds the board. The game's
/// heuristic, if it has one, is a start and an input. [`Trainer::from_hash`] has more options, and
/// the [crate's front page](crate) an example.
///
/// # Errors
/// If the position is [unreadable](crate::Unreadable), or memory runs out.
pub fn learn<G: Game + Hash>(start: &G, time: Duration, seed: u64) -> Result<Agent<G>, TrainError> {
    let trainer = Trainer::from_hash(start).time(time).seed(seed);
    Ok(Agent::new(trainer.run()?))
}

/// A [`Strategy`] that proves what it can, and otherwise searches by alpha-beta with a [`Model`].
///
/// A clone shares the model, and starts with an empty table. Keep one agent for a whole game.
///
/// ```
/// use std::time::Duration;
///
/// use learning::Agent;
/// use solvers::{Limits, Strategy};
///
/// let start = tictactoe::TicTacToe::new();
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("tictactoe.model");
/// learning::learn(&start, Duration::from_millis(50), 1)?.save(&path)?;
///
/// let mut gentle = Agent::open(&start, &path)?.level(2);
/// assert!(gentle.search(&start, &Limits::new()).best_move.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Agent<G: Game> {
    model: Model<G>,
    level: Option<u32>,
    seed: Option<u64>,
    /// Made on first use. The lock is never taken: it only lets threads share an agent to clone it.
    search: Mutex<Option<Search<G>>>,
}

enum Search<G: Game> {
    Auto(Auto<G, Model<G>, Model<G>>),
    Level(Level<G, Model<G>, Model<G>>),
}

impl<G: Game> Agent<G> {
    /// A player at full strength, from any model: also one that was trained on `Cells`.
    pub fn new(model: Model<G>) -> Self {
        Self {
            model,
            level: None,
            seed: None,
            search: Mutex::new(None),
        }
    }

    /// The same player as an opponent for people, at a [`Level`] from 1 to 8.
    #[must_use]
    pub fn level(&self, level: u32) -> Self {
        Self {
            level: Some(level),
            ..self.clone()
        }
    }

    /// The same player with a seed, which picks a level's errors and varies the choice among moves
    /// that are proven to be equally good.
    #[must_use]
    pub fn seed(&self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self.clone()
        }
    }

    /// What it judges positions by: an evaluator for any search, and for `Entry::judge_by`.
    pub fn model(&self) -> Model<G> {
        self.model.clone()
    }

    /// The bytes of its model's file. A level and a seed are not stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.model.to_bytes()
    }

    /// Writes its model to `path`.
    ///
    /// # Errors
    /// As for [`Model::save`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ModelError> {
        self.model.save(path)
    }
}

impl<G: Game + Hash> Agent<G> {
    /// Reads a player that was learned from the hash of the game that starts at `start`.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`Self::from_bytes`].
    pub fn open(start: &G, path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Model::checked(Contents::read(path.as_ref())?, start, Source::hash()).map(Self::new)
    }

    /// The same from bytes, as from `include_bytes!`.
    ///
    /// # Errors
    /// If the bytes are not a valid model, are of a later format, or would be misread: they are for
    /// another game, or the game's fields, heuristic or hash have changed, as a hash can between
    /// platforms.
    pub fn from_bytes(start: &G, bytes: &[u8]) -> Result<Self, ModelError> {
        Model::checked(Contents::decode(bytes)?, start, Source::hash()).map(Self::new)
    }
}

impl<G: Game> Strategy<G> for Agent<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let search = self
            .search
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        let search = search.get_or_insert_with(|| {
            let auto = Auto::with_evaluator(self.model.clone());
            match (self.level, self.seed) {
                (Some(level), seed) => {
                    Search::Level(Level::with_search(level, auto).seed(seed.unwrap_or(0)))
                }
                (None, Some(seed)) => Search::Auto(auto.seed(seed)),
                (None, None) => Search::Auto(auto),
            }
        });
        match search {
            Search::Auto(auto) => auto.run(game, request),
            Search::Level(level) => level.run(game, request),
        }
    }
}

impl<G: Game> Clone for Agent<G> {
    fn clone(&self) -> Self {
        Self {
            level: self.level,
            seed: self.seed,
            ..Self::new(self.model.clone())
        }
    }
}

impl<G: Game> fmt::Debug for Agent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("model", &self.model)
            .field("level", &self.level)
            .finish_non_exhaustive()
    }
}
