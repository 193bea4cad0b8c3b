//! Helper threads, for solvers that do not ask their game to be `Send`.
//!
//! Only the builder method that turns threads on knows that the game can cross
//! threads. It records that knowledge here, as a function pointer.

use std::cell::RefCell;
use std::fmt;

use game_core::Game;
use game_support::threads::{Job, MAX_THREADS, run_beside};
use rand::Rng;
use rand_pcg::Pcg64Mcg;

use super::budget::{Budget, NodeCounter};
use super::playout::rng_for;
use crate::vocabulary::Evaluator;

/// A tree search runs on one thread for this many nodes; a shorter one does not repay starting
/// more.
const NODES_BEFORE_HELPERS: u64 = 4_000;

/// What one thread of a search has for itself.
pub struct Worker<'a, G, E = ()> {
    /// 0 for the calling thread.
    pub number: usize,
    pub game: G,
    pub evaluator: &'a mut E,
    pub counter: NodeCounter<'a>,
}

impl<S, E> Worker<'_, S, E> {
    /// Tells the evaluator the limits, and a seed that differs for each thread and `stream`.
    ///
    /// Returns a generator for the thread's own use.
    pub fn prepare_evaluator<G: Game>(&mut self, seed: u64, stream: u32) -> Pcg64Mcg
    where
        E: Evaluator<G>,
    {
        let stream = u64::from(stream) << 16 | self.number as u64;
        let mut rng = rng_for(seed, stream);
        self.evaluator.reseed(rng.next_u64());
        self.evaluator
            .watch_limits(&self.counter.budget().remaining());
        rng
    }
}

type Helper<'a, G, E> = &'a (dyn Fn(Worker<'_, G, E>) + Sync);
/// Packs up a helper with its own copies of the game and the evaluator.
type MakeJob<G, E> = for<'a> fn(usize, &G, &E, &'a Budget, Helper<'a, G, E>) -> Job<'a>;

/// How many threads search, and the means to start them.
pub struct Threads<G, E = ()> {
    count: usize,
    make_job: Option<MakeJob<G, E>>,
}

impl<G: Clone, E> Threads<G, E> {
    pub const ONE: Self = Self {
        count: 1,
        make_job: None,
    };

    pub fn new(count: usize) -> Self
    where
        G: Send,
        E: Clone + Send,
    {
        Self {
            count: count.clamp(1, MAX_THREADS),
            make_job: Some(|number, game, evaluator, budget, helper| {
                let game = game.clone();
                let mut evaluator = evaluator.clone();
                Box::new(move || {
                    helper(Worker {
                        number,
                        game,
                        evaluator: &mut evaluator,
                        counter: NodeCounter::new(budget, None),
                    })
                })
            }),
        }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    /// These threads, or only one while a tree search is too short to repay more.
    pub fn worth_starting(&self, budget: &Budget) -> Self {
        if budget.nodes() < NODES_BEFORE_HELPERS {
            Self::ONE
        } else {
            Self { ..*self }
        }
    }

    /// Begins a stage of up to `nodes` nodes, which ends early when helpers should join. Returns
    /// the threads for that stage.
    pub fn begin_stage(&self, budget: &Budget, mut nodes: u64) -> Self {
        let threads = self.worth_starting(budget);
        if threads.count < self.count {
            nodes = nodes.min(NODES_BEFORE_HELPERS - budget.nodes());
        }
        budget.begin_stage(nodes);
        threads
    }

    /// Runs `main` on this thread and `helper` on each of the others, and waits for all.
    ///
    /// When `main` returns, the stage of `budget` ends. A panic on any thread ends the others.
    pub fn run(
        &self,
        budget: &Budget,
        game: &G,
        evaluator: &mut E,
        on_progress: &mut dyn FnMut(),
        helper: Helper<'_, G, E>,
        main: &mut dyn FnMut(Worker<'_, G, E>),
    ) {
        let make_job = |number| Some(self.make_job?(number, game, evaluator, budget, helper));
        let jobs = make_jobs(self.count, &make_job);
        run_together(budget, jobs, on_progress, &mut |counter| {
            main(Worker {
                number: 0,
                game: game.clone(),
                evaluator: &mut *evaluator,
                counter,
            })
        });
    }
}

// The rest of `Threads::run` is the same for every game, and so is compiled once.

fn make_jobs<'a>(threads: usize, make_job: &dyn Fn(usize) -> Option<Job<'a>>) -> Vec<Job<'a>> {
    (1..threads).filter_map(make_job).collect()
}

fn run_together(
    budget: &Budget,
    jobs: Vec<Job<'_>>,
    on_progress: &mut dyn FnMut(),
    main: &mut dyn FnMut(NodeCounter<'_>),
) {
    // A shared reference lets a search shorten the counter's lifetime to its own.
    let on_progress = RefCell::new(on_progress);
    let on_progress = || on_progress.borrow_mut()();
    let has_helpers = !jobs.is_empty();
    // Helpers are optional, so a thread that fails to start only costs time.
    run_beside(jobs, &|| budget.cancel(), &mut |_| {
        main(NodeCounter::new(budget, Some(&on_progress)));
        if has_helpers {
            budget.end_stage();
        }
    });
}

impl<G, E> fmt::Debug for Threads<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}
