//! One instance of each search for a game.

use std::sync::Arc;

use game_core::Scored;
use game_play::{General, Imperfect, TwoPlayer};
use solvers::general::{self, Expectimax, GeneralStrategy};
use solvers::hidden::Ismcts;
use solvers::{
    AlphaBeta, AnyEvaluator, Auto, Evaluator, Exact, ExactMargin, Level, Mcts, MemoryError,
    MonteCarlo, Strategy,
};

use super::ai::AnyAi;
use super::books::AnyBook;
use super::kinds::{GeneralPlayable, HiddenPlayable, Playable};
use crate::IS_NATIVE;

/// A built-in search. In a general game, `Exact` means expectimax, and all but `Level` mean MCTS.
/// With hidden information, all mean information-set MCTS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are the names of the solvers")]
pub enum Search {
    Auto,
    Exact,
    AlphaBeta,
    Mcts,
    MonteCarlo,
    Level(u32),
}

/// The settings of every search. Each search reads those that apply to it.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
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
    /// Whether it otherwise takes the first of them.
    pub stable_ties: bool,
}

/// What alpha-beta judges a leaf by in a game without a heuristic, as `solvers::Heuristic` does.
const ALPHA_BETA_PLAYOUTS: u32 = 8;

/// A search, or an error if its memory cannot be allocated.
pub type Built = Result<AnyAi, MemoryError>;
/// Makes a player from a user's strategy, evaluator or model.
pub type Factory = Arc<dyn Fn(Search, &SearchOptions, Option<&AnyBook>) -> Built + Send + Sync>;
/// Searches are boxed before they are erased, so that the adapter is compiled once for a game.
type Boxed<G> = Result<Box<dyn Strategy<G>>, MemoryError>;

/// Applies the options that solvers share. `$bytes` is this one's method for its memory.
macro_rules! configured {
    ($solver:expr, $options:ident, $bytes:ident) => {{
        let mut solver = $solver;
        if IS_NATIVE {
            solver = solver.threads($options.threads.unwrap_or(1));
        }
        if $options.trusts_hashes {
            solver = solver.trust_hashes();
        }
        if let Some(bytes) = $options.bytes {
            solver = solver.$bytes(bytes)?;
        }
        solver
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
            } else if options.stable_ties {
                solver = solver.stable_ties();
            }
            if options.outcome_only {
                solver = solver.outcome_only();
            }
            Box::new(configured!(solver, options, table_bytes))
        }
        Search::MonteCarlo if IS_NATIVE => {
            let threads = options.threads.unwrap_or(1);
            let mut solver = MonteCarlo::new().seed(options.seed).threads(threads);
            if let Some(playouts) = options.iterations {
                solver = solver.iterations(playouts);
            }
            Box::new(solver)
        }
        _ => {
            let evaluator = match (search, options.playouts) {
                (_, Some(games)) => AnyEvaluator::playouts(games),
                (Search::Mcts, _) => AnyEvaluator::playouts(1),
                (Search::AlphaBeta, _) => AnyEvaluator::heuristic_or_playouts(ALPHA_BETA_PLAYOUTS),
                _ => AnyEvaluator::heuristic_or_playouts(1),
            };
            judging_by(evaluator, search, options, book)?
        }
    })
}

/// One of the searches that take an evaluator. Only `Auto` uses the `book`.
fn judging_by<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    search: Search,
    options: &SearchOptions,
    book: Option<&AnyBook>,
) -> Boxed<G> {
    let seed = options.seed;
    if IS_NATIVE && search == Search::AlphaBeta {
        let solver = AlphaBeta::with_evaluator(evaluator).seed(seed);
        return Ok(Box::new(configured!(solver, options, table_bytes)));
    } else if IS_NATIVE && search == Search::Mcts {
        let mut solver = Mcts::with_evaluator(evaluator).seed(seed);
        if let Some(weight) = options.exploration {
            solver = solver.exploration(weight);
        }
        return Ok(Box::new(configured!(solver, options, tree_bytes)));
    }
    let mut auto = configured!(Auto::with_evaluator(evaluator), options, max_bytes);
    if let Search::Level(level) = search {
        return Ok(Box::new(Level::with_search(level, auto).seed(seed)));
    } else if let Some(book) = book {
        auto = auto.book(book.downcast().clone());
    }
    Ok(Box::new(auto.seed(seed)))
}

/// The searches that judge by `evaluator`.
pub fn with_evaluator<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + Sync + 'static,
) -> Factory {
    with_maker(move || evaluator.clone())
}

/// The same with `evaluator` behind a pointer, so that the searches are not compiled again.
pub fn with_boxed_evaluator<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + Sync + 'static,
) -> Factory {
    with_maker(move || AnyEvaluator::boxed(evaluator.clone()))
}

fn with_maker<G: Playable, E: Evaluator<G> + Clone + Send + 'static>(
    make: impl Fn() -> E + Send + Sync + 'static,
) -> Factory {
    Arc::new(move |search, options, book| {
        judging_by(make(), search, options, book).map(AnyAi::new::<G, TwoPlayer>)
    })
}

pub fn exact_margin<G: Playable + Scored>(options: &SearchOptions) -> Built {
    let solver: Box<dyn Strategy<G>> =
        Box::new(configured!(ExactMargin::new(), options, table_bytes));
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
        let solver = configured!(solver, options, tree_bytes);
        match search {
            Search::Level(level) => Box::new(general::Level::with_search(level, solver)),
            _ => Box::new(solver),
        }
    };
    Ok(AnyAi::new::<G, General>(solver))
}

pub fn hidden<G: HiddenPlayable>(search: Search, options: &SearchOptions) -> AnyAi {
    let mut solver = Ismcts::<G>::new().seed(options.seed);
    if let Search::Level(level) = search {
        solver = solver.level(level);
    }
    if let Some(plies) = options.playout_plies {
        solver = solver.playout_plies(plies);
    }
    if let Some(weight) = options.exploration {
        solver = solver.exploration(weight);
    }
    if let Some(bytes) = options.bytes {
        solver = solver.max_bytes(bytes);
    }
    AnyAi::new::<G, Imperfect>(solver)
}
