//! Puts null-window searches together into a margin, a best move, every move's margin and a line.

use std::collections::HashSet;

use game_core::{MarginBounds, Scored};

use super::goals::Goals;
use super::lookahead::Lookahead;
use super::repetition;
use super::search::{Halt, Memory, Search, Shared, is_open, static_bounds};
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::cycles::can_recur;
use crate::machinery::hints::first_choice;
use crate::machinery::move_list::SpareLists;
use crate::machinery::position::{Position, after};
use crate::machinery::score::seen_by;
use crate::machinery::table::Table;
use crate::machinery::threads::Threads;
use crate::searches::exact::Exact;
use crate::vocabulary::{ProofError, Report, Request, Value};

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct SolverState<G> {
    pub table: Table,
    pub threads: Threads<G>,
    pub trusts_hashes: bool,
    pub graph_bytes: usize,
    /// Whether callers cannot give a history, so that no later search would notice a repetition.
    pub lacks_history: bool,
    /// The searches since the last one that saw a repetition.
    pub since_repetition: u64,
}

/// Solves an unfinished game as far as the request asks and its limits allow.
pub fn solve<G: Scored>(
    state: &mut SolverState<G>,
    game: &G,
    request: Request<'_, G::Move>,
) -> Report<G::Move> {
    let budget = Budget::start(request.limits);
    let key = game.gain_key();
    let key = key.filter(|key| key.is_exact() || state.trusts_hashes);
    state.table.begin_search(key, state.threads.count() > 1);
    let was_played = game.key().is_some_and(|key| request.history.contains(&key));
    let mut root = Root {
        repeats: was_played && !request.limits.has_depth_limit(),
        error: None,
        in_progress: InProgress::new(state.threads.count()),
        state,
        request,
        budget,
        memory: Memory::new(),
        report: Report::new(None, Value::of_margin(game.turn(), MarginBounds::UNKNOWN)),
    };
    root.find_best_move(game);
    if root.request.all_moves {
        root.find_move_margins(game);
    }
    if root.request.whole_line {
        root.find_line(game);
    }
    let since = &mut root.state.since_repetition;
    *since = if root.repeats { 0 } else { *since + 1 };
    root.state.table.end_search(root.budget.nodes());
    let report = root.budget.finish_report(root.report);
    if report.error == Some(ProofError::Contradiction) {
        root.state.table.clear();
    }
    report
}

/// How a line of best play went.
#[derive(PartialEq, Eq)]
enum Line {
    /// It reached the end of the game, or a limit of the caller's.
    Ended,
    Endless,
}

struct Root<'a, 'r, G: Scored> {
    state: &'a mut SolverState<G>,
    request: Request<'r, G::Move>,
    budget: Budget,
    in_progress: InProgress,
    memory: Memory,
    /// Whether lines have been seen to repeat or to be too long, so that `repetition` takes over.
    repeats: bool,
    /// Why `repetition` last failed to settle a goal.
    error: Option<ProofError>,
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
        let mut goals = Goals::new(self.budget.nodes());
        let mut is_quickest = false;
        loop {
            self.report = Report::new(Some(best.clone()), Value::of_margin(mover, bounds));
            let Some((found, mv)) = self.narrow(game, bounds, &mut goals) else {
                break;
            };
            if let Some(mv) = mv.filter(|_| found.lower() > bounds.lower()) {
                best = mv;
                is_quickest = self.repeats;
            }
            bounds = bounds.intersect(found);
        }
        self.report.error = self.error;
        if let Some(margin @ 1..) = bounds.margin().filter(|_| !is_quickest) {
            self.ensure_progress(game, margin);
        }
    }

    /// If `game` can recur, a move may keep a winning `margin` yet make no progress. In that case
    /// this switches to the quickest move to that margin.
    fn ensure_progress(&mut self, game: &G, margin: i32) {
        if !self.repeats && !self.budget.limits().has_depth_limit() {
            // Following the line costs some search, but notices a cycle of any length.
            let follows_line = self.state.lacks_history || game.key().is_none();
            self.repeats = can_recur(game, self.state.since_repetition, &self.budget)
                || follows_line && self.extend_line(game.clone()) == Line::Endless;
            self.report.line.truncate(1);
        }
        if self.repeats {
            match self.move_reaching(game, margin) {
                Some(mv) => self.report = Report::new(Some(mv), self.report.value),
                None => self.report.error = self.error,
            }
        }
    }

    /// Spends a while on the next goal. Returns what that proves, and any move that achieves it;
    /// `None` once `bounds` have met, or at a limit.
    fn narrow(
        &mut self,
        game: &G,
        bounds: MarginBounds,
        goals: &mut Goals,
    ) -> Option<(MarginBounds, Option<G::Move>)> {
        if bounds.lower() >= bounds.upper() {
            return None;
        } else if self.repeats {
            let goal = repetition::next_goal(bounds);
            return self.search_repeating(game, goal).ok();
        } else if let Some(nodes) = goals.begin_round(self.budget.nodes())
            && let Some(guess) = self.guess(game, nodes)
        {
            goals.restart_from(guess);
        }
        let goal = goals.next(bounds)?;
        match self.search(game, goal, goals.nodes_left(self.budget.nodes())) {
            Err(Halt::Stopped) if !self.budget.is_spent() => Some((MarginBounds::UNKNOWN, None)),
            result => result.ok(),
        }
    }

    /// An estimate of the mover's margin, from a lookahead of about `nodes` nodes.
    fn guess(&mut self, game: &G, nodes: u64) -> Option<f32> {
        game.margin_estimate()?;
        self.budget.begin_stage(nodes);
        let mut lookahead = Lookahead {
            position: &mut Position::new(game.clone()),
            counter: &mut NodeCounter::new(&self.budget, None),
            lists: &mut SpareLists::new(),
        };
        lookahead.guess()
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
                let mut goals = Goals::new(self.budget.nodes());
                while let Some((found, _)) = self.narrow(&child, of_child, &mut goals) {
                    of_child = of_child.intersect(found);
                }
                bounds = seen_by(mover, next, of_child);
            }
            self.report
                .moves
                .push((mv, Value::of_margin(mover, bounds)));
        }
    }

    /// Finds the whole line, and finds it again with the winner's quickest moves if it never ends.
    fn find_line(&mut self, game: &G) {
        let margin = self.report.value.margin.and_then(MarginBounds::margin);
        let is_endless = self.extend_line(game.clone()) == Line::Endless;
        if let Some(margin) = margin.filter(|&margin| is_endless && margin != 0 && !self.repeats) {
            self.repeats = true;
            self.report.line.truncate(1);
            if margin > 0 {
                self.ensure_progress(game, margin);
            }
            self.extend_line(game.clone());
        }
    }

    /// Plays on with moves that keep the margin, until a limit or a repetition.
    fn extend_line(&mut self, mut game: G) -> Line {
        let player = game.turn();
        let Some(margin) = self.report.value.margin.and_then(MarginBounds::margin) else {
            return Line::Ended;
        };
        let limits = self.budget.limits().clone();
        let mut seen = HashSet::from([game.key()]);
        while let Some(mv) = self.report.line.last() {
            game.play(mv.clone());
            if game.outcome().is_some() {
                break;
            }
            let repeats = game.key().is_some() && !seen.insert(game.key());
            if repeats || self.report.line.len() >= limits.ply_limit() {
                return if limits.has_depth_limit() {
                    Line::Ended
                } else {
                    Line::Endless
                };
            }
            let goal = seen_by(game.turn(), player, margin);
            // No search can test for the least margin of all, and any move achieves it.
            let next = if goal == MarginBounds::UNKNOWN.lower() {
                first_choice(&game)
            } else {
                self.move_reaching(&game, goal)
            };
            let Some(next) = next else { break };
            self.report.line.push(next);
        }
        Line::Ended
    }

    /// A move that reaches `goal`, which is known to be within reach, unless a limit comes first.
    fn move_reaching(&mut self, game: &G, goal: i32) -> Option<G::Move> {
        loop {
            match self.search(game, goal, u64::MAX) {
                Err(Halt::Stopped) if !self.budget.is_spent() => {}
                result => return result.ok()?.1,
            }
        }
    }

    /// Spends up to `nodes` on whether the mover can reach `goal`, and if so by which move.
    fn search(
        &mut self,
        game: &G,
        goal: i32,
        nodes: u64,
    ) -> Result<(MarginBounds, Option<G::Move>), Halt> {
        if self.repeats {
            return self.search_repeating(game, goal);
        }
        let budget = &self.budget;
        let threads = self
            .state
            .threads
            .begin_stage(&mut self.state.table, budget, nodes);
        let shared = Shared {
            table: &self.state.table,
            in_progress: &self.in_progress,
            ply_limit: budget.limits().ply_limit(),
        };
        let for_helpers = (threads.count() > 1).then(|| self.memory.clone());
        let mut result = Err(Halt::Stopped);
        threads.run(
            budget,
            game,
            &mut (),
            &mut || (self.request).report_progress(|| budget.finish_report(self.report.clone())),
            // A helper's results reach the main thread through the table.
            &|helper| {
                let mut memory = for_helpers.clone().unwrap_or_else(Memory::new);
                _ = Search::run(&shared, helper, &mut memory, goal);
            },
            &mut |main| result = Search::run(&shared, main, &mut self.memory, goal),
        );
        let has_cycle = self.memory.stopped_line.take_has_cycle();
        let is_endless = has_cycle || matches!(result, Err(Halt::TooDeep));
        if is_endless && !budget.limits().has_depth_limit() {
            self.repeats = true;
            return Err(Halt::Stopped);
        }
        result
    }

    /// Like [`Self::search`], in a game that repeats, and for as long as the limits allow.
    fn search_repeating(
        &mut self,
        game: &G,
        goal: i32,
    ) -> Result<(MarginBounds, Option<G::Move>), Halt> {
        let solver = Exact::within_bytes(self.state.graph_bytes, self.state.trusts_hashes);
        let limits = self.budget.remaining();
        let mut on_progress = |inner: &Report<G::Move>| {
            self.request.report_progress(|| {
                let mut report = self.budget.finish_report(self.report.clone());
                report.nodes += inner.nodes;
                report
            });
        };
        let request = Request::new(&limits).on_progress(&mut on_progress);
        let report = repetition::search(solver, game, goal, request);
        self.budget.record(report.nodes);
        match report.value.margin {
            Some(found) if !is_open(found, goal) => Ok((found, report.best_move)),
            _ => {
                self.error = report.error;
                Err(Halt::TooDeep)
            }
        }
    }
}
