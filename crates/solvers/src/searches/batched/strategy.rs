//! The options of the batched search, and one search under a request's limits.

use std::fmt;

use game_core::Game;
use rand_pcg::Pcg64Mcg;

use super::network::Network;
use super::parameters::{DEFAULT_BATCH, DEFAULT_SIMULATIONS, MAX_BATCH};
use super::search::{Search, Selection, Settings};
use super::summary;
use crate::machinery::budget::Budget;
use crate::machinery::forced::without_search;
use crate::machinery::playout::rng_for;
use crate::vocabulary::{BatchEvaluator, EvaluationError, Limits, Report, Request, Strategy};

/// MCTS for a neural network: one call judges a batch of leaves, with a value and priors for each.
///
/// A batch fills from one search by virtual loss, or in [`SelfPlay`](super::SelfPlay) from many
/// games. The game needs [`move_index`](Game::move_index). Results that the rules or its bounds
/// prove are never asked of the evaluator, and the search ends once they decide the root.
///
/// A node is a simulation. Without a time or node limit it runs 800, or as many as a second
/// allows. Each search starts a new tree. The same seed repeats the same series of searches.
///
/// ```
/// use solvers::{BatchedMcts, Limits, Prediction};
/// use tictactoe::TicTacToe;
///
/// // Here you would call your network, once for the whole batch.
/// let network = |batch: &[TicTacToe]| Ok(vec![Prediction::new(0.0, [1.0; 9]); batch.len()]);
/// let mut search = BatchedMcts::new(network).batch(16);
/// let report = search.try_search(&TicTacToe::new(), &Limits::new().nodes(100))?;
/// assert_eq!(report.visits.iter().map(|(_, visits)| visits).sum::<u32>(), 100);
/// # Ok::<(), solvers::EvaluationError>(())
/// ```
#[must_use]
pub struct BatchedMcts<E> {
    pub(super) network: Network<E>,
    pub(super) settings: Settings,
    /// `None` means 0 in a search, and 1 in self-play.
    pub(super) temperature: Option<f32>,
    pub(super) batch: usize,
    seed: u64,
    /// The searches or games begun so far. Each has its own stream of random numbers.
    streams: u64,
}

impl<E> BatchedMcts<E> {
    /// A search by PUCT without noise, in batches of up to 8, whose tree takes up to 512 MiB.
    pub fn new<G>(evaluator: E) -> Self
    where
        E: BatchEvaluator<G>,
    {
        Self {
            network: Network::new(evaluator),
            settings: Settings::DEFAULT,
            temperature: None,
            batch: DEFAULT_BATCH,
            seed: 0,
            streams: 0,
        }
    }

    /// Gives the evaluator up to this many positions at a time, from 1 to 65,536.
    ///
    /// Within one search, a batch that is large relative to the simulations makes it weaker.
    pub fn batch(mut self, positions: usize) -> Self {
        self.batch = positions.clamp(1, MAX_BATCH);
        self
    }

    /// Selects by PUCT, with the weight `c` in `Q + c P sqrt(N) / (1 + n)`, in place of Gumbel
    /// search.
    ///
    /// It is 1.5 by default, and clamped to lie from 0.001 to 1,000.
    pub fn puct(mut self, weight: f32) -> Self {
        self.settings.selection = Selection::Puct(within(weight, 1e-3, 1e3));
        self
    }

    /// Selects by Gumbel search (Danihelka et al., 2022), in place of PUCT. It improves on the
    /// priors even with a handful of simulations.
    ///
    /// It draws up to `moves` moves at the root, at least two and usually 16, and shares the
    /// simulations among them by sequential halving.
    pub fn gumbel(mut self, moves: usize) -> Self {
        self.settings.selection = Selection::Gumbel(moves.max(2));
        self
    }

    /// Mixes Dirichlet noise into the root's priors: `(1 - share) P + share * noise`, with `share`
    /// from 0 to 1.
    ///
    /// `AlphaZero` has a share of 0.25, and an `alpha` of about `10 / moves`. `alpha` is clamped to
    /// lie from 0.001 to 1,000.
    pub fn root_noise(mut self, alpha: f32, share: f32) -> Self {
        self.settings.noise = Some((within(alpha, 1e-3, 1e3), within(share, 0.0, 1.0)));
        self
    }

    /// Samples the move in proportion to `visits^(1 / temperature)`, for a temperature from 0 to
    /// 100.
    ///
    /// At 0 it takes the best move, which is the default except in [`SelfPlay`](super::SelfPlay).
    /// In Gumbel search it is the scale of the Gumbel noise. A proven win is never passed over.
    pub fn temperature(mut self, temperature: f32) -> Self {
        self.temperature = Some(within(temperature, 0.0, 100.0));
        self
    }

    /// Caps the memory of the tree, or in self-play of all trees. At the cap a search goes on
    /// without growing. The root's moves always get room.
    pub fn tree_bytes(mut self, bytes: usize) -> Self {
        self.settings.tree_bytes = bytes;
        self
    }

    /// Seeds the noise and the draw of the move.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Like [`Strategy::search`], but returns the evaluator's faults.
    ///
    /// # Errors
    /// If the evaluator fails or its predictions are unfit, or the game has no move indices.
    pub fn try_search<G: Game>(
        &mut self,
        game: &G,
        limits: &Limits,
    ) -> Result<Report<G::Move>, EvaluationError>
    where
        E: BatchEvaluator<G>,
    {
        self.try_run(game, Request::new(limits))
    }

    /// Like [`Strategy::run`], but returns the evaluator's faults.
    ///
    /// # Errors
    /// As for [`Self::try_search`].
    pub fn try_run<G: Game>(
        &mut self,
        game: &G,
        mut request: Request<'_, G::Move>,
    ) -> Result<Report<G::Move>, EvaluationError>
    where
        E: BatchEvaluator<G>,
    {
        if let Some(report) = without_search(game, &request) {
            return Ok(report);
        }
        let budget = Budget::start_or_default(request.limits, DEFAULT_SIMULATIONS);
        let settings = Settings {
            temperature: self.temperature.unwrap_or(0.0),
            simulations: budget.limits().max_nodes(),
            ply_limit: budget.limits().ply_limit(),
            ..self.settings
        };
        let mut search = Search::new(game.clone(), settings, self.next_rng());
        let mut positions = Vec::new();
        while !search.is_done() && !budget.is_interrupted() {
            let before = search.simulations();
            positions.clear();
            search.gather(self.batch, &mut positions);
            search.resume(&positions, &self.network.predict(&positions)?)?;
            budget.record(search.simulations() - before);
            if budget.progress_is_due() {
                request
                    .report_progress(|| budget.finish_report(summary::report(&search, false, 0)));
            }
        }
        let report = summary::report(&search, request.all_moves, request.best_moves);
        Ok(budget.finish_report(report))
    }

    pub(super) fn next_rng(&mut self) -> Pcg64Mcg {
        self.streams += 1;
        rng_for(self.seed, self.streams)
    }
}

/// Clamps `number`. NaN gives `least`.
fn within(number: f32, least: f32, most: f32) -> f32 {
    number.max(least).min(most)
}

/// # Panics
/// Where [`BatchedMcts::try_run`] returns an error, with its message.
impl<G: Game, E: BatchEvaluator<G>> Strategy<G> for BatchedMcts<E> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let report = self.try_run(game, request);
        report.unwrap_or_else(|error| panic!("{error}"))
    }
}

impl<E> fmt::Debug for BatchedMcts<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchedMcts")
            .field("selection", &self.settings.selection)
            .field("batch", &self.batch)
            .finish_non_exhaustive()
    }
}
