//! One side of a match.

use std::fmt;

use game_core::Key;
use solvers::Limits;
use solvers::general::SearchError;

use crate::kind::{Kind, MoveOf};

/// A strategy, given a position, its limits and the keys of the positions before it.
pub type Mover<'a, G, K> = Box<
    dyn FnMut(&<K as Kind<G>>::View, &Limits, &[Key]) -> Result<Option<MoveOf<G, K>>, SearchError>
        + 'a,
>;

/// Makes a strategy from a seed. A `dyn Fn` would have to name the lifetime in its result, and two
/// contestants with different lifetimes could then not meet.
pub trait Factory<G, K>: Sync {
    fn make(&self, seed: u64) -> Mover<'_, G, K>
    where
        K: Kind<G>;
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

impl<'a, G, K> ContestantOf<'a, G, K> {
    pub(crate) fn with_factory(name: String, factory: impl Factory<G, K> + 'a) -> Self {
        Self {
            name,
            factory: Box::new(factory),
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
