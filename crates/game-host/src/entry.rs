//! A game that a program offers, while its type is still known.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use game_core::Scored;
use game_play::{Ai, TwoPlayer};
use solvers::Evaluator;

use crate::IS_NATIVE;
use crate::erased::{
    AnyAi, AnyGame, Erasable, Playable, exact_margin, with_boxed_evaluator, with_evaluator,
};
use crate::item::{Item, Models};

/// A game on a [`Menu`](crate::Menu). Make one as an `Entry`, a `general::Entry` or a `hidden::Entry`.
///
/// `K` is the game's [kind](game_play::Kind), and `L` the [`Learner`] of its models.
///
/// ```
/// # use game_host::Entry;
/// // Picked by `--game tictactoe --size 3x3`.
/// let entry = Entry::new("tictactoe", tictactoe::TicTacToe::new()).size(3, 3);
/// ```
#[must_use]
pub struct EntryOf<G, K, L = ()> {
    pub(crate) item: Item,
    types: PhantomData<(G, K, L)>,
}

/// Trains models for `G`, from its `Cells` or its `Hash`. Only `game-cli` implements it, so no other
/// program compiles `learning`.
pub trait Learner<G, const FROM_HASH: bool = false> {
    /// The models of the game that begins at `start`.
    fn models(start: &G) -> Arc<dyn Models>;
}

impl<G: 'static, K: Erasable<G>, L> EntryOf<G, K, L> {
    /// The game that `--game NAME` picks, from its starting position.
    pub fn new(name: impl Into<String>, start: G) -> Self {
        Self {
            item: Item::new(name.into(), AnyGame::new::<G, K>(start)),
            types: PhantomData,
        }
    }

    /// The title on the web page. If entries share a name, the first one's title is used.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.item.title = Some(title.into());
        self
    }

    /// The `--size` that picks it among the entries of its name. The first of them is the default.
    pub fn size(mut self, width: usize, height: usize) -> Self {
        self.item.size = Some((width, height));
        self
    }

    /// Adds a player of your own to `play` and `arena`, as in `--second NAME:nodes=1000`.
    ///
    /// `make` is called for each game, with a seed. The options `time`, `nodes` and `depth`, and
    /// the flag `--clock`, reach the strategy as its request's limits.
    ///
    /// A name is made of letters, digits, `-` and `_`, and starts with a letter. If it is not, or
    /// another player has it, the programs end with an error.
    ///
    /// ```
    /// # use game_host::Entry;
    /// use solvers::Mcts;
    ///
    /// let entry = Entry::new("tictactoe", tictactoe::TicTacToe::new())
    ///     .strategy("curious", |seed| Mcts::new().exploration(4.0).seed(seed));
    /// ```
    pub fn strategy<S: Ai<G, K> + 'static>(
        mut self,
        name: impl Into<String>,
        make: impl Fn(u64) -> S + Send + Sync + 'static,
    ) -> Self {
        self.item.strategies.push((
            name.into(),
            Arc::new(move |_, options, _| Ok(AnyAi::new(make(options.seed)))),
        ));
        self
    }
}

impl<G: Playable, L> EntryOf<G, TwoPlayer, L> {
    /// Lets `solve --margin` and the hints of `play` say by how many points the game is won.
    ///
    /// ```
    /// # use game_host::Entry;
    /// let entry = Entry::new("kalah", sample_games::Kalah::new()).margins();
    /// ```
    pub fn margins(mut self) -> Self
    where
        G: Scored,
    {
        self.item.exact_margin = Some(exact_margin::<G>);
        self
    }

    /// Lets `train` learn the game, and players such as `auto:model=FILE` play it.
    ///
    /// It needs a game with `Cells`, and the `Entry` of `game-cli`.
    pub fn models(mut self) -> Self
    where
        L: Learner<G>,
    {
        if IS_NATIVE {
            self.item.models = Some(L::models(self.item.start.downcast()));
        }
        self
    }

    /// The same for a game without `Cells`, whose board is found in its `Hash`.
    pub fn models_from_hash(mut self) -> Self
    where
        L: Learner<G, true>,
    {
        if IS_NATIVE {
            self.item.models = Some(L::models(self.item.start.downcast()));
        }
        self
    }

    /// Lets `auto`, `alpha-beta` and the levels judge by `evaluator`, such as a learned model, in
    /// place of the game's heuristic. Those are the opponents and the hints of `play` and of the page.
    ///
    /// ```
    /// # use game_host::Entry;
    /// use solvers::game_core::{Game, Guess};
    /// use tictactoe::TicTacToe;
    ///
    /// let mobility = |game: &TicTacToe| Guess::new(100 * game.moves().count() as i32);
    /// let entry = Entry::new("tictactoe", TicTacToe::new()).judge_by(mobility);
    /// ```
    pub fn judge_by(
        mut self,
        evaluator: impl Evaluator<G> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.item.judge = Some(with_boxed_evaluator(evaluator));
        self
    }

    /// Adds an evaluator of your own, for the option `evaluator=NAME` of `auto`, `alpha-beta`,
    /// `mcts` and the levels.
    ///
    /// Each player gets a clone, and the searches are compiled once more for it. Names are as
    /// for [`Self::strategy`].
    ///
    /// ```
    /// # use game_host::Entry;
    /// use solvers::game_core::{Game, Guess};
    /// use tictactoe::TicTacToe;
    ///
    /// let mobility = |game: &TicTacToe| Guess::new(100 * game.moves().count() as i32);
    /// let entry = Entry::new("tictactoe", TicTacToe::new()).evaluator("mobility", mobility);
    /// ```
    pub fn evaluator(
        mut self,
        name: impl Into<String>,
        evaluator: impl Evaluator<G> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.item
            .evaluators
            .push((name.into(), with_evaluator(evaluator)));
        self
    }
}

impl<G, K, L> Clone for EntryOf<G, K, L> {
    fn clone(&self) -> Self {
        Self {
            item: self.item.clone(),
            types: PhantomData,
        }
    }
}

impl<G, K, L> fmt::Debug for EntryOf<G, K, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entry({})", self.item)
    }
}
