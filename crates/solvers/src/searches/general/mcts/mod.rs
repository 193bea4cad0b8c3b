//! Monte-Carlo tree search with chance nodes, and a payoff for each player (Sturtevant, 2008).
//!
//! `search` is the algorithm, `statistics` its formulas, and `parameters` its constants.

mod cursor;
mod node;
mod parameters;
mod range;
mod search;
mod statistics;
mod summary;
mod tree;

use std::fmt;
use std::sync::OnceLock;

use game_core::general::GeneralGame;
use rand::Rng;

use self::cursor::{GameCursor, Settings, is_sampled, to_f32};
use self::parameters::MAX_OUTCOMES;
use self::search::simulator;
use self::tree::Tree;
use super::rules::{self, unsearched_report, without_search};
use crate::machinery::budget::Budget;
use crate::machinery::mcts::{DEFAULT_EXPLORATION, DEFAULT_SIMULATIONS, exploration_weight};
use crate::machinery::options::{Options, builder_method};
use crate::machinery::playout::rng_for;
use crate::machinery::ranking::Ranking;
use crate::machinery::threads::Worker;
use crate::vocabulary::{
    GeneralStrategy, PLAYOUT_PLY_LIMIT, Payoffs, Request, SearchError, Searched,
};

/// Grows a tree towards the lines that each player likes best, and weighs chance's outcomes by
/// their probabilities. It stops early if it has seen every line that matters to its end.
///
/// Without a time or node limit it runs 100,000 simulations, or as many as a second allows. If the
/// game has exact keys, transpositions share their statistics, and the tree is kept from one move
/// to the next until it is half full. On one thread, a fresh solver repeats exactly unless it is
/// [`timed_out`](crate::Report::timed_out). Its payoffs have about six digits.
///
/// ```
/// use sample_games::{Pig, PigMove};
/// use solvers::Limits;
/// use solvers::general::{GeneralStrategy, Mcts};
///
/// let report = Mcts::new().seed(7).search(&Pig::new(3, 20)?, &Limits::new().nodes(10_000))?;
/// assert_eq!(report.best_move, Some(PigMove::Roll));
/// assert_eq!(report.value.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mcts<G> {
    tree: Tree,
    options: Options<G>,
    exploration: f32,
    playout_plies: u32,
    /// Searches so far. It varies the seed, or one lucky playout could make a player stall for
    /// ever.
    searches: u64,
}

impl<G: GeneralGame> Mcts<G> {
    /// A solver on one thread, whose tree takes memory as it grows, up to 576 MiB.
    ///
    /// At that cap, or if memory runs out, the search goes on without growing.
    pub const fn new() -> Self {
        Self {
            tree: Tree::growing(),
            options: Options::DEFAULT,
            exploration: DEFAULT_EXPLORATION,
            playout_plies: PLAYOUT_PLY_LIMIT,
            searches: 0,
        }
    }

    builder_method! {
        /// No tree uses more than 9 GiB.
        tree_bytes(tree)
    }

    builder_method! {
        /// They grow one tree.
        threads(options) where G: Send
    }

    /// The exploration constant, as [for a `Game`](crate::Mcts::exploration). It is scaled by the
    /// range of the payoffs seen, so one value suits any scale.
    #[must_use]
    pub fn exploration(mut self, weight: f32) -> Self {
        self.exploration = exploration_weight(weight);
        self
    }

    /// Ends each playout after this many moves and outcomes, instead of 10,000.
    ///
    /// It is then judged by the game's [`heuristic`](GeneralGame::heuristic), or without one as
    /// endless play. That suits games which random moves are slow to finish.
    #[must_use]
    pub const fn playout_plies(mut self, plies: u32) -> Self {
        self.playout_plies = plies;
        self
    }

    /// Seeds the playouts, and the order in which moves and outcomes are first tried.
    #[must_use]
    pub const fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self.searches = 0;
        self
    }

    builder_method!(trust_hashes(options));

    /// The memory that the tree is using, in bytes.
    pub fn bytes_in_use(&self) -> usize {
        self.tree.bytes_in_use()
    }

    /// The address of `game`'s node, with whatever the tree already knows of it.
    ///
    /// `None` if there was no time or no memory even for that.
    fn find_root(
        &mut self,
        game: &G,
        settings: Settings,
        budget: &Budget,
    ) -> Result<Option<u32>, SearchError> {
        let players = game.players();
        let key = rules::key(game, self.options.trusts_hashes);
        let may_keep = self.tree.players() == players && !self.tree.is_half_full();
        let mut cursor = GameCursor::new(game.clone(), settings, 0);
        if let Some(kept) = key.filter(|_| may_keep).and_then(|key| self.tree.find(key)) {
            if !simulator(&self.tree, budget, &mut cursor, settings).matches(kept)? {
                self.tree.forget();
                return Err(SearchError::KeyClash);
            }
            return Ok(Some(kept));
        }
        let edges = if is_sampled(game) {
            MAX_OUTCOMES
        } else {
            game.moves().count()
        };
        if self.tree.restart(edges, players).is_none() {
            return Ok(None);
        }
        if key.is_some() {
            self.tree.grow_slots(budget);
        }
        let guess = to_f32(&rules::guess(game, players)?);
        simulator(&self.tree, budget, &mut cursor, settings).expand_root(&guess)
    }
}

impl<G: GeneralGame> GeneralStrategy<G> for Mcts<G> {
    fn run(&mut self, game: &G, mut request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move> {
        let ranking = Ranking::prepare(&mut request);
        Ok(ranking.finish_general(game, self.grow(game, request)?))
    }
}

impl<G: GeneralGame> Mcts<G> {
    fn grow(&mut self, game: &G, mut request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move> {
        if let Some(report) = without_search(game, &request)? {
            return Ok(report);
        }
        let budget = &Budget::start_or_default(request.limits, DEFAULT_SIMULATIONS);
        let seed = self.options.seed ^ self.searches.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.searches += 1;
        let settings = Settings {
            exploration: self.exploration,
            playout_plies: self.playout_plies,
            trusts_hashes: self.options.trusts_hashes,
            tree_seed: rng_for(seed, 0).next_u64(),
            playout_seed: seed,
            endless: to_f32(&rules::endless_payoffs(game, game.players())?),
        };
        let Some(root) = self.find_root(game, settings, budget)? else {
            return Ok(budget.with_cost(unsearched_report(game, request.all_moves)?));
        };

        let report = |tree: &Tree, all_moves| {
            let indexed = summary::by_indices(tree, root);
            budget.with_cost(summary::with_moves(&indexed, game, all_moves))
        };
        while !budget.is_spent() && !summary::by_indices(&self.tree, root).value.is_exact() {
            // A stage ends when the table of keys should grow, or helpers join.
            let key = rules::key(game, self.options.trusts_hashes);
            let until_growth = key.map_or(u64::MAX, |_| self.tree.grow_slots(budget));
            let threads = self.options.threads.begin_stage(budget, until_growth);
            let tree = &self.tree;
            // A grown tree changes the random numbers, so that each stage adds something new.
            let stream = (tree.bytes_in_use() as u64 + budget.nodes()) << 16;
            let failure = OnceLock::new();
            let simulate = |mut worker: Worker<'_, G>| {
                let mut cursor =
                    GameCursor::new(worker.game, settings, stream + worker.number as u64);
                let mut simulator = simulator(tree, budget, &mut cursor, settings);
                if let Err(error) = simulator.run(root, &mut worker.counter) {
                    let _ = failure.set(error);
                    budget.end_stage();
                }
            };
            threads.run(
                budget,
                game,
                &mut (),
                &mut || request.report_progress(|| report(tree, false)),
                &simulate,
                &mut |main| simulate(main),
            );
            if let Some(error) = failure.into_inner() {
                self.tree.forget();
                return Err(error);
            }
        }
        Ok(report(&self.tree, request.all_moves))
    }
}

impl<G: GeneralGame> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Mcts<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("bytes", &self.tree.bytes_in_use())
            .field("threads", &self.options.threads)
            .finish_non_exhaustive()
    }
}
