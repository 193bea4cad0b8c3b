//! Helper threads for solvers that do not ask their game to be `Send`.
//!
//! Only the builder method that turns threads on knows that the game can cross
//! threads. It records that knowledge here, as a function pointer.

use std::fmt;
use std::thread;

use crate::budget::Budget;

pub const MOST_THREADS: usize = 256;
/// A shorter tree search does not repay starting threads.
pub const SOLO_NODES: u64 = 4_000;
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

/// A helper's job, given its number from 1 and its own copies of the game and the evaluator.
type Helper<'a, G, E> = &'a (dyn Fn(usize, G, E) + Sync);
type Spawn<G, E> = fn(usize, &G, &mut E, Helper<'_, G, E>, &mut dyn FnMut(&mut E));

/// How many threads search, and the means to start them.
pub struct Threads<G, E = ()> {
    count: usize,
    spawn: Option<Spawn<G, E>>,
}

impl<G, E> Threads<G, E> {
    pub const ONE: Self = Self {
        count: 1,
        spawn: None,
    };

    pub fn new(count: usize) -> Self
    where
        G: Clone + Send,
        E: Clone + Send,
    {
        let count = count.clamp(1, MOST_THREADS);
        Self {
            count,
            spawn: (count > 1).then_some(spawn::<G, E>),
        }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    /// Runs `main` on this thread and `helper` on each of the others, and waits for all.
    /// When `main` returns or panics, the stage of `budget` ends.
    pub fn run<T>(
        &self,
        budget: &Budget,
        (game, evaluator): (&G, &mut E),
        helper: Helper<'_, G, E>,
        main: impl FnOnce(&mut E) -> T,
    ) -> T {
        let Some(spawn) = self.spawn else {
            return main(evaluator);
        };
        let (mut main, mut result) = (Some(main), None);
        spawn(self.count, game, evaluator, helper, &mut |evaluator| {
            let _guard = EndsStage(budget);
            result = main.take().map(|main| main(evaluator));
        });
        result.expect("`spawn` calls `main` once")
    }
}

fn spawn<G: Clone + Send, E: Clone + Send>(
    count: usize,
    game: &G,
    evaluator: &mut E,
    helper: Helper<'_, G, E>,
    main: &mut dyn FnMut(&mut E),
) {
    thread::scope(|scope| {
        for number in 1..count {
            let (game, evaluator) = (game.clone(), evaluator.clone());
            // No search needs its helpers, so one that the system refuses only costs time.
            let _ = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || helper(number, game, evaluator));
        }
        main(evaluator);
    });
}

struct EndsStage<'a>(&'a Budget);

impl Drop for EndsStage<'_> {
    fn drop(&mut self) {
        self.0.end_stage();
    }
}

impl<G, E> fmt::Debug for Threads<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}
