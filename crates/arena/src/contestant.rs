//! One side of a match.

use std::fmt;
use std::marker::PhantomData;

use game_core::Game;
use solvers::{Limits, Strategy};

/// Not a bare `dyn Fn`, whose result would name the lifetime, and so bar contestants with different ones from a match.
pub(crate) trait Factory<G>: Sync {
    fn make(&self, seed: u64) -> Box<dyn Strategy<G> + '_>;
}

impl<G: Game, S: Strategy<G>, F: Fn(u64) -> S + Sync> Factory<G> for (F, PhantomData<fn() -> S>) {
    fn make(&self, seed: u64) -> Box<dyn Strategy<G> + '_> {
        Box::new(self.0(seed))
    }
}

/// A named recipe for a strategy. Each game gets a fresh one, so no game colours the next.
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
