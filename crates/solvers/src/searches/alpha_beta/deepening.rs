//! Iterative deepening: each iteration orders the moves for the next, and provides a best move.

use game_core::Game;

use super::iteration::Iteration;
use super::parameters::{DEFAULT_NODES, split_depth};
use super::root::Root;
use super::searcher::{Searcher, Statistics, ThreadData};
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::{Budget, Stopped};
use crate::machinery::options::Options;
use crate::machinery::table::Table;
use crate::machinery::threads::Worker;
use crate::vocabulary::{Evaluator, Report, Request};

/// What a solver keeps from one request to the next.
pub struct SolverState<G, E> {
    pub evaluator: E,
    pub table: Table,
    pub statistics: Statistics,
    pub options: Options<G, E>,
}

impl<G: Game, E: Evaluator<G>> SolverState<G, E> {
    /// Searches an unfinished game deeper and deeper, until a limit or a proof.
    pub fn deepen(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let (limits, history, all_moves) = (request.limits, request.history, request.all_moves);
        let lines = request.best_moves;
        let multi_pv = if all_moves { usize::MAX } else { lines.max(1) };
        let Self {
            evaluator,
            table,
            statistics,
            options,
        } = self;
        let budget = &match limits.depth {
            Some(_) => Budget::start(limits),
            None => Budget::start_or_default(limits, DEFAULT_NODES),
        };
        let key = game.key();
        table.begin_search(key, options.threads.count() > 1);
        let mut root = Root::new(game, multi_pv, budget);
        let mut data = ThreadData::new(std::mem::replace(statistics, Statistics::EMPTY));
        let mut report = root.report(0, lines);

        while let Some(depth) = next_depth(report.depth, budget) {
            // 1. Let the table grow and helpers join, if the search has run long enough.
            table.grow_to_fit(budget);
            budget.begin_stage(u64::MAX);
            let threads = options.threads.worth_starting(budget);

            // 2. Once the outcome is proven, only a full-width search can find its distance.
            // Repetition draws are guesses, so they are off then too. They are also off under a
            // depth limit without a history, which must give the minimax value.
            let is_proven = report.value.is_proven();
            let is_selective = limits.depth.is_none() && !is_proven;
            let scores_repetition = is_selective || !is_proven && !history.is_empty();
            let iteration = &Iteration {
                depth,
                is_selective,
                played: scores_repetition.then_some(history),
                table,
                trusts_keys: key.is_none_or(|key| options.trusts(key)),
                in_progress: InProgress::new(threads.count()),
                split_depth: split_depth(depth, threads.count()),
            };

            // 3. Search on every thread. A helper's results reach this one through the table.
            let seed = options.seed;
            let search = |mut worker: Worker<'_, G, E>, root: &mut _, data: &mut _| {
                worker.prepare_evaluator(seed, depth);
                Searcher::new(iteration, worker, data).search_root(root)
            };
            // Moves need not be `Send`, so helpers get the root's order as indices.
            let for_helpers = (threads.count() > 1)
                .then(|| (root.results.order.clone(), data.statistics.clone()));
            let helper = |worker: Worker<'_, G, E>| {
                if let Some((order, statistics)) = for_helpers.clone() {
                    let mut root = Root::new(&worker.game, multi_pv, budget);
                    root.results.order = order;
                    let _ = search(worker, &mut root, &mut ThreadData::new(statistics));
                }
            };
            let mut result = Err(Stopped);
            threads.run(
                budget,
                game,
                evaluator,
                &mut || request.report_progress(|| budget.finish_report(report.clone())),
                &helper,
                &mut |main| result = search(main, &mut root, &mut data),
            );

            // 4. Even an unfinished iteration may have found a better move.
            report = root.report(if result.is_ok() { depth } else { report.depth }, lines);
            if result.is_err() || root.results.are_final(iteration) {
                break;
            }
        }

        if all_moves {
            report.moves = root.values();
        }
        *statistics = data.statistics;
        table.end_search(budget.nodes());
        budget.finish_report(report)
    }
}

/// The depth of the iteration after one to `depth`, unless that was the last.
fn next_depth(depth: u32, budget: &Budget) -> Option<u32> {
    // With only a depth limit, deepen two plies at a time: that orders moves well enough.
    let step = if budget.limits().is_finite() { 1 } else { 2 };
    let last = budget.limits().ply_limit() as u32;
    (depth + 1..=last).find(|next| (last - next).is_multiple_of(step))
}
