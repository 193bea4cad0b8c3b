//! Iterative deepening: each iteration orders the moves for the next, and provides a best move.

use game_core::{Game, Key, Score};

use super::memory::{Experience, Memory};
use super::root::RootMoves;
use super::searcher::Searcher;
use super::shared::{Shared, split_depth};
use super::summary;
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::{Budget, Stopped};
use crate::machinery::options::Options;
use crate::machinery::table::Table;
use crate::machinery::threads::Worker;
use crate::vocabulary::{Evaluator, Report, Request, Value};

/// The node limit when the caller gives no time, node or depth limit.
const DEFAULT_NODES: u64 = 1_000_000;

/// What a solver keeps from one request to the next.
pub struct SolverState<G, E> {
    pub evaluator: E,
    pub table: Table,
    pub experience: Experience,
    pub options: Options<G, E>,
}

impl<G: Game, E: Evaluator<G>> SolverState<G, E> {
    /// Searches an unfinished game deeper and deeper, until a limit or a proof.
    pub fn deepen(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let limits = request.limits;
        let played = request.history;
        let budget = match limits.depth {
            Some(_) => Budget::start(limits),
            None => Budget::start_or_default(limits, DEFAULT_NODES),
        };
        self.table
            .begin_search(game.key(), self.options.threads.count() > 1);
        let mut root = RootMoves::new(game, request.all_moves, &budget);
        let mut memory = Memory::new(std::mem::replace(&mut self.experience, Experience::NONE));
        let mut report = summary::report(&root, game.turn());

        // With only a depth limit, deepen two plies at a time: that orders moves well enough.
        let last = limits.ply_limit() as u32;
        let step = if budget.limits().is_finite() { 1 } else { 2 };
        for depth in (1..=last).filter(|depth| (last - depth).is_multiple_of(step)) {
            // Once the outcome is known, only a full-width search can find its distance.
            let is_selective = limits.depth.is_none() && !report.value.is_proven();
            let iteration = Iteration {
                budget: &budget,
                depth,
                is_selective,
                // Repetition draws are guesses, so they are off once the outcome is proven, and
                // under a depth limit without a history, which must give the minimax value.
                played: Some(played)
                    .filter(|_| !report.value.is_proven() && (is_selective || !played.is_empty())),
            };
            let mut on_progress =
                || request.report_progress(|| budget.finish_report(report.clone()));
            let result = self.iterate(game, iteration, &mut root, &mut memory, &mut on_progress);

            report = Report {
                depth: if result.is_ok() { depth } else { report.depth },
                ..summary::report(&root, game.turn())
            };
            let mut values = root
                .moves
                .iter()
                .map(|mv| summary::value(game.turn(), mv.result));
            let is_final = iteration.is_final(report.value)
                && (!root.is_multi_pv || values.all(|value| iteration.is_final(value)));
            if result.is_err() || is_final {
                break;
            }
        }

        if root.is_multi_pv {
            for mv in &root.moves {
                let value = summary::value(game.turn(), mv.result);
                report.moves.push((mv.mv().clone(), value));
            }
        }
        self.experience = memory.experience;
        self.table.end_search(budget.nodes());
        budget.finish_report(report)
    }

    /// Runs one iteration on every thread.
    fn iterate(
        &mut self,
        game: &G,
        iteration: Iteration<'_>,
        root: &mut RootMoves<G::Move>,
        memory: &mut Memory<G::Move>,
        on_progress: &mut dyn FnMut(),
    ) -> Result<(), Stopped> {
        let budget = iteration.budget;
        self.table.grow_to_fit(budget);
        budget.begin_stage(u64::MAX);
        let threads = self.options.threads.worth_starting(budget);
        let shared = Shared {
            table: &self.table,
            in_progress: &InProgress::new(threads.count()),
            split_depth: split_depth(iteration.depth, threads.count()),
            trusts_keys: game.key().is_none_or(|key| self.options.trusts(key)),
            depth: iteration.depth,
            is_selective: iteration.is_selective,
            played: iteration.played,
        };
        let seed = self.options.seed;
        let search = |mut worker: Worker<'_, G, E>, root: &mut _, memory: &mut _| {
            worker.prepare_evaluator(seed, iteration.depth);
            Searcher::new(&shared, worker, memory).search_root(root)
        };

        // Moves need not be `Send`, so helpers get the root order as indices.
        let order = root.order.clone();
        let is_multi_pv = root.is_multi_pv;
        let experience = (threads.count() > 1).then(|| memory.experience.clone());
        let helper = |worker: Worker<'_, G, E>| {
            let mut root = RootMoves::new(&worker.game, is_multi_pv, budget);
            root.order.clone_from(&order);
            // Its results reach the main thread through the table.
            let _ = search(
                worker,
                &mut root,
                &mut Memory::new(experience.clone().unwrap_or(Experience::NONE)),
            );
        };
        let mut result = Err(Stopped);
        let mut main = |worker: Worker<'_, G, E>| result = search(worker, root, memory);
        threads.run(
            budget,
            game,
            &mut self.evaluator,
            on_progress,
            &helper,
            &mut main,
        );
        result
    }
}

#[derive(Clone, Copy)]
struct Iteration<'a> {
    budget: &'a Budget,
    depth: u32,
    is_selective: bool,
    played: Option<&'a [Key]>,
}

impl Iteration<'_> {
    /// Whether no deeper iteration can improve on `value`.
    fn is_final(self, value: Value) -> bool {
        let slowest = value.bounds.lower().max(-value.bounds.upper());
        value.score().is_some() || !self.is_selective && slowest >= Score::win_in(self.depth)
    }
}
