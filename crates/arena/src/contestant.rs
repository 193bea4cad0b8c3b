//! One side of a match.

use std::fmt;
use std::marker::PhantomData;

use game_core::Game;
use solvers::{Limits, Strategy};

/// Makes a strategy from a seed. A `dyn Fn` would have to name the lifetime in its result, and two
/// contestants with different lifetimes could then not meet.
pub(crate) trait Factory<G>: Sync {
    fn make(&self, seed: u64) -> Box<dyn Strategy<G> + '_>;
}

impl<G: Game, S: Strategy<G>, F: Fn(u64) -> S + Sync> Factory<G> for (F, PhantomData<fn() -> S>) {
    fn make(&self, seed: u64) -> Box<dyn Strategy<G> + '_> {
        Box::new(self.0(seed))
    }
}

/// A name, and a way to make a strategy. Each game gets a fresh one, so games are independent.
///
/// ```
/// use arena::Contestant;
/// use solvers::{Limits, Random};
/// use tictactoe::TicTacToe;
///
/// let random: Contestant<TicTacToe> =
///     Contestant::new("random", |seed| Random::new().seed(seed)).limits(Limits::new().nodes(1));
/// ```
#[must_use]
pub struct Contestant<'a, G> {
    pub(crate) name: String,
    pub(crate) factory: Box<dyn Factory<G> + 'a>,
    pub(crate) limits: Limits,
}

impl<'a, G: Game> Contestant<'a, G> {
    /// `make` gets a different seed for each game.
    pub fn new<S: Strategy<G> + 'a>(
        name: impl Into<String>,
        make: impl Fn(u64) -> S + Sync + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            factory: Box::new((make, PhantomData)),
            limits: Limits::new(),
        }
    }

    /// The limits for each move, in place of the strategy's default budget.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }
}

impl<G> fmt::Debug for Contestant<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contestant")
            .field("name", &self.name)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
