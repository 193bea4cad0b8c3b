//! Puts null-window searches together into a margin, a best move, every move's margin and a line.

use game_core::{MarginBounds, Scored};

use super::goals::Goals;
use super::search::{Halt, Search, Shared, static_bounds};
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::Budget;
use crate::machinery::hints::first_choice;
use crate::machinery::position::after;
use crate::machinery::proof_order::History;
use crate::machinery::score::seen_by;
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::vocabulary::{Report, Request, Value};

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct Setup<G> {
    pub table: Table,
    pub threads: Threads<G>,
    pub trusts_hashes: bool,
}

/// Solves an unfinished game as far as the request asks and its limits allow.
pub fn solve<G: Scored>(
    setup: &mut Setup<G>,
    game: &G,
    request: Request<'_, G::Move>,
) -> Report<G::Move> {
    let budget = Budget::start(request.limits);
    let key = game.gain_key();
    let key = key.filter(|key| key.is_exact() || setup.trusts_hashes);
    setup.table.begin_search(key, setup.threads.count() > 1);
    let mut root = Root {
        in_progress: InProgress::new(setup.threads.count()),
        setup,
        request,
        budget,
        history: History::new(),
        report: Report::new(None, Value::of_margin(game.turn(), MarginBounds::UNKNOWN)),
    };
    root.find_best_move(game);
    if root.request.all_moves {
        root.find_move_margins(game);
    }
    if root.request.whole_line {
        root.extend_line(game.clone());
    }
    root.setup.table.end_search(root.budget.nodes());
    root.budget.stamp(root.report)
}

struct Root<'a, 'r, G: Scored> {
    setup: &'a mut Setup<G>,
    request: Request<'r, G::Move>,
    budget: Budget,
    in_progress: InProgress,
    history: History,
    /// The result so far.
    report: Report<G::Move>,
}

impl<G: Scored> Root<'_, '_, G> {
    /// Narrows the report's bounds, whose lower end is always what its move achieves.
    fn find_best_move(&mut self, game: &G) {
        let mover = game.turn();
        let Some(mut best) = first_choice(game) else {
            return;
        };
        let achieved = static_bounds(&after(game, best.clone()), mover).lower();
        let mut bounds = MarginBounds::new(achieved, static_bounds(game, mover).upper());
        let mut goals = Goals::new();
        loop {
            self.report = Report::new(Some(best.clone()), Value::of_margin(mover, bounds));
            let Some((found, mv)) = goals.next(bounds).and_then(|goal| self.test(game, goal))
            else {
                return;
            };
            bounds = bounds.intersect(found);
            best = mv.unwrap_or(best);
        }
    }

    fn find_move_margins(&mut self, game: &G) {
        let mover = game.turn();
        let root = self.report.value.margin.unwrap_or(MarginBounds::UNKNOWN);
        for (count, mv) in game.moves().enumerate() {
            let mut bounds = if self.report.best_move.as_ref() == Some(&mv) {
                root
            } else {
                MarginBounds::at_most(root.upper())
            };
            if self.budget.has_time_for_move(count) {
                let child = after(game, mv.clone());
                let next = child.turn();
                let mut of_child =
                    seen_by(next, mover, bounds).intersect(static_bounds(&child, next));
                let mut goals = Goals::new();
                while let Some((found, _)) =
                    goals.next(of_child).and_then(|it| self.test(&child, it))
                {
                    of_child = of_child.intersect(found);
                }
                bounds = seen_by(mover, next, of_child);
            }
            self.report
                .moves
                .push((mv, Value::of_margin(mover, bounds)));
        }
    }

    /// Plays on with moves that keep the margin, for as long as the limits allow.
    fn extend_line(&mut self, mut game: G) {
        let player = game.turn();
        let Some(margin) = self.report.value.margin.and_then(MarginBounds::margin) else {
            return;
        };
        while let Some(mv) = self.report.line.last() {
            game.play(mv.clone());
            if game.outcome().is_some()
                || self.report.line.len() >= self.budget.limits().ply_limit()
            {
                return;
            }
            let goal = seen_by(game.turn(), player, margin);
            // No search can test for the least margin of all, and any move achieves it.
            let next = if goal == MarginBounds::UNKNOWN.lower() {
                first_choice(&game)
            } else {
                self.test(&game, goal).and_then(|(_, mv)| mv)
            };
            let Some(next) = next else { return };
            self.report.line.push(next);
        }
    }

    /// Proves whether the mover can reach `goal`, and if so by which move; `None` at a limit.
    ///
    /// It pauses when the table should grow, or helpers should join.
    fn test(&mut self, game: &G, goal: i32) -> Option<(MarginBounds, Option<G::Move>)> {
        let budget = &self.budget;
        let Setup { table, threads, .. } = &mut *self.setup;
        let mut result = Err(Halt::Stopped);
        while matches!(result, Err(Halt::Stopped)) && !budget.is_spent() {
            let threads = threads.begin_stage(table, budget, u64::MAX);
            let shared = Shared {
                table,
                in_progress: &self.in_progress,
                ply_limit: budget.limits().ply_limit(),
            };
            threads.run(
                budget,
                game,
                &mut (),
                &mut || (self.request).report_progress(|| budget.stamp(self.report.clone())),
                // A helper's results reach the main thread through the table.
                &|helper| _ = Search::run(&shared, helper, &mut History::new(), goal),
                &mut |main| result = Search::run(&shared, main, &mut self.history, goal),
            );
        }
        result.ok()
    }
}
