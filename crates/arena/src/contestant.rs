//! One side of a match.

use std::fmt;

use game_core::Game;
use solvers::{Limits, Strategy};

type Factory<'a, G> = dyn Fn(u64) -> Box<dyn Strategy<G> + 'a> + Sync + 'a;

/// A named recipe for a strategy. Each game gets a fresh one, so no game colours the next.
#[must_use]
pub struct Contestant<'a, G> {
    pub(crate) name: String,
    pub(crate) make: Box<Factory<'a, G>>,
    pub(crate) limits: Limits,
}

impl<'a, G: Game> Contestant<'a, G> {
    /// `make` gets a different seed for each game.
    pub fn new<S: Strategy<G> + 'a>(name: impl Into<String>, make: impl Fn(u64) -> S + Sync + 'a) -> Self {
        Self { name: name.into(), make: Box::new(move |seed| Box::new(make(seed))), limits: Limits::new() }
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
