//! One instance of each search for a game.

use std::sync::Arc;

use game_core::Scored;
use game_play::{General, TwoPlayer};
use solvers::general::{self, Expectimax, GeneralStrategy};
use solvers::{
    AlphaBeta, Evaluator, Exact, ExactMargin, Heuristic, Level, Mcts, MemoryError, MonteCarlo,
    Playouts, Strategy,
};

use super::ai::AnyAi;
use super::books::AnyBook;
use super::kinds::{GeneralPlayable, Playable};
use super::leaf::LeafEvaluator;

/// A built-in search. In a general game, `Exact` means expectimax and the others mean MCTS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the names of the solvers")]
pub enum Search {
    Exact,
    AlphaBeta,
    Mcts,
    MonteCarlo,
    Level(u32),
}

/// The settings of every search. Each search reads those that apply to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    /// One if it is not given.
    pub threads: Option<usize>,
    /// The seed of its random numbers.
    pub seed: u64,
    /// Monte-Carlo's playouts for each move.
    pub iterations: Option<u32>,
    /// The playouts that judge a leaf.
    pub playouts: Option<u32>,
    /// The longest playout of a general game.
    pub playout_plies: Option<u32>,
    /// The size of the table or the tree.
    pub bytes: Option<usize>,
    /// MCTS's weight of exploration.
    pub exploration: Option<f32>,
    /// Whether proofs may rest on hashed keys.
    pub trusts_hashes: bool,
    /// Whether the exact solver leaves out the distance.
    pub outcome_only: bool,
    /// Whether the exact solver chooses among equal moves by the seed.
    pub varies: bool,
}

/// A search, or an error if its memory cannot be allocated.
pub type Built = Result<AnyAi, MemoryError>;
/// Makes a player from a user's strategy, evaluator or model.
pub type Factory = Arc<dyn Fn(Search, &SearchOptions) -> Built + Send + Sync>;
/// Searches are boxed before they are erased, so that the adapter is compiled once for a game.
type Boxed<G> = Result<Box<dyn Strategy<G>>, MemoryError>;

/// Applies the options that solvers share. `$bytes` is this one's method for its memory.
macro_rules! configured {
    ($solver:expr, $options:ident, $bytes:ident) => {{
        let mut solver = $solver.threads($options.threads.unwrap_or(1));
        if $options.trusts_hashes {
            solver = solver.trust_hashes();
        }
        if let Some(bytes) = $options.bytes {
            solver = solver.$bytes(bytes)?;
        }
        Box::new(solver)
    }};
}

pub fn two_player<G: Playable>(
    search: Search,
    options: &SearchOptions,
    book: Option<&AnyBook>,
) -> Built {
    boxed::<G>(search, options, book).map(AnyAi::new::<G, TwoPlayer>)
}

fn boxed<G: Playable>(search: Search, options: &SearchOptions, book: Option<&AnyBook>) -> Boxed<G> {
    Ok(match search {
        Search::Exact => {
            let mut solver = Exact::<G>::new();
            if let Some(book) = book {
                solver = solver.book(book.downcast().clone());
            }
            if options.varies {
                solver = solver.seed(options.seed);
            }
            if options.outcome_only {
                solver = solver.outcome_only();
            }
            configured!(solver, options, table_bytes)
        }
        Search::AlphaBeta | Search::Mcts => {
            let evaluator = match (search, options.playouts) {
                (Search::AlphaBeta, None) => LeafEvaluator::Heuristic(Heuristic::new()),
                (_, games) => LeafEvaluator::Playouts(Playouts::new(games.unwrap_or(1))),
            };
            judging_by(evaluator, search, options)?
        }
        Search::MonteCarlo => {
            let threads = options.threads.unwrap_or(1);
            let mut solver = MonteCarlo::new().seed(options.seed).threads(threads);
            if let Some(playouts) = options.iterations {
                solver = solver.iterations(playouts);
            }
            Box::new(solver)
        }
        Search::Level(level) => {
            let alpha_beta = boxed::<G>(Search::AlphaBeta, options, None)?;
            let mcts = boxed::<G>(Search::Mcts, options, None)?;
            Box::new(Level::with_searches(level, options.seed, alpha_beta, mcts))
        }
    })
}

/// MCTS if `search` names it, and else alpha-beta.
fn judging_by<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    search: Search,
    options: &SearchOptions,
) -> Boxed<G> {
    if search != Search::Mcts {
        let solver = AlphaBeta::with_evaluator(evaluator).seed(options.seed);
        return Ok(configured!(solver, options, table_bytes));
    }
    let mut solver = Mcts::with_evaluator(evaluator).seed(options.seed);
    if let Some(weight) = options.exploration {
        solver = solver.exploration(weight);
    }
    Ok(configured!(solver, options, tree_bytes))
}

pub fn with_evaluator<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    search: Search,
    options: &SearchOptions,
) -> Built {
    judging_by(evaluator, search, options).map(AnyAi::new::<G, TwoPlayer>)
}

/// Alpha-beta or MCTS with `evaluator` behind a pointer, so that neither is compiled again.
pub fn with_boxed_evaluator<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    search: Search,
    options: &SearchOptions,
) -> Built {
    with_evaluator(LeafEvaluator::boxed(evaluator), search, options)
}

pub fn exact_margin<G: Playable + Scored>(options: &SearchOptions) -> Built {
    let solver: Box<dyn Strategy<G>> = configured!(ExactMargin::new(), options, table_bytes);
    Ok(AnyAi::new::<G, TwoPlayer>(solver))
}

pub fn general<G: GeneralPlayable>(search: Search, options: &SearchOptions) -> Built {
    let solver: Box<dyn GeneralStrategy<G>> = if search == Search::Exact {
        let mut solver = Expectimax::new();
        if options.trusts_hashes {
            solver = solver.trust_hashes();
        }
        if let Some(bytes) = options.bytes {
            solver = solver.max_bytes(bytes);
        }
        Box::new(solver)
    } else {
        let mut solver = general::Mcts::new().seed(options.seed);
        if let Some(plies) = options.playout_plies {
            solver = solver.playout_plies(plies);
        }
        if let Some(weight) = options.exploration {
            solver = solver.exploration(weight);
        }
        configured!(solver, options, tree_bytes)
    };
    Ok(AnyAi::new::<G, General>(solver))
}
