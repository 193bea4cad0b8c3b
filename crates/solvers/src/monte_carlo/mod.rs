//! Flat Monte-Carlo: scores each move by random playouts.

mod sampler;

use std::time::Duration;

use game_core::{Bounds, Game, Guess, Player, Score, Tally};

use self::sampler::Sampler;
use crate::budget::Budget;
use crate::limits::DEFAULT_TIME;
use crate::report::{Report, Value};
use crate::strategy::{Request, Strategy};
use crate::threads::Threads;
use crate::walk::Walk;

/// The playouts for all moves together, by default. `docs/performance.md` has the curve that chose it.
const DEFAULT_PLAYOUTS: u64 = 200_000;
/// How far past a time limit the check for a loss in one may run.
const GRACE: Duration = Duration::from_millis(1);

/// Plays random games after each move, and picks the move with the best mean result.
///
/// It takes a win in one, and allows the opponent none that it can prevent,
/// unless a time limit leaves no time to look. By default it spreads 200,000
/// playouts over the moves, or as many as a second allows. Without a time limit,
/// one seed gives one result on any CPU and any number of threads. With a depth
/// limit, playouts that reach it count as draws.
///
/// ```
/// use connect4::Connect4;
/// use solvers::{Limits, MonteCarlo, Strategy};
///
/// let mut player = MonteCarlo::new().iterations(10_000).seed(7).threads(2);
/// assert_eq!(player.search(&Connect4::new(), &Limits::new()).best_move, Some(3));
/// ```
#[derive(Debug)]
pub struct MonteCarlo<G> {
    iterations: Option<u32>,
    seed: u64,
    threads: Threads<G>,
}

/// A move, and what is known of it.
#[derive(Clone)]
pub(crate) struct Arm<M> {
    pub mv: M,
    /// For the player who makes the move.
    bounds: Bounds,
    /// Whether the replies have been checked for a win.
    is_vetted: bool,
    pub tally: Tally,
}

impl<G: Game> MonteCarlo<G> {
    /// A player on one thread, with seed 0.
    pub const fn new() -> Self {
        Self {
            iterations: None,
            seed: 0,
            threads: Threads::ONE,
        }
    }

    /// Plays at most this many playouts for each move, in place of the default budget.
    #[must_use]
    pub fn iterations(self, playouts: u32) -> Self {
        Self {
            iterations: Some(playouts),
            ..self
        }
    }

    /// Draws its random numbers from `seed`.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays on `count` threads, from 1 to 256.
    #[must_use]
    pub fn threads(self, count: usize) -> Self
    where
        G: Send,
    {
        Self {
            threads: Threads::new(count),
            ..self
        }
    }

    /// Samples the moves of an unfinished game. Returns the chosen one beside the report.
    pub(crate) fn choose(
        &self,
        game: &G,
        mut request: Request<'_, G::Move>,
    ) -> (Arm<G::Move>, Report<G::Move>) {
        let (budget, mover) = (Budget::start(request.limits), game.turn());
        let mut walk = Walk::new(game.clone());
        let mut arms: Vec<_> = game.moves().map(|mv| Arm::new(&mut walk, mv)).collect();

        // A safe move is in hand before the playouts begin, in case they leave no time to find one.
        let first_safe = best_vetted(&mut arms, &mut walk, &budget);
        if arms[first_safe].bounds.lower() <= Score::DRAW || request.all_moves {
            let sampler = self.sampler(&budget, &arms);
            let add_results = |arms: &mut [Arm<G::Move>]| {
                for (place, tally) in sampler.results() {
                    arms[place].tally = tally;
                }
            };
            self.threads.run(
                &budget,
                (game, &mut ()),
                &|_, game, ()| sampler.work(game, || {}),
                |()| {
                    sampler.work(game.clone(), || {
                        if budget.progress_is_due() {
                            add_results(&mut arms);
                            request.report_progress(|| {
                                report(&arms, leader(&arms, mover, |_| true), mover)
                                    .with_cost(&budget)
                            });
                        }
                    });
                },
            );
            add_results(&mut arms);
        }

        let best = best_vetted(&mut arms, &mut walk, &budget);
        let mut report = report(&arms, best, mover);
        if request.all_moves {
            report.moves = arms
                .iter()
                .map(|arm| (arm.mv.clone(), arm.value(mover, arm.bounds)))
                .collect();
        }
        (arms.swap_remove(best), report.with_cost(&budget))
    }

    fn sampler<'a>(&self, budget: &'a Budget, arms: &[Arm<G::Move>]) -> Sampler<'a> {
        let limits = budget.limits();
        let is_default = self.iterations.is_none() && !limits.is_finite();
        let total = if is_default {
            DEFAULT_PLAYOUTS
        } else {
            limits.nodes.unwrap_or(u64::MAX)
        };
        let places: Vec<_> = (0..arms.len())
            .filter(|&place| !arms[place].ends_game())
            .collect();
        let count = places.len() as u64;
        let quota = |nth: u64| {
            (total / count + u64::from(nth < total % count))
                .min(self.iterations.map_or(u64::MAX, u64::from))
        };
        let quotas = places.into_iter().zip((0..count).map(quota)).collect();
        Sampler::new(
            budget,
            self.seed,
            quotas,
            is_default.then_some(DEFAULT_TIME),
        )
    }
}

impl<M: Clone> Arm<M> {
    fn new<G: Game<Move = M>>(walk: &mut Walk<G>, mv: M) -> Self {
        let mover = walk.game().turn();
        walk.play(mv.clone());
        let ending = walk
            .game()
            .outcome()
            .map(|outcome| Bounds::exact(Score::of(outcome, mover).delayed()));
        walk.back();
        let bounds = ending.unwrap_or(Bounds::new(Score::loss_in(2), Score::win_in(2)));
        Self {
            mv,
            bounds,
            is_vetted: ending.is_some(),
            tally: Tally::default(),
        }
    }

    fn ends_game(&self) -> bool {
        self.bounds
            .score()
            .is_some_and(|score| score != Score::loss_in(2))
    }

    /// Looks for a reply that wins on the spot.
    fn vet<G: Game<Move = M>>(&mut self, walk: &mut Walk<G>) {
        let opponent = walk.game().turn().other();
        walk.play(self.mv.clone());
        let replies: Vec<_> = walk.game().moves().collect();
        let is_opponents_turn = walk.game().turn() == opponent;
        let mut wins_for_opponent = |reply| {
            walk.play(reply);
            let winner = walk.game().winner();
            walk.back();
            winner == Some(opponent)
        };
        let mut replies = replies.into_iter();
        if if is_opponents_turn {
            replies.any(&mut wins_for_opponent)
        } else {
            replies.all(&mut wins_for_opponent)
        } {
            self.bounds = Bounds::exact(Score::loss_in(2));
        }
        walk.back();
        self.is_vetted = true;
    }

    /// The mean result for the first player, or the result itself if it is known and there were no playouts.
    pub fn mean(&self, mover: Player) -> f64 {
        match self.bounds.outcome(mover) {
            Some(outcome) if self.tally.games() == 0 => outcome.value().into(),
            _ => self.tally.mean(),
        }
    }

    fn value(&self, mover: Player, bounds: Bounds) -> Value {
        let value = Value::new(mover, bounds);
        let guess = Guess::from_expected(self.mean(mover) * f64::from(mover.sign()));
        if self.tally.games() > 0 || self.ends_game() {
            value.with_guess(guess)
        } else {
            value
        }
    }
}

/// The best of the arms that `is_eligible`: proofs first, then the mean, then the game's order.
fn leader<M: Clone>(
    arms: &[Arm<M>],
    mover: Player,
    is_eligible: impl Fn(&Arm<M>) -> bool,
) -> usize {
    let merit = |arm: &Arm<M>| {
        (
            is_eligible(arm),
            arm.bounds.score().unwrap_or(Score::DRAW),
            arm.mean(mover) * f64::from(mover.sign()),
        )
    };
    (0..arms.len())
        .reduce(|best, next| {
            if merit(&arms[next]) > merit(&arms[best]) {
                next
            } else {
                best
            }
        })
        .unwrap_or(0)
}

/// The best arm that has been vetted. Vetting only leaders keeps the cost linear in the number of moves.
fn best_vetted<G: Game>(arms: &mut [Arm<G::Move>], walk: &mut Walk<G>, budget: &Budget) -> usize {
    let (mover, began) = (walk.game().turn(), budget.elapsed());
    loop {
        let best = leader(arms, mover, |_| true);
        if arms[best].is_vetted {
            return best;
        } else if budget.is_interrupted() && budget.elapsed() > began + GRACE {
            return leader(arms, mover, |arm| {
                arm.is_vetted && arm.bounds.upper() >= Score::DRAW
            });
        }
        arms[best].vet(walk);
    }
}

fn report<M: Clone>(arms: &[Arm<M>], best: usize, mover: Player) -> Report<M> {
    let upper = arms
        .iter()
        .map(|arm| arm.bounds.upper())
        .max()
        .unwrap_or(Score::DRAW);
    let value = arms[best].value(mover, Bounds::new(arms[best].bounds.lower(), upper));
    Report {
        depth: 1,
        ..Report::new(Some(arms[best].mv.clone()), value)
    }
}

impl<G: Game> Default for MonteCarlo<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strategy<G> for MonteCarlo<G> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move>) -> Report<G::Move> {
        Report::of_finished(game).unwrap_or_else(|| self.choose(game, request).1)
    }
}

/// The results of `iterations` playouts after the move at `place`, the same that [`MonteCarlo`] would get.
pub(crate) fn sample_move<G: Game>(game: &G, place: usize, iterations: u32, seed: u64) -> Tally {
    let budget = Budget::start(&crate::Limits::new());
    let sampler = Sampler::new(&budget, seed, vec![(place, iterations.into())], None);
    sampler.work(game.clone(), || {});
    sampler.results()[0].1
}
