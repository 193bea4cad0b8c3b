//! The root of a search, where each move's result and line are kept for the report.

use game_core::Game;

use super::order::Choice;
use super::{REDUCTION, Searcher, Shared, Trial};
use crate::alpha_beta::merit::Merit;
use crate::budget::Stopped;
use crate::evaluator::Evaluator;

/// A move at the root, with the result of its latest search.
#[derive(Clone)]
pub struct RootMove<M> {
    pub choice: Choice<M>,
    pub found: Option<Found>,
    /// The expected play after it.
    pub line: Vec<M>,
}

#[derive(Clone, Copy)]
pub struct Found {
    pub merit: Merit,
    /// If not, the move was only shown to be no better than `merit`.
    pub is_exact: bool,
    /// Whether no guess went into it.
    pub is_proof: bool,
    /// No win or loss within this many plies can have been missed.
    pub sure_depth: u32,
}

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Searches `moves` to `depth`, and keeps the best so far in front.
    /// Unless `each_exactly`, the others are only shown to be no better.
    pub fn search_root(
        mut self,
        moves: &mut [RootMove<G::Move>],
        depth: u32,
        each_exactly: bool,
    ) -> Result<(), Stopped> {
        self.killers.reach(depth);
        self.lines.resize(depth as usize + 2, Vec::new());
        let sure_depth = match self.shared {
            // Another position's guess, under a colliding hash, could hide a win.
            Shared {
                trusts_keys: false, ..
            } => 1,
            Shared {
                is_selective: true, ..
            } => depth.div_ceil(1 + REDUCTION),
            _ => depth,
        };
        let mut best = -Merit::INFINITE;
        for index in 0..moves.len() {
            let root = &mut moves[index];
            let (guesses, alpha) = (
                self.guesses,
                if each_exactly { -Merit::INFINITE } else { best },
            );
            let trial = if alpha == -Merit::INFINITE {
                Trial::Full
            } else {
                Trial::NullWindow
            };
            let merit = self.try_move(&root.choice, depth, (alpha, Merit::INFINITE), trial)?;
            root.found = Some(Found {
                merit,
                is_exact: merit > alpha,
                is_proof: self.guesses == guesses,
                sure_depth,
            });
            if merit > alpha {
                root.line = self.lines[1].iter().rev().cloned().collect();
            }
            if merit > best {
                best = merit;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }
}
