//! Flat Monte-Carlo (Abramson, 1990): scores each move by the mean result of random playouts.

mod arms;
mod cursor;
mod parameters;
mod sampler;
mod search;

use game_core::{Game, PlayError};

use self::arms::Arms;
use self::cursor::GameCursor;
use self::sampler::{Quota, Sampler};
use self::search::search;
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::forced::without_search;
use crate::machinery::options::{Options, builder_method};
use crate::machinery::position::{Position, legal_moves};
use crate::machinery::ranking::Ranking;
use crate::vocabulary::{Limits, Report, Request, Strategy};

/// Plays random games after each move, and picks the move with the best mean result.
///
/// It takes a win in one, and allows the opponent none that it can prevent,
/// unless a time limit leaves no time to look. By default it spreads 200,000
/// playouts over the moves, or as many as a second allows. Unless it is
/// [`timed_out`](Report::timed_out) or given a time limit, one seed gives one
/// result on any CPU and any number of threads. With a depth limit, playouts that
/// reach it count as draws.
///
/// ```
/// use connect4::Connect4;
/// use solvers::{Limits, MonteCarlo, Strategy};
///
/// let mut player = MonteCarlo::new().iterations(10_000).seed(7).threads(2);
/// assert_eq!(player.search(&Connect4::new(), &Limits::new()).best_move, Some(3));
/// ```
#[derive(Debug)]
pub struct MonteCarlo<G> {
    iterations: Option<u32>,
    options: Options<G>,
}

impl<G: Game> MonteCarlo<G> {
    /// A player on one thread, with seed 0.
    pub const fn new() -> Self {
        Self {
            iterations: None,
            options: Options::DEFAULT,
        }
    }

    /// Plays at most this many playouts for each move, in place of the default budget.
    #[must_use]
    pub fn iterations(mut self, playouts: u32) -> Self {
        self.iterations = Some(playouts);
        self
    }

    builder_method! {
        /// Seeds the playouts.
        seed(options)
    }

    builder_method!(threads(options) where G: Send);

    /// Searches an unfinished game. The move's mean result for the first player comes with it.
    fn choose(&self, game: &G, mut request: Request<'_, G::Move>) -> (Report<G::Move>, f64) {
        let moves = &legal_moves(game);
        let arms = Arms::new(game.turn(), moves.len());
        let mut cursor = GameCursor {
            position: Position::new(game.clone()),
            moves,
            threads: &self.options.threads,
        };
        let inner = request.without_callback();
        let mut on_progress = |so_far: &_| request.report_progress(|| with_moves(so_far, moves));
        let inner = inner.on_progress(&mut on_progress);
        let (report, mean) = search(&mut cursor, arms, self.iterations, self.options.seed, inner);
        (with_moves(&report, moves), mean)
    }
}

#[inline(never)]
fn with_moves<M: Clone>(indexed: &Report<usize>, moves: &[M]) -> Report<M> {
    indexed.map_moves(|&index| moves[index].clone())
}

impl<G: Game> Default for MonteCarlo<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strategy<G> for MonteCarlo<G> {
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let ranking = Ranking::prepare(&mut request);
        let report = without_search(game, &request);
        ranking.finish(report.unwrap_or_else(|| self.choose(game, request).0))
    }
}

/// The mean result of `iterations` playouts after `mv`; 0 for none.
///
/// It is absolute: 1 if the first player wins them all, and -1 if the second does. A move that ends
/// the game scores its result at once.
///
/// # Errors
/// If `mv` is illegal.
///
/// ```
/// let score = solvers::monte_carlo_score_move(&connect4::Connect4::new(), 3, 10_000, 7)?;
/// assert!(0.2 < score && score < 0.35);
/// # Ok::<(), solvers::game_core::PlayError>(())
/// ```
pub fn monte_carlo_score_move<G: Game>(
    game: &G,
    mv: G::Move,
    iterations: u32,
    seed: u64,
) -> Result<f64, PlayError> {
    // The same batches as in a search of every move, so that the two agree.
    let quota = Quota {
        index: game.moves().take_while(|legal| *legal != mv).count(),
        playouts: iterations.into(),
    };
    let mut child = game.clone();
    child.try_play(mv)?;
    if let Some(outcome) = child.outcome() {
        return Ok(outcome.value().into());
    }
    let budget = Budget::start(&Limits::new());
    let sampler = Sampler::new(&budget, seed, vec![quota], false);
    sampler.work(game.clone(), &NodeCounter::new(&budget, None));
    Ok(sampler.results()[0].1.mean())
}

/// The best move by at most `iterations` playouts for each move, and its score.
///
/// The score is absolute, like [`monte_carlo_score_move`]'s. A finished game has no move, and its
/// result as the score.
pub fn monte_carlo_eval<G: Game>(game: &G, iterations: u32, seed: u64) -> (Option<G::Move>, f64) {
    if let Some(outcome) = game.outcome() {
        return (None, outcome.value().into());
    }
    let player = MonteCarlo::new().iterations(iterations).seed(seed);
    let (report, score) = player.choose(game, Request::new(&Limits::new()));
    (report.best_move, score)
}

/// A good move by [`MonteCarlo`]'s default budget: 200,000 playouts in all, or as many as a second
/// allows.
///
/// It never overlooks a win in one, nor allows one that it could prevent. Where the second runs
/// out, the move may differ from run to run; [`monte_carlo_eval`] always repeats.
///
/// ```
/// assert_eq!(solvers::best_move_monte_carlo(&connect4::Connect4::new()), Some(3));
/// ```
pub fn best_move_monte_carlo<G: Game>(game: &G) -> Option<G::Move> {
    MonteCarlo::new().search(game, &Limits::new()).best_move
}
