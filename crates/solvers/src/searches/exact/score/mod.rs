//! The exact solver for scores: who wins, and how soon.

mod goals;
mod proof_numbers;
mod prover;
mod repetition;
mod scale;
mod steps;
mod variety;

use game_core::{Game, Outcome};

use self::prover::Solver;
use crate::machinery::book::Book;
use crate::machinery::budget::Budget;
use crate::machinery::cycles::can_recur;
use crate::machinery::forced::without_search;
use crate::machinery::options::builder_method;
use crate::machinery::playout::rng_for;
use crate::machinery::table::{DEFAULT_BYTES, Table};
use crate::searches::exact::runner::Resources;
use crate::vocabulary::{Limits, ProofError, Report, Request, Strategy};

/// Perfect play: proves the value of a position, with its distance, and finds a best move.
///
/// Among equal moves it takes the quickest win or the slowest loss. It has no
/// default budget. If a limit stops it, the report has a legal move and what that
/// move is proven to achieve, and the solver can be used again.
///
/// Endless play is a draw. Once the solver sees a position repeat, or a line reach
/// [`SEARCH_PLY_LIMIT`](crate::SEARCH_PLY_LIMIT), it also lists the positions around the root and
/// solves them backwards. That needs an exact key, and takes up to 1 GiB. Failing that, it looks
/// only for wins nearer than the ply limit, until a limit or else for four million nodes, and
/// [`Report::error`] says why the proof is missing.
///
/// ```
/// use connect4::Connect4;
/// use solvers::game_core::Score;
/// use solvers::{Exact, Limits, Strategy};
///
/// let board: Connect4 = "4455".parse()?;
/// let report = Exact::new().search(&board, &Limits::new());
/// assert_eq!(report.value.score(), Some(Score::win_in(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Exact<G>(Solver<G>);

impl<G: Game> Exact<G> {
    /// A solver on one thread, whose table starts tiny and grows with the work to 64 MiB.
    ///
    /// The table is kept between searches, so related positions get quicker. If memory runs out,
    /// it stops growing.
    pub const fn new() -> Self {
        Self(Solver {
            resources: Resources::new(DEFAULT_BYTES),
            book: None,
            outcome_only: false,
            rng: None,
            has_stable_ties: false,
            proofs: None,
        })
    }

    builder_method! {
        /// A game that repeats may take as much again for its positions, or 16 MiB if that is more.
        table_bytes(0.resources)
    }

    builder_method! {
        /// They share work through the table, so they gain only with keys.
        threads(0.resources.options) where G: Send
    }

    builder_method!(trust_hashes(0.resources.options));

    /// Finds only who wins (a weak solve), which is faster. The best move then keeps the outcome,
    /// but may not be the quickest.
    ///
    /// In a game that is seen to repeat, in the search or in [`Request::history`], it still finds
    /// the distance of a win, since otherwise the winner might never make progress.
    #[must_use]
    pub fn outcome_only(mut self) -> Self {
        self.0.outcome_only = true;
        self
    }

    /// Chooses at random among equally good moves, so that perfect play varies from game to game.
    ///
    /// The move is still a best one, distance included. Looking for it takes at most a quarter more
    /// nodes, plus 20,000; where that is too few, the solver plays the move that it found first.
    ///
    /// ```
    /// use solvers::{Exact, Limits, Strategy};
    ///
    /// let board = tictactoe::TicTacToe::new();
    /// let opening = |seed| Exact::new().seed(seed).search(&board, &Limits::new()).best_move;
    /// assert!((1..10).any(|seed| opening(seed) != opening(0)));
    /// ```
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.rng = Some(rng_for(seed, 0));
        self
    }

    /// Takes the first of equally good moves, in the game's order of priority. The move then does not
    /// depend on earlier searches or on the threads, at the cost of refuting the moves before it.
    ///
    /// [`Self::seed`] overrides it, and with [`Self::outcome_only`] no two moves are known to be equal.
    #[must_use]
    pub fn stable_ties(mut self) -> Self {
        self.0.has_stable_ties = true;
        self
    }

    /// Looks positions up in `book`, at the root and inside the search.
    #[must_use]
    pub fn book(mut self, book: Book<G>) -> Self {
        self.0.book = Some(book);
        self
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.0.resources.table.clear();
        self.0.proofs = None;
    }

    /// A solver for use inside another, whose table and graph share `bytes`.
    pub(crate) fn within_bytes(bytes: usize, trusts_hashes: bool) -> Self {
        let mut solver = Self::new();
        solver.cap_bytes(bytes / 8, bytes - bytes / 8);
        solver.0.resources.options.trusts_hashes = trusts_hashes;
        solver
    }

    /// Lets the table and the graph grow to these sizes, and reserves nothing.
    pub(crate) fn cap_bytes(&mut self, table: usize, graph: usize) {
        self.0.resources.table = Table::growing_to(table);
        self.0.resources.graph_bytes = graph;
    }

    /// Lets several solvers be given views of one table.
    pub(crate) fn table_mut(&mut self) -> &mut Table {
        &mut self.0.resources.table
    }
}

impl<G: Game> Default for Exact<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strategy<G> for Exact<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let report = without_search(game, &request).unwrap_or_else(|| self.0.solve(game, request));
        if report.error == Some(ProofError::Contradiction) {
            self.clear();
        }
        report
    }
}

/// The best move, and the value under perfect play: 1 if the first player wins, -1 if the second
/// does, 0 for a draw.
///
/// Among equal moves it takes the quickest win or the slowest loss. A finished
/// game has no move, and its result as the value. Endless play is a draw. This function runs for as
/// long as the proof takes; [`Exact`] takes limits.
///
/// ```
/// let board: tictactoe::TicTacToe = "xx./oo./...:o".parse()?;
/// assert_eq!(solvers::minimax(&board), (Some((2, 1)), -1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// With the message of a [`ProofError`], if there can be no proof: mostly where play repeats or
/// passes [`SEARCH_PLY_LIMIT`](crate::SEARCH_PLY_LIMIT), and the game has no exact key. [`Exact`]
/// reports that instead.
#[track_caller]
pub fn minimax<G: Game>(game: &G) -> (Option<G::Move>, i8) {
    let report = Exact::new().search(game, &Limits::new());
    let outcome = report.value.outcome();
    if let Some(error) = report.error {
        // Despite an error the result stands if only the distance is missing, and a winner cannot
        // cycle.
        let wins = outcome == Some(Outcome::Win(game.turn()));
        let may_cycle = wins
            && (error != ProofError::TooLarge
                || can_recur(game, 0, &Budget::start(&Limits::new())));
        assert!(outcome.is_some() && !may_cycle, "{error}");
    }
    let outcome = outcome.expect("without limits, a search ends in a proof or an error");
    (report.best_move, outcome.value())
}

/// The move that [`minimax`] finds.
///
/// # Panics
/// As [`minimax`] does.
#[track_caller]
pub fn best_move<G: Game>(game: &G) -> Option<G::Move> {
    minimax(game).0
}
