//! One call of the exact solver: chooses the goals whose proofs add up to a value.

use game_core::{Bounds, Game, Guess, Score};

use super::Exact;
use super::prover::{Halt, Prover, Shared, advanced, just_above};
use crate::book::Book;
use crate::budget::{Budget, Meter};
use crate::busy::Busy;
use crate::report::{Report, Value};
use crate::strategy::Request;
use crate::threads::{SOLO_NODES, Threads};
use crate::walk::{first_choice, known_bounds, seen_by};

/// The nodes for the first round of proofs. Each further round gets four times as many.
const FIRST_ROUND: u64 = 2_000;
/// Quick wins get this fraction of a round: they are cheap to find, and slow to reach from the far end.
const QUICK_WIN_SHARE: u64 = 16;
/// Without limits from the caller, the search of a game that has shown an endless line ends here.
const ENDLESS_GAME_NODES: u64 = 4_000_000;

/// About one node in this many is stored outside the table's corners.
const NODES_PER_LASTING_STORE: u64 = 16;

/// What is proven about a position, with a move that achieves the lower bound.
#[derive(Clone)]
struct Solution<M> {
    bounds: Bounds,
    /// A move, and what it is proven to achieve.
    witness: Option<(M, Score)>,
}

pub struct Session<'a, 'r, G: Game> {
    solver: &'a mut Exact<G>,
    request: Request<'r, G::Move>,
    budget: Budget,
    busy: Busy,
    book: Option<Book<G>>,
    report: Report<G::Move>,
}

impl<'a, 'r, G: Game> Session<'a, 'r, G> {
    pub fn new(solver: &'a mut Exact<G>, game: &G, request: Request<'r, G::Move>) -> Self {
        let budget = Budget::start(request.limits);
        let key = game
            .symmetric_key()
            .filter(|key| key.is_exact() || solver.trusts_hashes);
        solver.table.begin(key, solver.threads.count() > 1);
        let report = Report::new(first_choice(game), Value::new(game.turn(), Bounds::UNKNOWN));
        let book = solver.book.clone().filter(|book| book.is_for(game));
        Self {
            busy: Busy::new(solver.threads.count()),
            book,
            solver,
            request,
            budget,
            report,
        }
    }

    pub fn solve(mut self, game: &G) -> Report<G::Move> {
        let mut root = Solution {
            bounds: self.known(game),
            witness: None,
        };
        self.settle(game, &mut root, true);
        self.find_witness(game, &mut root);
        self.publish(&root);
        if self.request.all_moves {
            self.report.moves = game
                .moves()
                .map(|mv| (mv.clone(), self.value_of_move(game, mv, &root)))
                .collect();
        }
        if self.request.whole_line {
            self.extend_line(game.clone(), root);
        }
        self.solver
            .table
            .end(self.budget.nodes() / NODES_PER_LASTING_STORE);
        self.report.with_cost(&self.budget)
    }

    /// What the rules, the hints and the book say.
    fn known(&self, game: &G) -> Bounds {
        let entry = self.book.as_ref().and_then(|book| book.consult(game).0);
        entry.map_or_else(|| known_bounds(game, game.turn()), Bounds::exact)
    }

    fn is_settled(&self, game: &G, bounds: Bounds) -> bool {
        bounds.lower() >= bounds.upper()
            || self.solver.outcome_only && bounds.outcome(game.turn()).is_some()
    }

    /// Narrows the bounds from both ends in turn, in rounds of growing effort, until they meet.
    ///
    /// A proof that runs out of nodes is not lost: the table keeps its finished parts.
    fn settle(&mut self, game: &G, solution: &mut Solution<G::Move>, is_root: bool) {
        let ply_limit = self.budget.limits().ply_limit();
        let mut round = FIRST_ROUND;
        // Once a line has run into the ply limit, only quick wins can still be proven.
        let mut give_up_at = None;
        loop {
            for seeks_quick_win in [true, false] {
                let share = if seeks_quick_win && give_up_at.is_none() {
                    round / QUICK_WIN_SHARE
                } else {
                    round
                };
                let end = self.budget.nodes().saturating_add(share);
                while self.budget.nodes() < end && (seeks_quick_win || give_up_at.is_none()) {
                    let has_given_up = give_up_at.is_some_and(|nodes| self.budget.nodes() >= nodes);
                    if self.is_settled(game, solution.bounds)
                        || self.budget.is_spent()
                        || has_given_up
                    {
                        return;
                    }
                    let goal = match quick_goal(solution.bounds, ply_limit) {
                        _ if !seeks_quick_win => distant_goal(solution.bounds, game.heuristic()),
                        Some(goal) => goal,
                        None if give_up_at.is_some() => return,
                        None => break,
                    };
                    let end = end.min(give_up_at.unwrap_or(u64::MAX));
                    if self.prove(game, solution, goal, end - self.budget.nodes())
                        == Err(Halt::TooDeep)
                    {
                        if seeks_quick_win {
                            return;
                        }
                        let has_own_limit = self.budget.limits().is_finite()
                            || self.budget.limits().depth.is_some();
                        give_up_at = Some(if has_own_limit {
                            u64::MAX
                        } else {
                            self.budget.nodes() + ENDLESS_GAME_NODES
                        });
                    }
                    if is_root {
                        self.publish(solution);
                    }
                }
            }
            round = round.saturating_mul(4);
        }
    }

    /// Finds a move for a lower bound that came from a hint or the book.
    fn find_witness(&mut self, game: &G, solution: &mut Solution<G::Move>) {
        let lower = solution.bounds.lower();
        let goal = if self.solver.outcome_only {
            lower.min(Score::SLOWEST_WIN)
        } else {
            lower
        };
        let any_move_will_do = self.solver.outcome_only && solution.bounds.upper() < Score::DRAW;
        if !any_move_will_do
            && solution
                .witness
                .as_ref()
                .is_none_or(|&(_, achieved)| achieved < goal)
        {
            // A proof pauses whenever the table must grow.
            while self.prove(game, solution, goal, u64::MAX) == Err(Halt::Stopped)
                && !self.budget.is_spent()
            {}
        }
    }

    /// Spends up to `nodes` on whether `goal` can be reached, and adds the answer to `solution`.
    fn prove(
        &mut self,
        game: &G,
        solution: &mut Solution<G::Move>,
        goal: Score,
        nodes: u64,
    ) -> Result<(), Halt> {
        let Self {
            solver,
            request,
            budget,
            busy,
            book,
            report,
        } = self;
        solver.table.grow_to_fit(budget);
        let is_solo = solver.threads.count() == 1 || budget.nodes() < SOLO_NODES;
        let next_change = solver.table.grows_after().unwrap_or(u64::MAX);
        let next_change = if is_solo && solver.threads.count() > 1 {
            next_change.min(SOLO_NODES)
        } else {
            next_change
        };
        budget.begin_stage(nodes.min(next_change.saturating_sub(budget.nodes())));

        let shared = Shared {
            table: &solver.table,
            busy,
            book: book.as_ref(),
            ply_limit: budget.limits().ply_limit(),
        };
        let helper = |number, game, ()| {
            // Its answer reaches the main thread through the table.
            let _ = Prover::new(&shared, number, game, Meter::new(budget, None)).prove_root(goal);
        };
        let mut on_progress = || request.report_progress(|| report.clone().with_cost(budget));
        let threads = if is_solo {
            &Threads::ONE
        } else {
            &solver.threads
        };
        let (found, mv) = threads.run(budget, (game, &mut ()), &helper, |()| {
            Prover::new(
                &shared,
                0,
                game.clone(),
                Meter::new(budget, Some(&mut on_progress)),
            )
            .prove_root(goal)
        })?;

        solution.bounds = solution.bounds.intersect(found);
        if let Some(mv) = mv {
            solution.witness = Some((mv, found.lower()));
        }
        Ok(())
    }

    fn publish(&mut self, root: &Solution<G::Move>) {
        self.report.value.bounds = root.bounds;
        let horizon = |score: Score| score.plies().map(|plies| plies.saturating_sub(1));
        let horizons = [horizon(root.bounds.lower()), horizon(root.bounds.upper())];
        self.report.depth = horizons.into_iter().flatten().min().unwrap_or(0);
        if let Some((mv, _)) = &root.witness {
            self.report.best_move = Some(mv.clone());
            self.report.line.clear();
            self.report.line.push(mv.clone());
        }
    }

    fn value_of_move(&mut self, game: &G, mv: G::Move, root: &Solution<G::Move>) -> Value {
        let (mover, mut child) = (game.turn(), game.clone());
        let achieved = root
            .witness
            .as_ref()
            .filter(|(best, _)| *best == mv)
            .map(|&(_, score)| score);
        child.play(mv);
        let from_root = Bounds::new(
            achieved.unwrap_or(Bounds::UNKNOWN.lower()),
            root.bounds.upper(),
        );
        let known = self
            .known(&child)
            .intersect(seen_by(child.turn(), mover, advanced(from_root)));
        let mut solution = Solution {
            bounds: known,
            witness: None,
        };
        self.settle(&child, &mut solution, false);
        Value::new(
            mover,
            seen_by(mover, child.turn(), solution.bounds).delayed(),
        )
    }

    /// Plays best moves from the root for as long as the limits allow.
    fn extend_line(&mut self, mut game: G, mut solution: Solution<G::Move>) {
        let ply_limit = self.budget.limits().ply_limit();
        let mut last_move = self.report.best_move.clone();
        while let Some(mv) = last_move
            .take()
            .filter(|_| self.is_settled(&game, solution.bounds))
        {
            let mover = game.turn();
            game.play(mv);
            if game.outcome().is_some() || self.report.line.len() >= ply_limit {
                return;
            }
            solution = Solution {
                bounds: seen_by(game.turn(), mover, advanced(solution.bounds)),
                witness: None,
            };
            self.find_witness(&game, &mut solution);
            let is_hopeless = self.solver.outcome_only && solution.bounds.upper() < Score::DRAW;
            last_move = if is_hopeless {
                first_choice(&game)
            } else {
                solution.witness.take().map(|(mv, _)| mv)
            };
            self.report.line.extend(last_move.clone());
        }
    }
}

/// The goal that tests for the nearest win or loss still possible, if it lies within `ply_limit`.
fn quick_goal(bounds: Bounds, ply_limit: usize) -> Option<Score> {
    let (lower, upper) = (bounds.lower(), bounds.upper());
    let win = upper
        .plies()
        .filter(|_| upper > Score::DRAW)
        .map(|plies| (plies, upper));
    let loss = lower
        .plies()
        .filter(|_| lower < Score::DRAW)
        .map(|plies| (plies, just_above(lower)));
    let (plies, goal) = win
        .into_iter()
        .chain(loss)
        .min_by_key(|&(plies, _)| plies)?;
    (plies as usize <= ply_limit).then_some(goal)
}

/// The goal that finds the outcome, and after that tests whether the winner can be any quicker.
fn distant_goal(bounds: Bounds, guess: Option<Guess>) -> Score {
    let (lower, upper) = (bounds.lower(), bounds.upper());
    if lower >= Score::DRAW {
        just_above(lower)
    } else if upper <= Score::DRAW {
        upper
    } else if guess.is_some_and(|guess| guess < Guess::EVEN) {
        Score::DRAW
    } else {
        Score::SLOWEST_WIN
    }
}
