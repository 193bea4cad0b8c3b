//! One side of a match.

use std::fmt;
use std::marker::PhantomData;

use game_play::{Ai, Kind};
use solvers::Limits;

/// Makes a strategy from a seed. A `dyn Fn` would have to name the lifetime in its result, and two
/// contestants with different lifetimes could then not meet.
pub trait Factory<G, K>: Sync {
    fn make(&self, seed: u64) -> Box<dyn Ai<G, K> + '_>
    where
        K: Kind<G>;
}

impl<G, K: Kind<G>, S: Ai<G, K>, F: Fn(u64) -> S + Sync> Factory<G, K>
    for (F, PhantomData<fn() -> S>)
{
    fn make(&self, seed: u64) -> Box<dyn Ai<G, K> + '_> {
        Box::new(self.0(seed))
    }
}

/// A name, and a way to make a strategy. Each seat of each game gets a fresh one, so games are
/// independent.
///
/// Make one as a [`Contestant`](crate::Contestant) or a
/// [`general::Contestant`](crate::general::Contestant).
#[must_use]
pub struct ContestantOf<'a, G, K> {
    pub(crate) name: String,
    pub(crate) factory: Box<dyn Factory<G, K> + 'a>,
    pub(crate) limits: Limits,
}

impl<'a, G, K: Kind<G>> ContestantOf<'a, G, K> {
    /// `make` builds a strategy for each seat of each game, from a different seed each time.
    pub fn new<S: Ai<G, K> + 'a>(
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

impl<G, K> fmt::Debug for ContestantOf<'_, G, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contestant")
            .field("name", &self.name)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
