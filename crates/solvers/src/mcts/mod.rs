//! Monte-Carlo tree search with proofs (MCTS-Solver: Winands, Björnsson and Saito, 2008).

mod simulator;
mod summary;
mod tree;

use std::fmt;

use game_core::{Bounds, Game, Key};
use rand::Rng;

use self::simulator::{Shared, Simulator};
use self::tree::Tree;
use crate::budget::{Budget, Meter};
use crate::cpu::tuned;
use crate::evaluator::{Evaluator, Playouts};
use crate::memory::MemoryError;
use crate::playout::rng_for;
use crate::report::{Report, Value};
use crate::strategy::{Request, Strategy};
use crate::threads::Threads;
use crate::walk::{Walk, first_choice};

const DEFAULT_SIMULATIONS: u64 = 100_000;
const DEFAULT_BYTES: usize = 512 << 20;
const DEFAULT_EXPLORATION: f32 = 1.0;
/// The positions to look through for the new root, below the old one.
const REUSE_NODES: usize = 2_000;

/// Grows a tree towards the most promising lines, and proves what it can on the way.
///
/// It selects by UCT, or by PUCT if the evaluator gives priors. It stops as soon
/// as the outcome is proven. Without a time or node limit it runs 100,000
/// simulations, or as many as a second allows. If the game has exact keys, the
/// tree is kept from one move to the next. On one thread and without a time
/// limit, a fresh solver repeats exactly.
///
/// ```
/// use solvers::game_core::Outcome;
/// use solvers::{Limits, Mcts, Strategy};
///
/// let report = Mcts::new().search(&tictactoe::TicTacToe::new(), &Limits::new().nodes(1_000_000));
/// assert_eq!(report.value.outcome(), Some(Outcome::Draw));
/// ```
pub struct Mcts<G: Game, E = Playouts<G>> {
    evaluator: E,
    tree: Tree,
    /// Whether the caller chose the tree's size.
    is_sized: bool,
    /// The position at the tree's root.
    root: Option<G>,
    has_priors: bool,
    threads: Threads<G, E>,
    exploration: f32,
    seed: u64,
    trusts_hashes: bool,
}

impl<G: Game> Mcts<G> {
    /// Evaluates each leaf with one playout. [`Playouts`] with more games uses a game's batched playouts.
    pub fn new() -> Self {
        Self::with_evaluator(Playouts::new(1))
    }
}

impl<G: Game, E: Evaluator<G>> Mcts<G, E> {
    /// A solver on one thread, whose tree takes memory as it grows, up to 512 MiB.
    pub const fn with_evaluator(evaluator: E) -> Self {
        Self {
            evaluator,
            tree: Tree::empty(),
            is_sized: false,
            root: None,
            has_priors: false,
            threads: Threads::ONE,
            exploration: DEFAULT_EXPLORATION,
            seed: 0,
            trusts_hashes: false,
        }
    }

    /// Caps the tree, though never below the root's moves. At the cap the search goes on without growing.
    ///
    /// # Errors
    /// If that much memory cannot be reserved.
    pub fn tree_bytes(self, bytes: usize) -> Result<Self, MemoryError> {
        Ok(Self {
            tree: Tree::with_bytes(bytes)?,
            is_sized: true,
            root: None,
            ..self
        })
    }

    /// Searches one tree on `count` threads, from 1 to 256.
    #[must_use]
    pub fn threads(self, count: usize) -> Self
    where
        G: Send,
        E: Clone + Send,
    {
        Self {
            threads: Threads::new(count),
            ..self
        }
    }

    /// How much to favour moves that have had few visits, for results from -1 to 1. Clamped to 0.001 to 1,000.
    #[must_use]
    pub fn exploration(self, weight: f32) -> Self {
        Self {
            exploration: if weight.is_nan() {
                DEFAULT_EXPLORATION
            } else {
                weight.clamp(1e-3, 1e3)
            },
            ..self
        }
    }

    /// Seeds the evaluator.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Also keeps the tree, with its proofs, in a game whose keys are hashes.
    #[must_use]
    pub fn trust_hashes(self) -> Self {
        Self {
            trusts_hashes: true,
            ..self
        }
    }

    /// The memory that the tree is using, in bytes.
    pub fn bytes_in_use(&self) -> usize {
        self.tree.len() * Tree::NODE_BYTES
    }

    /// Makes `game` the root, with whatever the tree already knows of it.
    fn plant(&mut self, game: &G, budget: &Budget) -> Result<(), MemoryError> {
        let least = game.moves().count() + 1;
        if self.tree.capacity() < least {
            let usual = if self.is_sized {
                Ok(Tree::empty())
            } else {
                Tree::with_bytes(DEFAULT_BYTES)
            };
            self.root = None;
            self.tree = usual
                .ok()
                .filter(|tree| tree.capacity() >= least)
                .map_or_else(|| Tree::with_capacity(least), Ok)?;
        }
        let key = game
            .key()
            .filter(|key| key.is_exact() || self.trusts_hashes);
        let old_root = self.root.replace(game.clone());
        if let Some(index) = old_root
            .zip(key)
            .and_then(|(old, key)| self.find(old, key, budget))
        {
            self.tree.root = index;
            if self.tree.len() > self.tree.capacity() / 2 {
                self.tree.compact(self.has_priors, budget);
            }
        } else {
            self.tree.restart();
            let mut weights = Vec::new();
            self.evaluator
                .priors(game, &game.moves().collect::<Vec<_>>(), &mut weights);
            self.has_priors = !weights.is_empty();
        }
        Ok(())
    }

    /// The expanded node nearest to the root, which is at `old`, whose position has `key`.
    fn find(&self, old: G, key: Key, budget: &Budget) -> Option<usize> {
        let mut walk = Walk::new(old);
        // Each node to look at, with its parent's place in this list.
        let mut queue = vec![(self.tree.root, 0)];
        let mut places = Vec::new();
        for next in (0..REUSE_NODES).take_while(|_| !budget.is_interrupted()) {
            let index = queue.get(next)?.0;
            let ancestors = std::iter::successors(Some(next), |&at| Some(queue[at].1))
                .take_while(|&at| at != 0);
            places.extend(ancestors.map(|at| self.tree.node(queue[at].0).place()));
            walk.back_to(0);
            while let Some(place) = places.pop() {
                let mv = walk.game().moves().nth(place)?;
                walk.play(mv);
            }
            let children = self.tree.node(index).children();
            if walk.game().key() == Some(key) && !children.is_empty() {
                return Some(index);
            }
            queue.extend(
                children
                    .filter(|&child| !self.tree.node(child).children().is_empty())
                    .map(|child| (child, next)),
            );
        }
        None
    }

    fn grow(&mut self, game: &G, mut request: Request<'_, G::Move>) -> Report<G::Move> {
        let budget = Budget::start(&request.limits.or_default(DEFAULT_SIMULATIONS));
        if self.plant(game, &budget).is_err() {
            return Report::new(first_choice(game), Value::new(game.turn(), Bounds::UNKNOWN));
        }
        let (tree, seed) = (&self.tree, self.seed);
        let shared = Shared {
            tree,
            exploration: self.exploration,
            has_priors: self.has_priors,
            ply_limit: request.limits.ply_limit(),
        };
        Simulator::new(&shared, game.clone(), &mut self.evaluator).prepare_root();

        // A kept tree changes the random numbers, so that searching a position again adds something new.
        let stream = u64::from(tree.node(tree.root).visits()) << 16;
        let work = |number: usize,
                    game: G,
                    evaluator: &mut E,
                    on_progress: Option<&mut dyn FnMut()>| {
            evaluator.reseed(rng_for(seed, stream | number as u64).next_u64());
            let (mover, mut meter) = (
                game.turn(),
                Meter::new(&budget, on_progress.map(|callback| callback as _)),
            );
            let mut simulator = Simulator::new(&shared, game, evaluator);
            while tree.node(tree.root).bounds().outcome(mover).is_none() && meter.spend().is_ok() {
                tuned(
                    #[inline(always)]
                    || simulator.simulate(),
                );
            }
            simulator.finish();
        };
        let all_moves = request.all_moves;
        let mut on_progress =
            || request.report_progress(|| summary::report(tree, game).with_cost(&budget));
        let helper = |number, game, mut evaluator: E| work(number, game, &mut evaluator, None);
        self.threads
            .run(&budget, (game, &mut self.evaluator), &helper, |evaluator| {
                work(0, game.clone(), evaluator, Some(&mut on_progress))
            });

        let moves = if all_moves {
            summary::all_moves(tree, game)
        } else {
            Vec::new()
        };
        Report {
            moves,
            ..summary::report(tree, game)
        }
        .with_cost(&budget)
    }
}

impl<G: Game> Default for Mcts<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game, E: Evaluator<G>> Strategy<G> for Mcts<G, E> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        Report::of_finished(game).unwrap_or_else(|| self.grow(game, request))
    }
}

impl<G: Game, E> fmt::Debug for Mcts<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mcts")
            .field("nodes", &self.tree.len())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
