//! Levels of play, from a beginner to full strength.
//!
//! `parameters` says what each level may spend, `handicap` holds a search to that, and `choice`
//! picks a move from what it saw.

mod choice;
mod handicap;
mod parameters;

use std::fmt;
use std::marker::PhantomData;

use game_core::Game;
use rand_pcg::Pcg64Mcg;

pub use self::parameters::MAX_LEVEL;
use self::parameters::STREAM;
use crate::machinery::playout::rng_for;
use crate::searches::alpha_beta::AlphaBeta;
use crate::searches::mcts::Mcts;
use crate::vocabulary::{Report, Request, Strategy};

/// An opponent for people, from level 1, a beginner, to [`MAX_LEVEL`], which is full strength.
///
/// It searches with [`AlphaBeta`] if the game has a heuristic, and with [`Mcts`] if not. A lower
/// level searches less and judges moves more noisily, so it errs most in quiet positions. Unless a
/// limit prevents the check, every level takes a win in one, and from level 2 on it avoids a loss
/// in one where it can.
///
/// A level's budget is in nodes, so one seed gives one game, and another seed another. Limits can
/// only cut that budget, except at the top level, where a time, a clock or nodes replace it.
///
/// ```
/// use solvers::{Level, Limits, Strategy};
///
/// let board: tictactoe::TicTacToe = "xx./oo./...:x".parse()?;
/// let report = Level::new(1).seed(7).search(&board, &Limits::new());
/// assert_eq!(report.best_move, Some((2, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Level<G, A = AlphaBeta<G>, M = Mcts<G>> {
    strength: u32,
    rng: Pcg64Mcg,
    alpha_beta: A,
    mcts: M,
    game: PhantomData<fn(&G)>,
}

impl<G: Game> Level<G> {
    /// A player with seed 0. `level` is clamped to lie from 1 to [`MAX_LEVEL`].
    pub fn new(level: u32) -> Self {
        Self::with_searches(level, 0, AlphaBeta::new(), Mcts::new())
    }

    /// Draws its random numbers from `seed`.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        let (alpha_beta, mcts) = (self.alpha_beta.seed(seed), self.mcts.seed(seed));
        Self::with_searches(self.strength, seed, alpha_beta, mcts)
    }
}

impl<G, A, M> Level<G, A, M> {
    /// A level on searches that you have set up, say with less memory. `seed` decides its errors.
    pub fn with_searches(level: u32, seed: u64, alpha_beta: A, mcts: M) -> Self {
        Self {
            strength: level.clamp(1, MAX_LEVEL),
            rng: rng_for(seed, STREAM),
            alpha_beta,
            mcts,
            game: PhantomData,
        }
    }
}

impl<G: Game, A: Strategy<G>, M: Strategy<G>> Strategy<G> for Level<G, A, M> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let (alpha_beta, mcts) = (&mut self.alpha_beta, &mut self.mcts);
        handicap::run(
            self.strength,
            &mut self.rng,
            alpha_beta,
            mcts,
            game,
            request,
        )
    }
}

impl<G, A, M> fmt::Debug for Level<G, A, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level({})", self.strength)
    }
}
