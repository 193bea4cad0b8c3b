//! The root of a search, where each move's result and line are kept for the report.

use game_core::{Bounds, Game};

use super::eval::Eval;
use super::frontier::QUIESCENCE_PLIES;
use super::memory::Child;
use super::pvs::Attempt;
use super::searcher::Searcher;
use crate::machinery::budget::{Budget, Stopped};
use crate::machinery::hints::{match_candidates, previewed_bounds};
use crate::machinery::move_list::sort;
use crate::vocabulary::Evaluator;

/// The result of a root move's latest search.
#[derive(Clone, Copy)]
pub struct MoveResult {
    pub eval: Eval,
    /// If not, the move failed low, and `eval` is only an upper bound.
    pub is_exact: bool,
    /// Whether no guess went into it.
    pub is_solved: bool,
    /// No win or loss within this many plies can have been missed.
    pub full_width_depth: u32,
}

pub struct RootMove<M> {
    child: Child<M>,
    pub result: Option<MoveResult>,
    /// The expected play after it, last move first.
    pub line: Vec<M>,
}

impl<M> RootMove<M> {
    fn new(mv: M, bounds: Bounds) -> Self {
        Self {
            child: Child::new(mv, bounds),
            result: None,
            line: Vec::new(),
        }
    }

    pub fn mv(&self) -> &M {
        &self.child.mv
    }
}

pub struct RootMoves<M> {
    /// In the game's order, which is the same on every thread.
    pub moves: Vec<RootMove<M>>,
    /// Indices of `moves`, the best so far first.
    pub order: Vec<usize>,
    /// Whether every legal move gets its own evaluation, as in a chess program's Multi-PV mode.
    pub is_multi_pv: bool,
}

impl<M> RootMoves<M> {
    /// The game's candidates, or if `is_multi_pv` all its moves.
    pub fn new<G: Game<Move = M>>(game: &G, is_multi_pv: bool, budget: &Budget) -> Self {
        let mut moves = Vec::new();
        let mut priorities = Vec::new();
        if !is_multi_pv {
            for candidate in game.candidates() {
                priorities.push(i64::from(candidate.priority()));
                let bounds = previewed_bounds(&candidate);
                moves.push(RootMove::new(candidate.into_move(), bounds));
            }
        }
        if moves.is_empty() {
            let legal: Vec<_> = game.moves().collect();
            let mut hints = Vec::new();
            // If time runs out, the unmatched moves get no priority or bounds.
            let _ = match_candidates(game, &legal, budget, &mut hints);
            for mv in legal {
                priorities.push(i64::from(i32::MIN) - 1);
                moves.push(RootMove::new(mv, Bounds::UNKNOWN));
            }
            for hint in hints {
                priorities[hint.index] = hint.priority.into();
                moves[hint.index].child.bounds = hint.bounds;
            }
        }
        let mut order = sort(&mut priorities.into_iter());
        order.reverse();
        Self {
            moves,
            order,
            is_multi_pv,
        }
    }

    /// Moves the move at `index` to the front.
    pub fn promote(&mut self, index: usize) {
        if let Some(place) = self.order.iter().position(|&other| other == index) {
            self.order[..=place].rotate_right(1);
        }
    }
}

impl<G: Game, E: Evaluator<G>> Searcher<'_, G, E> {
    /// Searches the root's moves to the iteration's depth, and keeps the best so far in front.
    pub fn search_root(mut self, root: &mut RootMoves<G::Move>) -> Result<(), Stopped> {
        let depth = self.shared.depth;
        self.memory
            .reserve(self.longest_line() + QUIESCENCE_PLIES as usize + 1);

        let mut best = -Eval::INFINITY;
        // A move that another thread is searching goes to the back of the queue, once.
        let mut queue = root.order.clone();
        for place in 0.. {
            let Some(&index) = queue.get(place) else {
                break;
            };
            self.counter.budget().poll(place)?;
            let root_move = &mut root.moves[index];
            let may_defer = (1..root.order.len()).contains(&place);
            if may_defer && self.is_in_progress(&root_move.child, depth) {
                queue.push(index);
                continue;
            }
            let (alpha, attempt) = if place == 0 || root.is_multi_pv {
                (-Eval::INFINITY, Attempt::FullWindow)
            } else {
                (best, Attempt::NullWindow(0))
            };
            let guesses = self.guesses;
            let eval = match self.try_aspiration_window(root_move, attempt)? {
                Some(eval) => eval,
                None => {
                    self.search_move(&root_move.child, depth, alpha, Eval::INFINITY, attempt)?
                }
            };
            root_move.result = Some(MoveResult {
                eval,
                is_exact: eval > alpha,
                is_solved: self.guesses == guesses,
                full_width_depth: if self.table.may_hide_wins() { 1 } else { depth },
            });
            root_move.line.clear();
            if eval > alpha {
                root_move.line.append(&mut self.memory.lines[1]);
            }
            if eval > best {
                best = eval;
                root.promote(index);
            }
        }
        Ok(())
    }

    /// Tries an *aspiration window*: a narrow one around the move's last evaluation, which prunes
    /// more than a full one. `None` if there is none, or the evaluation has left it.
    fn try_aspiration_window(
        &mut self,
        mv: &RootMove<G::Move>,
        attempt: Attempt,
    ) -> Result<Option<Eval>, Stopped> {
        let depth = self.shared.depth;
        let may_aspire = self.shared.is_selective && attempt == Attempt::FullWindow;
        let last = mv.result.filter(|_| may_aspire);
        let volatility = &self.memory.experience.volatility;
        let Some((low, high)) = last.and_then(|last| volatility.window(last.eval, depth)) else {
            return Ok(None);
        };
        let eval = self.search_move(&mv.child, depth, low, high, attempt)?;
        Ok((low < eval && eval < high).then_some(eval))
    }
}
