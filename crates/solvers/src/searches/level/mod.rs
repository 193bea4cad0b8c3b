//! Levels of play, from a beginner to full strength.
//!
//! `parameters` says what each level may spend, `handicap` holds a search to that, and `choice`
//! picks a move from what it saw.

mod choice;
mod handicap;
mod parameters;

use std::fmt;

use game_core::Game;
use rand_pcg::Pcg64Mcg;

use self::choice::{Judgement, choose, typical_change};
use self::handicap::{Search, analyze, at_full_strength, deepen, vary};
pub use self::parameters::MAX_LEVEL;
use self::parameters::{LevelBudget, STREAM, TOP_NODES, TOP_SIMULATIONS, width};
use crate::machinery::budget::Budget;
use crate::machinery::evaluators::{Heuristic, Playouts};
use crate::machinery::forced::without_search;
use crate::machinery::playout::rng_for;
use crate::machinery::position::legal_moves;
use crate::machinery::ranking::Ranking;
use crate::searches::auto::{Auto, Method};
use crate::vocabulary::{Evaluator, Report, Request, Strategy};

/// An opponent for people, from level 1, a beginner, to [`MAX_LEVEL`], which is [`Auto`].
///
/// A lower level uses the search that `Auto` would, but searches less, attempts no proof and judges
/// moves more noisily, so it errs most in quiet positions. Levels 1 and 2 also overlook some threats.
/// Unless a limit prevents the check, every level takes a win in one, and from level 2 on it avoids
/// a loss in one where it can. None loses on the spot or passes, if it sees a move that is as good.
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
pub struct Level<G: Game, E = Heuristic<G>, P = Playouts<G>> {
    strength: u32,
    rng: Pcg64Mcg,
    auto: Auto<G, E, P>,
}

impl<G: Game> Level<G> {
    /// A player with seed 0. `level` is clamped to lie from 1 to [`MAX_LEVEL`].
    pub fn new(level: u32) -> Self {
        Self::with_search(level, Auto::new())
    }
}

impl<G: Game, T: Evaluator<G> + Clone> Level<G, T, T> {
    /// Judges by `evaluator`, such as a closure or a learned model, in place of the heuristic.
    ///
    /// ```
    /// use solvers::game_core::{Game, Guess};
    /// use solvers::{Level, Limits, Strategy};
    /// use tictactoe::TicTacToe;
    ///
    /// let mobility = |game: &TicTacToe| Guess::new(game.moves().count() as i32);
    /// let report = Level::with_evaluator(3, mobility).search(&TicTacToe::new(), &Limits::new());
    /// assert!(report.best_move.is_some());
    /// ```
    pub fn with_evaluator(level: u32, evaluator: T) -> Self {
        Self::with_search(level, Auto::with_evaluator(evaluator))
    }
}

impl<G: Game, E: Evaluator<G>, P: Evaluator<G>> Level<G, E, P> {
    /// A level on a search that you have set up, say with less memory.
    pub fn with_search(level: u32, auto: Auto<G, E, P>) -> Self {
        Self {
            strength: level.clamp(1, MAX_LEVEL),
            rng: rng_for(0, STREAM),
            auto,
        }
    }

    /// Draws its random numbers from `seed`.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self {
            rng: rng_for(seed, STREAM),
            auto: self.auto.seed(seed),
            ..self
        }
    }
}

impl<G: Game, E: Evaluator<G>, P: Evaluator<G>> Strategy<G> for Level<G, E, P> {
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        if let Some(report) = without_search(game, &request) {
            return report;
        }
        let Self { auto, rng, .. } = self;
        let budget = Budget::start(request.limits);
        let method = auto.method(game);
        let is_alpha_beta = method == Method::AlphaBeta;
        let Some(allowed) = LevelBudget::of(self.strength) else {
            let nodes = if is_alpha_beta {
                TOP_NODES
            } else {
                TOP_SIMULATIONS
            };
            return at_full_strength(&mut |request| auto.run(game, request), nodes, rng, request);
        };

        // Few playouts confuse close moves by themselves, so no error is added to those.
        let error = is_alpha_beta.then(|| {
            let evaluate = &mut |game: &G| auto.evaluator().evaluate(game);
            allowed.error * typical_change(game, evaluate, &budget, rng)
        });
        auto.survey(method, game, &budget);
        let ranking = Ranking::prepare(&mut request);
        request.all_moves = true;
        let search: Search<'_, _> = &mut |request| auto.guess(method, game, request);
        let width = width(legal_moves(game).len());
        let mut report = if is_alpha_beta {
            let nodes = vary(allowed.nodes * width, rng);
            deepen(search, allowed.depth, nodes, &budget, &mut request)
        } else {
            let simulations = vary(allowed.simulations * width, rng);
            analyze(search, simulations, None, &budget, &mut request)
        };
        let judgement = Judgement {
            error,
            oversight: allowed.oversight,
            is_careful: self.strength > 1,
        };
        choose(&mut report, game, judgement, &budget, rng);
        budget.finish_report(ranking.finish(report))
    }
}

impl<G: Game, E, P> fmt::Debug for Level<G, E, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level({})", self.strength)
    }
}
