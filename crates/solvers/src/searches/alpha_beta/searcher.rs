//! One thread's state in a search, and its view of the game.

use std::ops::ControlFlow;

use game_core::{Bounds, Game, Player, Score};

use super::eval::{Eval, EvalBounds};
use super::killers::Killers;
use super::transpositions::Transpositions;
use crate::machinery::abdada::InProgress;
use crate::machinery::budget::NodeCounter;
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::hints::is_loose;
use crate::machinery::move_list::SpareLists;
use crate::machinery::position::Position;
use crate::machinery::score::{UNFINISHED, advanced, seen_by};
use crate::machinery::table::Table;
use crate::machinery::threads::Worker;
use crate::vocabulary::Evaluator;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub table: &'a Table,
    pub in_progress: &'a InProgress,
    /// Whether proofs may rest on the table's keys.
    pub trusts_keys: bool,
    /// Whether late moves may be searched less deeply.
    pub is_selective: bool,
}

/// A move, with the mover's bounds from its preview.
pub struct Child<M> {
    pub mv: M,
    pub bounds: Bounds,
}

/// What a thread keeps from one iteration to the next.
pub struct Memory<M> {
    pub killers: Killers<M>,
    pub lists: SpareLists<Child<M>>,
    /// The triangular table of principal variations: each ply's best line, last move first.
    pub lines: Vec<Vec<M>>,
}

impl<M: Clone + Eq> Memory<M> {
    pub const fn new() -> Self {
        Self {
            killers: Killers::new(),
            lists: SpareLists::new(),
            lines: Vec::new(),
        }
    }

    /// Makes `mv`, and then the best line after it, the best line at `ply`.
    #[cold]
    fn extend_line(&mut self, ply: usize, mv: &M) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv.clone());
    }
}

/// How far the search of one node's moves has got.
pub struct Node {
    pub alpha: Eval,
    pub beta: Eval,
    pub best: Eval,
    /// The index of the best move, if it beat `alpha`.
    pub best_index: Option<u32>,
    /// [`Searcher::guesses`] before the first move, and before the current one.
    guesses_at_start: u64,
    guesses_before_move: u64,
}

/// The files `pvs`, `frontier`, `ordering` and `root` each add their part of the search to this.
pub struct Searcher<'a, G: Game, E> {
    pub shared: &'a Shared<'a>,
    pub position: Position<G>,
    pub counter: NodeCounter<'a>,
    pub memory: &'a mut Memory<G::Move>,
    pub table: Transpositions<'a>,
    /// Counts the guesses that results rest on. A subtree that adds none has been solved.
    pub guesses: u64,
    evaluator: &'a mut E,
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G, E> {
    pub fn new(
        shared: &'a Shared<'a>,
        worker: Worker<'a, G, E>,
        memory: &'a mut Memory<G::Move>,
    ) -> Self {
        let Shared {
            table,
            trusts_keys,
            is_selective,
            ..
        } = *shared;
        Self {
            shared,
            position: Position::new(worker.game),
            counter: worker.counter,
            memory,
            table: Transpositions::new(table, worker.number, trusts_keys, is_selective),
            guesses: 0,
            evaluator: worker.evaluator,
        }
    }

    #[inline]
    pub fn begin_node(&self, alpha: Eval, beta: Eval) -> Node {
        Node {
            alpha,
            beta,
            best: -Eval::INFINITY,
            best_index: None,
            guesses_at_start: self.guesses,
            guesses_before_move: self.guesses,
        }
    }

    /// Adds the evaluation of one move to `node`, and breaks if that is a beta cutoff.
    #[inline(always)]
    pub fn record(
        &mut self,
        node: &mut Node,
        index: usize,
        mv: &G::Move,
        eval: Eval,
    ) -> ControlFlow<()> {
        node.best = node.best.max(eval);
        if eval > node.alpha {
            let ply = self.position.ply();
            node.best_index = Some(index as u32);
            if eval >= node.beta {
                // Guesses about other moves do not weaken a proof that this one is good enough.
                self.guesses -= node.guesses_before_move - node.guesses_at_start;
                self.memory.killers.record_cutoff(ply, mv);
                return ControlFlow::Break(());
            }
            node.alpha = eval;
            self.memory.extend_line(ply, mv);
        }
        node.guesses_before_move = self.guesses;
        ControlFlow::Continue(())
    }

    /// Whether no guess went into the result of `node`.
    #[inline]
    pub fn is_solved(&self, node: &Node) -> bool {
        self.guesses == node.guesses_at_start
    }

    /// Plays a move that will be searched to `depth`, and returns the mover's bounds for it.
    #[inline]
    pub fn enter(&mut self, child: &Child<G::Move>, depth: u32) -> EvalBounds {
        with_cpu_features(
            #[inline(always)]
            move || {
                let mover = self.position.game().turn();
                self.position.play(child.mv.clone());
                if let Some(key) = self.table.key(self.position.game(), depth) {
                    self.table.prefetch(key, depth);
                }
                self.known_after(child, mover)
            },
        )
    }

    /// What the preview, the rules and the game's bounds prove for `mover`, who has played `child`.
    #[inline(always)]
    pub fn known_after(&self, child: &Child<G::Move>, mover: Player) -> EvalBounds {
        let game = self.position.game();
        let ply = self.position.ply();
        if !is_loose(child.bounds) {
            return EvalBounds::new(advanced(child.bounds), ply);
        }
        if let Some(outcome) = game.outcome() {
            return EvalBounds::exact(Eval::of_score(Score::of(outcome, mover), ply));
        }
        // In this order, a game without bounds leaves almost nothing to compute.
        let hinted = EvalBounds::new(game.bounds().intersect(UNFINISHED), ply);
        let hinted = seen_by(mover, game.turn(), hinted);
        if child.bounds == Bounds::UNKNOWN {
            return hinted;
        }
        let previewed = EvalBounds::new(advanced(child.bounds), ply);
        EvalBounds {
            lower: hinted.clamp(previewed.lower),
            upper: hinted.clamp(previewed.upper),
        }
    }

    /// The evaluator's guess for the player to move.
    #[inline(never)]
    pub fn static_eval(&mut self) -> Eval {
        with_cpu_features(
            #[inline(always)]
            || self.evaluate(self.position.game().turn()),
        )
    }

    /// The evaluator's guess at the unfinished position, for `viewer`.
    #[inline(always)]
    pub fn evaluate(&mut self, viewer: Player) -> Eval {
        let guess = self.evaluator.evaluate_in_place(self.position.game_mut());
        seen_by(viewer, self.position.game().turn(), Eval::of_guess(guess))
    }
}
