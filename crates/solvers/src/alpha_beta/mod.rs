//! Alpha-beta with iterative deepening, for games too big to solve.

mod killers;
mod memo;
mod merit;
mod searcher;

use std::cmp::Reverse;
use std::fmt;

use game_core::{Bounds, Candidate, Game, Key, Score};
use rand::Rng;

use self::killers::Killers;
use self::searcher::{Found, REDUCTION_DEPTH, RootMove, Searcher, Shared};
use crate::budget::{Budget, Meter};
use crate::busy::Busy;
use crate::evaluator::{Evaluator, Heuristic};
use crate::memory::MemoryError;
use crate::playout::rng_for;
use crate::report::{Report, Value};
use crate::strategy::{Request, Strategy};
use crate::table::Table;
use crate::threads::{SOLO_NODES, Threads};

const DEFAULT_NODES: u64 = 1_000_000;

/// Searches deeper and deeper, and judges the positions at its horizon with an [`Evaluator`].
///
/// With a depth limit it prunes only what cannot change the result at that depth.
/// Without one it looks less deeply at unpromising moves, which plays better in
/// the same time. Either way its proofs are true, it stops as soon as the score is
/// proven, and it then plays perfectly.
///
/// Without a time, node or depth limit it searches a million nodes, or as many as a
/// second allows. On one thread and without a time limit, a fresh solver repeats exactly.
///
/// ```
/// use sample_games::Othello;
/// use solvers::{AlphaBeta, Limits, Strategy};
///
/// let report = AlphaBeta::new().search(&Othello::new(), &Limits::new().depth(6));
/// assert_eq!((report.depth, report.line.len()), (6, 6));
/// assert!(!report.value.is_proven());
/// ```
pub struct AlphaBeta<G: Game, E = Heuristic<G>> {
    evaluator: E,
    table: Table,
    threads: Threads<G, E>,
    seed: u64,
    trusts_hashes: bool,
}

impl<G: Game> AlphaBeta<G> {
    /// Evaluates with the game's heuristic, or with playouts if it has none.
    pub fn new() -> Self {
        Self::with_evaluator(Heuristic::new())
    }
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// A solver on one thread, whose table starts tiny, grows with the work to 64 MiB, and is kept between searches.
    pub const fn with_evaluator(evaluator: E) -> Self {
        Self {
            evaluator,
            table: Table::growing(),
            threads: Threads::ONE,
            seed: 0,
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

    /// Searches on `count` threads, from 1 to 256. They share work through the table, so they gain only with keys.
    #[must_use]
    pub fn threads(self, count: usize) -> Self
    where
        G: Send,
        E: Clone + Send,
    {
        Self {
            threads: Threads::new(count),
            ..self
        }
    }

    /// Seeds the evaluator. The search itself draws no random numbers.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets proofs rest on keys that are hashes. Without this, those serve only for guesses and move order.
    #[must_use]
    pub fn trust_hashes(self) -> Self {
        Self {
            trusts_hashes: true,
            ..self
        }
    }

    fn deepen(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let limits = request.limits;
        let budget = Budget::start(&if limits.depth.is_some() {
            limits.clone()
        } else {
            limits.or_default(DEFAULT_NODES)
        });
        let (key, each_exactly) = (game.key(), request.all_moves);
        let trusts_keys = self.trusts_hashes || key.is_none_or(Key::is_exact);
        self.table.begin(key, self.threads.count() > 1);
        self.evaluator.reseed(self.seed);
        let (busy, mut killers) = (Busy::new(self.threads.count()), Killers::new());
        let mut moves = root_moves(game, each_exactly);
        let mut so_far = report(game, &moves);

        // With a depth to reach and no clock to beat, every second iteration orders the moves well enough.
        let last = limits.ply_limit() as u32;
        let step = if budget.limits().is_finite() { 1 } else { 2 };
        for depth in (1..=last).filter(|depth| (last - depth).is_multiple_of(step)) {
            self.table.grow_to_fit(&budget);
            budget.begin_stage(u64::MAX);
            // Once the outcome is known, only a full search can find its distance.
            let is_selective =
                limits.depth.is_none() && depth > REDUCTION_DEPTH && !so_far.value.is_proven();
            let (shared, seed) = (
                Shared {
                    table: &self.table,
                    busy: &busy,
                    trusts_keys,
                    is_selective,
                },
                self.seed,
            );
            // Moves may not cross threads, but their places can.
            let first_place = game.moves().position(|mv| mv == moves[0].choice.mv);
            let helper = |number: usize, game: G, mut evaluator: E| {
                evaluator.reseed(rng_for(seed, u64::from(depth) << 32 | number as u64).next_u64());
                let mut moves = root_moves(&game, each_exactly);
                let first = first_place.and_then(|place| game.moves().nth(place));
                moves.sort_by_key(|root| Some(&root.choice.mv) != first.as_ref());
                // Its results reach the main thread through the table.
                let _ = Searcher::new(
                    &shared,
                    number,
                    game,
                    &mut evaluator,
                    &mut Killers::new(),
                    Meter::new(&budget, None),
                )
                .search_root(&mut moves, depth, each_exactly);
            };
            let mut on_progress = || request.report_progress(|| so_far.clone().with_cost(&budget));
            let threads = if budget.nodes() < SOLO_NODES {
                &Threads::ONE
            } else {
                &self.threads
            };
            let result = threads.run(&budget, (game, &mut self.evaluator), &helper, |evaluator| {
                Searcher::new(
                    &shared,
                    0,
                    game.clone(),
                    evaluator,
                    &mut killers,
                    Meter::new(&budget, Some(&mut on_progress)),
                )
                .search_root(&mut moves, depth, each_exactly)
            });

            so_far = Report {
                depth: depth - u32::from(result.is_err()),
                ..report(game, &moves)
            };
            let is_final = |value: Value| {
                let slowest = value.bounds.lower().max(-value.bounds.upper());
                value.score().is_some() || !is_selective && slowest >= Score::win_in(depth)
            };
            let are_all_final = || moves.iter().all(|root| is_final(value(game, root)));
            if result.is_err() || is_final(so_far.value) && (!each_exactly || are_all_final()) {
                break;
            }
        }
        self.table.end(budget.nodes());
        if each_exactly {
            let value_of = |mv: &G::Move| {
                moves
                    .iter()
                    .find(|root| root.choice.mv == *mv)
                    .map(|root| value(game, root))
            };
            so_far.moves = game
                .moves()
                .filter_map(|mv| Some((mv.clone(), value_of(&mv)?)))
                .collect();
        }
        so_far.with_cost(&budget)
    }
}

/// The game's candidates, the most promising first, and then on request its other moves.
fn root_moves<G: Game>(game: &G, wants_all: bool) -> Vec<RootMove<G::Move>> {
    let mut candidates: Vec<_> = game.candidates().collect();
    candidates.sort_by_key(|candidate| Reverse(candidate.priority()));
    if wants_all || candidates.is_empty() {
        let others: Vec<_> = game
            .moves()
            .filter(|mv| candidates.iter().all(|candidate| candidate.mv() != mv))
            .collect();
        candidates.extend(others.into_iter().map(Candidate::new));
    }
    candidates
        .into_iter()
        .map(|candidate| RootMove {
            choice: candidate.into(),
            found: None,
            line: Vec::new(),
        })
        .collect()
}

/// What the latest search of a move shows.
fn value<G: Game>(game: &G, root: &RootMove<G::Move>) -> Value {
    let Some(Found {
        merit,
        is_exact,
        is_proof,
        sure_depth,
    }) = root.found
    else {
        return Value::new(game.turn(), Bounds::UNKNOWN);
    };
    // A win or loss within the depth would have been seen, so any other lies beyond it.
    let beyond = Score::win_in(sure_depth + 1);
    let bounds = match merit.decisive() {
        Some(score) if is_proof => Bounds::exact(score),
        Some(score) if score > Score::DRAW => Bounds::new(score, score.max(beyond)),
        Some(score) => Bounds::new(score.min(-beyond), score),
        None if is_proof => Bounds::exact(Score::DRAW),
        None => Bounds::new(-beyond, beyond),
    };
    let bounds = if is_exact {
        bounds
    } else {
        Bounds::at_most(bounds.upper())
    };
    Value::new(game.turn(), bounds).with_guess(merit.guess())
}

fn report<G: Game>(game: &G, moves: &[RootMove<G::Move>]) -> Report<G::Move> {
    let best = value(game, &moves[0]);
    let upper = moves
        .iter()
        .map(|root| value(game, root).bounds.upper())
        .fold(best.bounds.upper(), Score::max);
    let proven = Value::new(game.turn(), Bounds::new(best.bounds.lower(), upper));
    let guess = moves[0].found.map(|found| found.merit.guess());
    let mut report = Report::new(
        Some(moves[0].choice.mv.clone()),
        guess.map_or(proven, |guess| proven.with_guess(guess)),
    );
    report.line.extend_from_slice(&moves[0].line);
    report
}

impl<G: Game> Default for AlphaBeta<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game, E: Evaluator<G>> Strategy<G> for AlphaBeta<G, E> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        Report::of_finished(game).unwrap_or_else(|| self.deepen(game, request))
    }
}

impl<G: Game, E> fmt::Debug for AlphaBeta<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AlphaBeta")
            .field("table", &self.table)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
