//! A trained network, as an evaluator and as a file.

use std::fmt;
use std::io::ErrorKind;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use game_core::{Cells, Guess, Outcome};
use game_support::file::WriteLock;
use solvers::Evaluator;

use crate::error::ModelError;
use crate::format::Contents;
use crate::network::{Accumulator, expected_result};

/// The softmax temperature of the priors: `prior ∝ exp(value / PRIOR_TEMPERATURE)`.
const PRIOR_TEMPERATURE: f32 = 0.1;

/// A trained n-tuple network: an [`Evaluator`] for `AlphaBeta` and `Mcts`.
///
/// Clones share the weights. A model identifies its game by the board's size and a fingerprint of
/// games from the start, so it loads for any type with the same rules, cells and start.
///
/// ```
/// use learning::{Model, Trainer};
///
/// let start = tictactoe::TicTacToe::new();
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("tictactoe.model");
/// Trainer::new(&start).games(100).run()?.save(&path)?;
///
/// assert_eq!(Model::open(&start, &path)?.games(), 100);
/// assert!(Model::open(&sample_games::Tapatan::new(), &path).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Model<G> {
    contents: Arc<Contents>,
    /// Made on first use, so that a clone costs nothing.
    accumulator: Option<Accumulator>,
    game: PhantomData<fn(&G)>,
}

impl<G> Model<G> {
    pub(crate) fn new(contents: Arc<Contents>) -> Self {
        Self {
            contents,
            accumulator: None,
            game: PhantomData,
        }
    }

    pub(crate) fn contents(&self) -> &Arc<Contents> {
        &self.contents
    }

    /// The name of the game, as stored in the model.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// The number of training games, over all runs.
    pub fn games(&self) -> u64 {
        self.contents.games
    }

    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.contents.encode()
    }

    /// Writes it to `path` atomically: on failure, an existing file is left intact.
    ///
    /// # Errors
    /// If the file cannot be written, another run is writing it, or it exists and is not a valid
    /// model of the same game.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ModelError> {
        save(&self.contents, path.as_ref())
    }
}

impl<G: Cells> Model<G> {
    /// Reads a model of the game that starts at `start`.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`Self::from_bytes`].
    pub fn open(start: &G, path: impl AsRef<Path>) -> Result<Self, ModelError> {
        Contents::read(path.as_ref())?
            .checked_for(start)
            .map(Self::new)
    }

    /// Reads a model of the game that starts at `start`, as from `include_bytes!`.
    ///
    /// # Errors
    /// If the bytes are not a valid model, are of a later format, or are for another game.
    pub fn from_bytes(start: &G, bytes: &[u8]) -> Result<Self, ModelError> {
        Contents::decode(bytes)?.checked_for(start).map(Self::new)
    }

    /// For the player to move, from -1 to 1.
    #[inline]
    fn expected_result(&mut self, game: &G) -> f32 {
        let network = &self.contents.network;
        let (width, height) = game.size();
        assert!(
            (width, height) == (network.layout.shape.width, network.layout.shape.height),
            "a model cannot judge a board of another size than it was trained on"
        );
        let accumulator = self
            .accumulator
            .get_or_insert_with(|| Accumulator::new(network));
        expected_result(accumulator.sum(network, game))
    }
}

fn save(contents: &Contents, path: &Path) -> Result<(), ModelError> {
    let lock = WriteLock::acquire(path)?;
    match Contents::read(path) {
        Ok(old) if old.fingerprint != contents.fingerprint => {
            Err(ModelError::WrongGame { found: old.name })
        }
        Err(ModelError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.map(drop),
    }?;
    Ok(lock.replace(&contents.encode())?)
}

/// # Panics
/// On a board of another size than the model was trained on.
impl<G: Cells> Evaluator<G> for Model<G> {
    #[inline]
    fn evaluate(&mut self, game: &G) -> Guess {
        Guess::from_expected(self.expected_result(game).into())
    }

    /// A softmax over the model's value after each move.
    fn priors(&mut self, game: &G, moves: &[G::Move], weights: &mut Vec<f32>) {
        let mut child = game.clone();
        for mv in moves {
            let undo = child.play(mv.clone());
            let for_first: f32 = match child.outcome() {
                Some(outcome) => Outcome::value(outcome).into(),
                None => self.expected_result(&child) * f32::from(child.turn().sign()),
            };
            child.unplay(undo);
            weights.push((for_first * f32::from(game.turn().sign()) / PRIOR_TEMPERATURE).exp());
        }
    }
}

impl<G> Clone for Model<G> {
    fn clone(&self) -> Self {
        Self::new(self.contents.clone())
    }
}

impl<G> fmt::Debug for Model<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.contents.fmt(f)
    }
}
