//! Puts null-window searches together into a value, a best move, every move's value and a line.

use std::cell::RefCell;
use std::collections::HashSet;

use game_core::{Bounds, Key, Player};

use super::cursor::Cursor;
use super::scale::{Proof, Scale};
use super::search::{Found, Halt};
use crate::machinery::budget::Budget;
use crate::machinery::ranking::best_indices;
use crate::machinery::score::seen_by;
use crate::vocabulary::{Line, Report, Request};

/// Proves bounds on one scale, for the player to move at its cursor.
pub trait Prover<M, B: Scale> {
    fn cursor(&mut self) -> &mut dyn Cursor<M>;

    /// What is proven without search.
    fn known_bounds(&self) -> B;

    /// Whether `bounds` say all that was asked.
    fn is_settled(&self, bounds: B) -> bool;

    /// Begins a new series of goals, for a position with these `known` bounds.
    fn start_goals(&mut self, root: &Root<'_, M, B>, known: B);

    /// Spends a while on the next goal within `bounds`; `None` if no more can be proven.
    fn narrow(&mut self, root: &Root<'_, M, B>, bounds: B) -> Option<Proof<M, B>>;

    /// Spends up to `nodes` on whether `goal` can be reached. It may pause sooner, with
    /// [`Halt::Stopped`].
    fn search(&mut self, root: &Root<'_, M, B>, goal: B::Point, nodes: u64) -> Found<M, B>;
}

/// One request, and the answer so far. Its methods leave the prover's cursor at the root.
pub struct Root<'r, M, B> {
    pub budget: Budget,
    pub report: Report<M>,
    /// The report's value. Its lower end is always what the best move achieves.
    pub bounds: B,
    mover: Player,
    request: RefCell<Request<'r, M>>,
}

impl<'r, M: Clone + Eq, B: Scale> Root<'r, M, B> {
    pub fn new(request: Request<'r, M>, mover: Player) -> Self {
        Self {
            budget: Budget::start(request.limits),
            report: Report::new(None, B::UNKNOWN.to_value(mover)),
            bounds: B::UNKNOWN,
            mover,
            request: RefCell::new(request),
        }
    }

    /// Narrows the root's bounds, starting from what the move `first` is known to achieve.
    ///
    /// The `known` lower bound comes without a move, so it only guides the goals.
    pub fn find_best_move(&mut self, prover: &mut dyn Prover<M, B>, known: B, first: Option<M>) {
        let Some(first) = first.or_else(|| prover.cursor().first_choice()) else {
            return;
        };
        prover.cursor().play(first.clone());
        let achieved = seen_by(self.mover, prover.cursor().turn(), prover.known_bounds());
        prover.cursor().rewind();
        let bounds = B::new(achieved.delayed().lower(), known.upper());
        self.publish(bounds, Some(first));

        prover.start_goals(self, known);
        while !prover.is_settled(self.bounds)
            && let Some((found, mv)) = prover.narrow(self, self.bounds)
        {
            let is_better = found.lower() > self.bounds.lower();
            self.publish(self.bounds.intersect(found), mv.filter(|_| is_better));
        }
    }

    /// Finds every move's value if `all_moves`, and the `count` best moves with their lines, which
    /// end as in [`Self::extend_line`].
    pub fn analyze(
        &mut self,
        prover: &mut dyn Prover<M, B>,
        all_moves: bool,
        count: usize,
        counts: fn(Key) -> bool,
    ) {
        if !all_moves && count == 0 {
            return;
        }
        let moves = self.solve_moves(prover, if all_moves { usize::MAX } else { count });
        let rank = |index: usize| {
            let (mv, bounds) = &moves[index];
            (self.is_best(mv), bounds.to_value(self.mover))
        };
        for index in best_indices(moves.len(), count, rank) {
            let (mv, bounds) = moves[index].clone();
            let mut line = vec![mv];
            self.follow(prover, &mut line, bounds, counts);
            let line = Line::new(line, bounds.to_value(self.mover));
            self.report.lines.push(line);
        }
        for (mv, bounds) in moves.into_iter().take_while(|_| all_moves) {
            self.report.moves.push((mv, bounds.to_value(self.mover)));
        }
    }

    fn is_best(&self, mv: &M) -> bool {
        self.report.best_move.as_ref() == Some(mv)
    }

    /// Solves the position after each legal move, until `count` others are proven to be no worse.
    fn solve_moves(&self, prover: &mut dyn Prover<M, B>, count: usize) -> Vec<(M, B)> {
        // What the moves so far are proven to achieve, in falling order.
        let mut achieved = vec![self.bounds.lower()];
        let mut solved = Vec::new();
        for (done, mv) in prover.cursor().moves().into_iter().enumerate() {
            let mut bounds = if self.is_best(&mv) {
                self.bounds
            } else {
                B::at_most(self.bounds.upper())
            };
            if self.budget.has_time_for_move(done) {
                let to_beat = achieved.get(count - 1).filter(|_| !self.is_best(&mv));
                prover.cursor().play(mv.clone());
                let next = prover.cursor().turn();
                let of_move = |of_child: B| seen_by(self.mover, next, of_child).delayed();
                let mut of_child =
                    seen_by(next, self.mover, bounds.advanced()).intersect(prover.known_bounds());
                prover.start_goals(self, of_child);
                while !prover.is_settled(of_child)
                    && to_beat.is_none_or(|&least| of_move(of_child).upper() > least)
                    && let Some((found, _)) = prover.narrow(self, of_child)
                {
                    of_child = of_child.intersect(found);
                }
                prover.cursor().rewind();
                bounds = of_move(of_child);
            }
            if !self.is_best(&mv) {
                let rank = achieved.partition_point(|&other| other >= bounds.lower());
                achieved.insert(rank, bounds.lower());
            }
            solved.push((mv, bounds));
        }
        solved
    }

    /// Plays on with moves that keep to the root's bounds, until a limit or a repetition of a key
    /// that `counts`. Returns whether the line would never end.
    pub fn extend_line(&mut self, prover: &mut dyn Prover<M, B>, counts: fn(Key) -> bool) -> bool {
        let mut line = self.report.line.clone();
        let is_endless = self.follow(prover, &mut line, self.bounds, counts);
        self.report.line = line;
        is_endless
    }

    /// Extends a `line` of one move, which has these `bounds`.
    fn follow(
        &self,
        prover: &mut dyn Prover<M, B>,
        line: &mut Vec<M>,
        mut bounds: B,
        counts: fn(Key) -> bool,
    ) -> bool {
        if !prover.is_settled(bounds) {
            return false;
        }
        let mut seen: HashSet<_> = prover.cursor().key().into_iter().collect();
        let mut is_endless = false;
        while let Some(mv) = line.last() {
            let cursor = prover.cursor();
            let mover = cursor.turn();
            cursor.play(mv.clone());
            if cursor.is_over() {
                break;
            }
            let limits = self.budget.limits();
            let repeats = (cursor.key()).is_some_and(|key| counts(key) && !seen.insert(key));
            if repeats || line.len() >= limits.ply_limit() {
                is_endless = !limits.has_depth_limit();
                break;
            }
            bounds = seen_by(cursor.turn(), mover, bounds.advanced());
            let Some(next) = self.move_reaching(prover, bounds.lower()) else {
                break;
            };
            line.push(next);
        }
        prover.cursor().rewind();
        is_endless
    }

    /// A move at the cursor that reaches `goal`, which is known to be within reach, unless a limit
    /// comes first.
    pub fn move_reaching(&self, prover: &mut dyn Prover<M, B>, goal: B::Point) -> Option<M> {
        loop {
            match prover.search(self, goal, u64::MAX) {
                Err(Halt::Stopped) if !self.budget.is_spent() => {}
                result => return result.ok()?.1,
            }
        }
    }

    /// Records the root's bounds, and the move that achieves them if that has changed.
    pub fn publish(&mut self, bounds: B, best_move: Option<M>) {
        self.bounds = bounds;
        self.report.value = bounds.to_value(self.mover);
        self.report.depth = depth_searched(self.report.value.bounds);
        if let Some(mv) = best_move {
            self.report.line.clear();
            self.report.line.push(mv.clone());
            self.report.best_move = Some(mv);
        }
    }

    /// Gives the caller the answer so far, with `more_nodes` that the budget has not yet counted.
    pub fn report_progress(&self, more_nodes: u64) {
        self.request.borrow_mut().report_progress(|| {
            let mut report = self.budget.finish_report(self.report.clone());
            report.nodes += more_nodes;
            report
        });
    }

    pub fn finish(self) -> Report<M> {
        self.budget.finish_report(self.report)
    }
}

/// The plies within which `bounds` rule out any win or loss.
fn depth_searched(bounds: Bounds) -> u32 {
    let nearest = bounds.upper().max(-bounds.lower());
    nearest.plies().map_or(0, |plies| plies.saturating_sub(1))
}
