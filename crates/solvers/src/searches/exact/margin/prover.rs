//! Proves margins for one request, by null-window searches until the game is seen to repeat.

use game_core::{Game, MarginBounds, Scored};

use super::goals::Goals;
use super::lookahead::Lookahead;
use super::scale::static_bounds;
use super::{repetition, steps};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::cycles::can_recur;
use crate::machinery::move_list::SpareLists;
use crate::machinery::position::Position;
use crate::searches::exact::cursor::Cursor;
use crate::searches::exact::root::{self, Prover};
use crate::searches::exact::runner::{Resources, Runner};
use crate::searches::exact::scale::{Proof, Scale};
use crate::searches::exact::score::Exact;
use crate::searches::exact::search::{Found, Halt};
use crate::vocabulary::{ProofError, Report, Request};

type Root<'r, G> = root::Root<'r, <G as Game>::Move, MarginBounds>;

/// What a solver keeps from one request to the next.
#[derive(Debug)]
pub struct Solver<G> {
    pub resources: Resources<G>,
    /// Whether callers cannot give a history, so that no later search would notice a repetition.
    pub lacks_history: bool,
    /// The searches since the last one that saw a repetition.
    pub since_repetition: u64,
}

impl<G: Scored> Solver<G> {
    /// Solves an unfinished game as far as the request asks and its limits allow.
    pub fn solve(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        let (all_moves, whole_line) = (request.all_moves, request.whole_line);
        let (best_moves, history) = (request.best_moves, request.history);
        let mut root = Root::<G>::new(request, game.turn());
        let mut prover = MarginProver {
            runner: Runner::new(&mut self.resources, game, game.gain_key(), history),
            goals: Goals::new(0),
            is_quickest: false,
            error: None,
        };

        // 1. Find the margin and a best move.
        let known = prover.known_bounds();
        root.find_best_move(&mut prover, known, None);
        root.report.error = prover.error;

        // 2. If the position can recur, a move may keep a winning margin yet make no progress.
        if matches!(root.bounds.margin(), Some(1..)) && !prover.is_quickest {
            if !prover.repeats(&root.budget) && !root.budget.limits().has_depth_limit() {
                // Following the line costs some search, but notices a cycle of any length.
                let follows_line = self.lacks_history || game.key().is_none();
                prover.runner.lines.repeat |= can_recur(game, self.since_repetition, &root.budget)
                    || follows_line && root.extend_line(&mut prover, |_| true);
                root.report.line.truncate(1);
            }
            if prover.repeats(&root.budget) {
                prover.take_quickest_win(&mut root);
            }
        }

        // 3. Find what else was asked for.
        if whole_line {
            prover.find_line(&mut root);
        }
        root.analyze(&mut prover, all_moves, best_moves, |_| true);
        let repeats = prover.repeats(&root.budget);
        self.since_repetition = if repeats {
            0
        } else {
            self.since_repetition + 1
        };
        (prover.runner.resources.table).end_search(root.budget.nodes());
        root.finish()
    }
}

struct MarginProver<'a, G: Scored> {
    runner: Runner<'a, G, MarginBounds>,
    goals: Goals,
    /// Whether `repetition`, which takes the quickest move, proved the latest lower bound.
    is_quickest: bool,
    /// Why `repetition` last failed to settle a goal.
    error: Option<ProofError>,
}

impl<G: Scored> Prover<G::Move, MarginBounds> for MarginProver<'_, G> {
    fn cursor(&mut self) -> &mut dyn Cursor<G::Move> {
        &mut self.runner.position
    }

    fn known_bounds(&self) -> MarginBounds {
        let game = self.runner.position.game();
        static_bounds(game, game.turn())
    }

    fn is_settled(&self, bounds: MarginBounds) -> bool {
        bounds.lower() >= bounds.upper()
    }

    fn start_goals(&mut self, root: &Root<'_, G>, _: MarginBounds) {
        self.goals = Goals::new(root.budget.nodes());
    }

    fn narrow(
        &mut self,
        root: &Root<'_, G>,
        bounds: MarginBounds,
    ) -> Option<Proof<G::Move, MarginBounds>> {
        let budget = &root.budget;
        if self.repeats(budget) {
            let goal = repetition::next_goal(bounds);
            let (found, mv) = self.search_repeating(root, goal).ok()?;
            self.is_quickest |= mv.is_some() && found.lower() > bounds.lower();
            return Some((found, mv));
        } else if let Some(nodes) = self.goals.begin_round(budget.nodes())
            && let Some(guess) = self.guess(budget, nodes)
        {
            self.goals.restart_from(guess);
        }
        let goal = self.goals.next(bounds)?;
        match self.search(root, goal, self.goals.nodes_left(budget.nodes())) {
            Err(Halt::Stopped) if !budget.is_spent() => Some((MarginBounds::UNKNOWN, None)),
            result => result.ok(),
        }
    }

    fn search(
        &mut self,
        root: &Root<'_, G>,
        goal: i32,
        nodes: u64,
    ) -> Found<G::Move, MarginBounds> {
        // No search can test for the least margin of all, and any move achieves it.
        if goal == MarginBounds::UNKNOWN.lower() {
            return Ok((MarginBounds::UNKNOWN, self.cursor().first_choice()));
        } else if self.repeats(&root.budget) {
            return self.search_repeating(root, goal);
        }
        let result = self.runner.run(root, nodes, |shared, worker, data| {
            steps::run(shared, worker, data, goal)
        });
        // Pause, so that the caller asks again and `repetition` takes over.
        if self.repeats(&root.budget) {
            return Err(Halt::Stopped);
        }
        result
    }
}

impl<G: Scored> MarginProver<'_, G> {
    fn repeats(&self, budget: &Budget) -> bool {
        self.runner.lines.may_be_endless(budget)
    }

    /// An estimate of the mover's margin, from a lookahead of about `nodes` nodes.
    fn guess(&self, budget: &Budget, nodes: u64) -> Option<f32> {
        let game = self.runner.position.game();
        game.margin_estimate()?;
        budget.begin_stage(nodes);
        let mut lookahead = Lookahead {
            position: &mut Position::new(game.clone()),
            counter: &mut NodeCounter::new(budget, None),
            lists: &mut SpareLists::new(),
        };
        lookahead.guess()
    }

    /// In a game that repeats, switches to the quickest move to the root's winning margin.
    fn take_quickest_win(&mut self, root: &mut Root<'_, G>) {
        match root.move_reaching(self, root.bounds.lower()) {
            None => root.report.error = self.error,
            quickest => root.publish(root.bounds, quickest),
        }
    }

    /// Finds the whole line, and finds it again with the winner's quickest moves if it never ends.
    fn find_line(&mut self, root: &mut Root<'_, G>) {
        let is_endless = root.extend_line(self, |_| true);
        let margin = root.bounds.lower();
        if is_endless && margin != 0 && !self.repeats(&root.budget) {
            self.runner.lines.repeat = true;
            root.report.line.truncate(1);
            if margin > 0 {
                self.take_quickest_win(root);
            }
            root.extend_line(self, |_| true);
        }
    }

    /// Like [`Prover::search`], in a game that repeats, and for as long as the limits allow.
    fn search_repeating(&mut self, root: &Root<'_, G>, goal: i32) -> Found<G::Move, MarginBounds> {
        let resources = &self.runner.resources;
        let solver = Exact::within_bytes(resources.graph_bytes, resources.options.trusts_hashes);
        let limits = root.budget.remaining();
        let mut on_progress = |inner: &Report<G::Move>| root.report_progress(inner.nodes);
        let request = Request::new(&limits).on_progress(&mut on_progress);
        let report = repetition::search(solver, self.runner.position.game(), goal, request);
        root.budget.record(report.nodes);
        match report.value.margin {
            Some(found) if !found.is_open(goal) => Ok((found, report.best_move)),
            _ => {
                self.error = report.error;
                Err(Halt::TooDeep)
            }
        }
    }
}
