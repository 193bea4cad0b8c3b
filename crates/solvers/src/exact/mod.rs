//! The exact solver.

mod claims;
mod prover;
mod session;
mod store;

use game_core::Game;

pub(crate) use self::prover::{advanced, sooner};
use self::session::Session;
use crate::book::Book;
use crate::memory::MemoryError;
use crate::report::Report;
use crate::strategy::{Request, Strategy};
use crate::table::Table;
use crate::threads::Threads;

/// Perfect play: proves the value of a position, with its distance, and finds a best move.
///
/// Among equal moves it takes the quickest win or the slowest loss. It has no
/// default budget. If a limit stops it, the report has the bounds proven so
/// far and a legal move, and the solver can be used again.
///
/// If a line of play reaches [`SEARCH_PLY_LIMIT`](crate::SEARCH_PLY_LIMIT), it
/// looks only for wins nearer than that, until a limit or else for four million nodes.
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
pub struct Exact<G> {
    table: Table,
    threads: Threads<G>,
    book: Option<Book<G>>,
    outcome_only: bool,
    trusts_hashes: bool,
}

impl<G: Game> Exact<G> {
    /// A solver on one thread, whose table starts tiny and grows with the work to 64 MiB.
    ///
    /// The table is kept between searches, so related positions get quicker.
    pub const fn new() -> Self {
        Self {
            table: Table::growing(),
            threads: Threads::ONE,
            book: None,
            outcome_only: false,
            trusts_hashes: false,
        }
    }

    /// Uses a table of this size from the start; 0 for none.
    ///
    /// # Errors
    /// If that much memory cannot be allocated.
    pub fn table_bytes(self, bytes: usize) -> Result<Self, MemoryError> {
        Ok(Self {
            table: Table::fixed(bytes)?,
            ..self
        })
    }

    /// Solvers for `count` threads that share one table.
    pub(crate) fn team(
        game: &G,
        count: usize,
        table_bytes: usize,
    ) -> Result<Vec<Self>, MemoryError> {
        let mut table = Table::fixed(table_bytes)?;
        table.begin(game.symmetric_key().filter(|key| key.is_exact()), true);
        Ok((0..count)
            .map(|nth| Self {
                table: table.share(nth),
                ..Self::new()
            })
            .collect())
    }

    /// Searches on `count` threads, from 1 to 256. They share work through the table, so they gain only with keys.
    #[must_use]
    pub fn threads(self, count: usize) -> Self
    where
        G: Send,
    {
        Self {
            threads: Threads::new(count),
            ..self
        }
    }

    /// Finds only who wins, which is faster. The best move then keeps the outcome, but may dawdle.
    #[must_use]
    pub fn outcome_only(self) -> Self {
        Self {
            outcome_only: true,
            ..self
        }
    }

    /// Uses keys that are hashes too. A collision, however unlikely, could then make a proof wrong.
    #[must_use]
    pub fn trust_hashes(self) -> Self {
        Self {
            trusts_hashes: true,
            ..self
        }
    }

    /// Looks positions up in `book`, at the root and inside the search.
    #[must_use]
    pub fn book(self, book: Book<G>) -> Self {
        Self {
            book: Some(book),
            ..self
        }
    }

    /// Forgets what earlier searches found.
    pub fn clear(&mut self) {
        self.table.clear();
    }
}

impl<G: Game> Default for Exact<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strategy<G> for Exact<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        Report::of_finished(game).unwrap_or_else(|| Session::new(self, game, request).solve(game))
    }
}
