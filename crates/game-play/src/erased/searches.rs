//! One instance of each search for a game, behind function pointers.

use game_core::Scored;
use solvers::{
    AlphaBeta, Evaluator, Exact, ExactMargin, Heuristic, Mcts, MemoryError, MonteCarlo, Playouts,
};

use super::books::AnyBook;
use super::game::Playable;
use super::leaf::LeafEvaluator;
use super::strategy::{AnyStrategy, erase};

/// The settings of every search. Each search reads those that apply to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    pub threads: Option<usize>,
    pub seed: u64,
    /// Monte-Carlo's playouts for each move.
    pub iterations: Option<u32>,
    /// The playouts that judge a leaf.
    pub playouts: Option<u32>,
    /// The longest playout of a general game.
    pub playout_plies: Option<u32>,
    /// The size of the table or the tree.
    pub bytes: Option<usize>,
    pub exploration: Option<f32>,
    pub trusts_hashes: bool,
    pub outcome_only: bool,
    /// Whether the exact solver chooses among equal moves by the seed.
    pub varies: bool,
}

pub type Built = Result<AnyStrategy, MemoryError>;
pub type MakeSearch = fn(&SearchOptions) -> Built;

/// Makes the searches of one game.
#[derive(Clone)]
pub struct Searches {
    exact: fn(&SearchOptions, Option<&AnyBook>) -> Built,
    /// Only for a game that is won on points.
    exact_margin: Option<MakeSearch>,
    alpha_beta: MakeSearch,
    mcts: MakeSearch,
    monte_carlo: fn(&SearchOptions) -> AnyStrategy,
    book: Option<AnyBook>,
}

impl Searches {
    pub fn of<G: Playable>(exact_margin: Option<MakeSearch>) -> Self {
        Self {
            exact_margin,
            exact: exact::<G>,
            alpha_beta: alpha_beta::<G>,
            mcts: mcts::<G>,
            monte_carlo: monte_carlo::<G>,
            book: None,
        }
    }

    /// The same searches, with `book` for the exact solver.
    #[must_use]
    pub fn with_book(&self, book: Option<AnyBook>) -> Self {
        Self { book, ..*self }
    }

    pub fn has_book(&self) -> bool {
        self.book.is_some()
    }

    pub fn has_margins(&self) -> bool {
        self.exact_margin.is_some()
    }

    pub fn exact(&self, options: &SearchOptions) -> Built {
        (self.exact)(options, self.book.as_ref())
    }

    pub fn exact_margin(&self, options: &SearchOptions) -> Option<Built> {
        self.exact_margin.map(|make| make(options))
    }

    pub fn alpha_beta(&self, options: &SearchOptions) -> Built {
        (self.alpha_beta)(options)
    }

    pub fn mcts(&self, options: &SearchOptions) -> Built {
        (self.mcts)(options)
    }

    pub fn monte_carlo(&self, options: &SearchOptions) -> AnyStrategy {
        (self.monte_carlo)(options)
    }
}

fn exact<G: Playable>(options: &SearchOptions, book: Option<&AnyBook>) -> Built {
    let mut solver = Exact::<G>::new().threads(options.threads.unwrap_or(1));
    if let Some(book) = book {
        solver = solver.book(book.downcast().clone());
    }
    if options.varies {
        solver = solver.seed(options.seed);
    }
    if options.outcome_only {
        solver = solver.outcome_only();
    }
    if options.trusts_hashes {
        solver = solver.trust_hashes();
    }
    if let Some(bytes) = options.bytes {
        solver = solver.table_bytes(bytes)?;
    }
    Ok(erase(Box::new(solver)))
}

pub fn exact_margin<G: Playable + Scored>(options: &SearchOptions) -> Built {
    let mut solver = ExactMargin::<G>::new().threads(options.threads.unwrap_or(1));
    if options.trusts_hashes {
        solver = solver.trust_hashes();
    }
    if let Some(bytes) = options.bytes {
        solver = solver.table_bytes(bytes)?;
    }
    Ok(erase(Box::new(solver)))
}

fn alpha_beta<G: Playable>(options: &SearchOptions) -> Built {
    let evaluator = match options.playouts {
        Some(games) => LeafEvaluator::<G>::Playouts(Playouts::new(games)),
        None => LeafEvaluator::Heuristic(Heuristic::new()),
    };
    alpha_beta_with(evaluator, options)
}

pub fn alpha_beta_with<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    options: &SearchOptions,
) -> Built {
    let mut solver = AlphaBeta::with_evaluator(evaluator)
        .seed(options.seed)
        .threads(options.threads.unwrap_or(1));
    if options.trusts_hashes {
        solver = solver.trust_hashes();
    }
    if let Some(bytes) = options.bytes {
        solver = solver.table_bytes(bytes)?;
    }
    Ok(erase(Box::new(solver)))
}

fn mcts<G: Playable>(options: &SearchOptions) -> Built {
    let evaluator = Playouts::<G>::new(options.playouts.unwrap_or(1));
    mcts_with(LeafEvaluator::Playouts(evaluator), options)
}

pub fn mcts_with<G: Playable>(
    evaluator: impl Evaluator<G> + Clone + Send + 'static,
    options: &SearchOptions,
) -> Built {
    let mut solver = Mcts::with_evaluator(evaluator)
        .seed(options.seed)
        .threads(options.threads.unwrap_or(1));
    if let Some(weight) = options.exploration {
        solver = solver.exploration(weight);
    }
    if options.trusts_hashes {
        solver = solver.trust_hashes();
    }
    if let Some(bytes) = options.bytes {
        solver = solver.tree_bytes(bytes)?;
    }
    Ok(erase(Box::new(solver)))
}

fn monte_carlo<G: Playable>(options: &SearchOptions) -> AnyStrategy {
    let mut solver = MonteCarlo::<G>::new()
        .seed(options.seed)
        .threads(options.threads.unwrap_or(1));
    if let Some(playouts) = options.iterations {
        solver = solver.iterations(playouts);
    }
    erase(Box::new(solver))
}
