//! Opinions of positions that a search cannot see to the end.

use std::fmt;

use game_core::{Game, Guess};
use rand_pcg::Pcg64Mcg;

use crate::playout::{Roller, rng_for};

/// Judges unfinished positions for [`AlphaBeta`](crate::AlphaBeta) and [`Mcts`](crate::Mcts).
///
/// Unlike [`Game::heuristic`], it may have state: a network, a cache, random
/// numbers. Any `FnMut(&G) -> Guess` is one. Each extra thread works on a clone.
///
/// ```
/// use connect4::Connect4;
/// use solvers::game_core::{Game, Guess};
/// use solvers::{AlphaBeta, Limits, Strategy};
///
/// let centre = |board: &Connect4| Guess::new(if board.get(3, 0) == Some(board.turn()) { 100 } else { -100 });
/// let report = AlphaBeta::with_evaluator(centre).search(&Connect4::new(), &Limits::new().depth(2));
/// assert_eq!(report.best_move, Some(3));
/// ```
pub trait Evaluator<G: Game> {
    /// How well the player to move stands.
    fn evaluate(&mut self, game: &G) -> Guess;

    /// What searches call. Override it to play moves on `game` instead of on a clone, and take them all back.
    #[inline(always)]
    fn evaluate_in_place(&mut self, game: &mut G) -> Guess {
        self.evaluate(game)
    }

    /// Pushes a weight for each of `moves`, in order: how likely it is to be best.
    ///
    /// MCTS then selects by PUCT instead of UCT. The weights need not sum to 1. Pushing none means no opinion.
    #[inline]
    fn priors(&mut self, game: &G, moves: &[G::Move], weights: &mut Vec<f32>) {
        let _ = (game, moves, weights);
    }

    /// Called before each search, with a different seed on each thread.
    fn reseed(&mut self, seed: u64) {
        let _ = seed;
    }
}

impl<G: Game, F: FnMut(&G) -> Guess> Evaluator<G> for F {
    #[inline(always)]
    fn evaluate(&mut self, game: &G) -> Guess {
        self(game)
    }
}

/// Judges a position by the mean result of random playouts. It needs nothing but the rules.
pub struct Playouts<G: Game> {
    games: u32,
    rng: Pcg64Mcg,
    roller: Roller<G>,
}

impl<G: Game> Playouts<G> {
    /// Plays `games` games, at least one, from each position.
    pub fn new(games: u32) -> Self {
        Self {
            games: games.max(1),
            rng: rng_for(0, 0),
            roller: Roller::new(None),
        }
    }
}

impl<G: Game> Evaluator<G> for Playouts<G> {
    fn evaluate(&mut self, game: &G) -> Guess {
        self.evaluate_in_place(&mut game.clone())
    }

    #[inline(always)]
    fn evaluate_in_place(&mut self, game: &mut G) -> Guess {
        let tally = self
            .roller
            .play_many(game, self.games, &mut self.rng, || false);
        Guess::from_expected(tally.mean() * f64::from(game.turn().sign()))
    }

    fn reseed(&mut self, seed: u64) {
        self.rng = rng_for(seed, 0);
    }
}

/// Judges a position by [`Game::heuristic`], or by eight playouts if the game has none.
pub struct Heuristic<G: Game>(Playouts<G>);

impl<G: Game> Heuristic<G> {
    /// The evaluator that [`AlphaBeta::new`](crate::AlphaBeta::new) uses.
    pub fn new() -> Self {
        Self(Playouts::new(8))
    }
}

impl<G: Game> Default for Heuristic<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Evaluator<G> for Heuristic<G> {
    fn evaluate(&mut self, game: &G) -> Guess {
        game.heuristic().unwrap_or_else(|| self.0.evaluate(game))
    }

    #[inline(always)]
    fn evaluate_in_place(&mut self, game: &mut G) -> Guess {
        game.heuristic()
            .unwrap_or_else(|| self.0.evaluate_in_place(game))
    }

    fn reseed(&mut self, seed: u64) {
        self.0.reseed(seed);
    }
}

impl<G: Game> Clone for Playouts<G> {
    fn clone(&self) -> Self {
        Self {
            games: self.games,
            rng: self.rng.clone(),
            roller: self.roller.clone(),
        }
    }
}

impl<G: Game> Clone for Heuristic<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G: Game> fmt::Debug for Playouts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Playouts({})", self.games)
    }
}

impl<G: Game> fmt::Debug for Heuristic<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Heuristic")
    }
}
