//! The search, compiled for 2, 4 and 8 payoffs, so that a game pays only for its own players.

use super::cursor::{Cursor, Means};
use super::simulation::{Settings, Simulator};
use super::summary;
use super::tree::{Tree, payoffs_for};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::vocabulary::{Payoffs, Report, SearchError};

pub trait Engine: Sync {
    /// Makes a node of the cursor's position, and returns its address if there was time and room.
    fn expand(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        guess: &Means,
        budget: &Budget,
    ) -> Result<Option<u32>, SearchError>;

    fn simulate(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        root: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Result<(), SearchError>;

    /// Whether the node at `address` can be that of the cursor's position.
    fn matches(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        address: u32,
        budget: &Budget,
    ) -> Result<bool, SearchError>;

    /// A report in which each move is its index.
    fn report(&self, tree: &Tree, root: u32) -> Report<usize, Payoffs>;
}

/// It is `inline` so that only a crate that searches a general game compiles all this.
#[inline]
pub fn engine_for(players: usize) -> &'static dyn Engine {
    match payoffs_for(players) {
        2 => &ForPayoffs::<2>,
        4 => &ForPayoffs::<4>,
        _ => &ForPayoffs::<8>,
    }
}

struct ForPayoffs<const N: usize>;

impl<const N: usize> Engine for ForPayoffs<N> {
    fn expand(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        guess: &Means,
        budget: &Budget,
    ) -> Result<Option<u32>, SearchError> {
        let key = cursor.key();
        let means = std::array::from_fn(|player| guess[player]);
        Simulator::<N>::new(tree, budget, cursor, settings).expand(key, means)
    }

    fn simulate(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        root: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Result<(), SearchError> {
        Simulator::<N>::new(tree, counter.budget(), cursor, settings).run(root, counter)
    }

    fn matches(
        &self,
        tree: &Tree,
        cursor: &mut dyn Cursor,
        settings: Settings,
        address: u32,
        budget: &Budget,
    ) -> Result<bool, SearchError> {
        Simulator::<N>::new(tree, budget, cursor, settings).matches(address)
    }

    fn report(&self, tree: &Tree, root: u32) -> Report<usize, Payoffs> {
        summary::by_indices::<N>(tree, root)
    }
}
