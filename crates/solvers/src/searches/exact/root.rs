//! Puts null-window searches together into a score, a best move, every move's value and a line.

use std::collections::HashSet;

use game_core::{Bounds, Game, Key, Score};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::goals::{Goals, Step};
use super::runner::Runner;
use super::search::Halt;
use crate::machinery::hints::first_choice;
use crate::machinery::position::after;
use crate::machinery::score::{advanced, is_open, just_above, needed_after_move, seen_by};
use crate::vocabulary::{Report, Value};

/// The search for an equally good move gets `spent / VARIETY_SHARE + VARIETY_NODES` nodes.
const VARIETY_SHARE: u64 = 4;
/// The fixed part of that budget, so that quick searches vary freely.
const VARIETY_NODES: u64 = 20_000;

/// Solves an unfinished game as far as the request asks and its limits allow.
///
/// With `rng`, it chooses at random among the best moves.
pub fn solve<G: Game>(
    runner: Runner<'_, '_, G>,
    game: &G,
    outcome_only: bool,
    rng: Option<&mut Pcg64Mcg>,
) -> Report<G::Move> {
    let mut root = Root {
        runner,
        outcome_only,
    };
    root.find_best_move(game);
    if let Some(rng) = rng {
        root.vary_best_move(game, rng);
    }
    if root.runner.request.all_moves {
        root.find_move_values(game);
    }
    if root.runner.request.whole_line {
        root.extend_line(game.clone());
    }
    root.runner.finish()
}

struct Root<'a, 'r, G: Game> {
    runner: Runner<'a, 'r, G>,
    outcome_only: bool,
}

impl<G: Game> Root<'_, '_, G> {
    /// Narrows the report's bounds, whose lower end is always what its move achieves.
    ///
    /// A lower bound from a hint or the book comes without a move, so it only guides the goals.
    fn find_best_move(&mut self, game: &G) {
        let known = self.runner.known_bounds(game);
        let from_graph = self.runner.look_up(game).and_then(|(_, mv)| mv);
        let Some(fallback) = from_graph.or_else(|| first_choice(game)) else {
            return;
        };
        let child = after(game, fallback.clone());
        let of_child = self.runner.known_bounds(&child);
        let achieved = seen_by(game.turn(), child.turn(), of_child).delayed();
        let mut bounds = Bounds::new(achieved.lower(), known.upper());
        self.runner.report.known = known;
        self.publish(bounds, Some(fallback));

        let promised = if self.outcome_only {
            outcome_goal(known.lower())
        } else {
            known.lower()
        };
        let mut goals = Goals::new(&self.runner.budget, game.heuristic(), promised);
        while let Some(mv) = self.narrow(game, &mut bounds, &mut goals) {
            self.publish(bounds, mv);
        }
        if !self.is_settled(game, bounds) {
            self.runner.explain_gap();
        }
        // Even if that took no search, the root's moves were listed, which makes it a node.
        if self.runner.budget.nodes() == 0 && !self.runner.budget.is_spent() {
            self.runner.budget.record(1);
        }
    }

    /// Searches for the next goal, and gives the move that reached it, if one did.
    ///
    /// Returns `None` once `bounds` say all that was asked, or no more can be proven.
    #[expect(clippy::option_option, reason = "a search may end without a move")]
    fn narrow(
        &mut self,
        game: &G,
        bounds: &mut Bounds,
        goals: &mut Goals,
    ) -> Option<Option<G::Move>> {
        if self.is_settled(game, *bounds) {
            return None;
        }
        let runner = &mut self.runner;
        let found = match goals.next(*bounds, runner.lines, &runner.budget)? {
            Step::Search { goal, nodes } => runner.search(game, goal, nodes),
            Step::Explore { nodes } => runner.explore(game, nodes),
        };
        match found {
            Ok((found, mv)) => {
                let is_better = found.lower() > bounds.lower();
                *bounds = bounds.intersect(found);
                return Some(mv.filter(|_| is_better));
            }
            Err(Halt::TooDeep) => goals.reached_ply_limit(),
            Err(_) => {}
        }
        Some(None)
    }

    fn is_settled(&self, game: &G, bounds: Bounds) -> bool {
        let has_outcome = bounds.outcome(game.turn()).is_some();
        let must_make_progress = self.runner.lines.repeat && bounds.lower() > Score::DRAW;
        bounds.lower() >= bounds.upper() || self.outcome_only && has_outcome && !must_make_progress
    }

    /// Records the root's bounds, and the move that achieves them if that has changed.
    fn publish(&mut self, bounds: Bounds, best_move: Option<G::Move>) {
        let report = &mut self.runner.report;
        report.value.bounds = bounds;
        report.depth = depth_searched(bounds);
        if let Some(mv) = best_move {
            report.line.clear();
            report.line.push(mv.clone());
            report.best_move = Some(mv);
        }
    }

    /// Tries the moves in a random order, and takes the first that is as good as the best.
    fn vary_best_move(&mut self, game: &G, rng: &mut Pcg64Mcg) {
        let bounds = self.runner.report.value.bounds;
        // Among wins too distant to count, another move might make no progress.
        let may_dawdle = self.runner.lines.repeat && bounds.lower() == Score::SLOWEST_WIN;
        if may_dawdle || !self.is_settled(game, bounds) {
            return;
        }
        let spent = self.runner.budget.nodes();
        let end = spent + spent / VARIETY_SHARE + VARIETY_NODES;
        let mut moves: Vec<_> = game.moves().collect();
        while !moves.is_empty() && !self.runner.budget.is_spent() {
            let mv = moves.swap_remove(rng.random_range(0..moves.len()));
            let is_best = self.runner.report.best_move.as_ref() == Some(&mv);
            if is_best || self.achieves(game, mv.clone(), bounds.lower(), end) {
                return self.publish(bounds, Some(mv));
            }
        }
    }

    /// Whether `mv` is proven to achieve `score` before the node count reaches `end`.
    fn achieves(&mut self, game: &G, mv: G::Move, score: Score, end: u64) -> bool {
        let child = after(game, mv);
        let needed = needed_after_move(score);
        // If the turn passes, the test is that the opponent cannot score above `-needed`.
        let goal = if child.turn() == game.turn() {
            needed
        } else {
            just_above(-needed)
        };
        let mut of_child = self.runner.known_bounds(&child);
        while is_open(of_child, goal) {
            let nodes = end.saturating_sub(self.runner.budget.nodes());
            if nodes == 0 || self.runner.budget.is_spent() {
                return false;
            }
            match self.runner.search(&child, goal, nodes) {
                Ok((found, _)) => of_child = of_child.intersect(found),
                Err(Halt::Stopped) => {}
                Err(_) => return false,
            }
        }
        seen_by(game.turn(), child.turn(), of_child).lower() >= needed
    }

    fn find_move_values(&mut self, game: &G) {
        let root = self.runner.report.value.bounds;
        for (count, mv) in game.moves().enumerate() {
            let is_best = self.runner.report.best_move.as_ref() == Some(&mv);
            let mut bounds = if is_best {
                root
            } else {
                Bounds::at_most(root.upper())
            };
            if self.runner.budget.has_time_for_move(count) {
                let child = after(game, mv.clone());
                let mut of_child = seen_by(child.turn(), game.turn(), advanced(bounds))
                    .intersect(self.runner.known_bounds(&child));
                let guess = child.outcome().map_or_else(|| child.heuristic(), |_| None);
                let mut goals = Goals::new(&self.runner.budget, guess, of_child.lower());
                while self.narrow(&child, &mut of_child, &mut goals).is_some() {}
                bounds = seen_by(game.turn(), child.turn(), of_child).delayed();
            }
            let value = Value::new(game.turn(), bounds);
            self.runner.report.moves.push((mv, value));
        }
    }

    /// Plays on with moves that keep to the root's bounds, until a limit or a repetition.
    fn extend_line(&mut self, mut game: G) {
        let mut bounds = self.runner.report.value.bounds;
        if !self.is_settled(&game, bounds) {
            return;
        }
        let mut seen = HashSet::from([game.key()]);
        while let Some(mv) = self.runner.report.line.last() {
            let mover = game.turn();
            game.play(mv.clone());
            bounds = seen_by(game.turn(), mover, advanced(bounds));
            let is_at_limit =
                self.runner.report.line.len() >= self.runner.budget.limits().ply_limit();
            let repeats = game.key().is_some_and(Key::is_exact) && !seen.insert(game.key());
            if game.outcome().is_some() || is_at_limit || repeats {
                return;
            }
            let Some(next) = self.move_reaching(&game, bounds.lower()) else {
                return;
            };
            self.runner.report.line.push(next);
        }
    }

    /// A move that reaches `goal`, which is known to be within reach, unless a limit comes first.
    fn move_reaching(&mut self, game: &G, goal: Score) -> Option<G::Move> {
        loop {
            match self.runner.search(game, goal, u64::MAX) {
                Err(Halt::Stopped) if !self.runner.budget.is_spent() => {}
                result => return result.ok()?.1,
            }
        }
    }
}

/// The least score with the same outcome as `score`.
fn outcome_goal(score: Score) -> Score {
    if score < Score::DRAW {
        Bounds::UNKNOWN.lower()
    } else {
        score.min(Score::SLOWEST_WIN)
    }
}

/// The plies within which `bounds` rule out any win or loss.
fn depth_searched(bounds: Bounds) -> u32 {
    let nearest = bounds.upper().max(-bounds.lower());
    nearest.plies().map_or(0, |plies| plies.saturating_sub(1))
}
