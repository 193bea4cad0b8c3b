//! The algorithm: look for a win in one, sample the other moves, and play the best that is safe.

use std::time::Duration;

use game_core::Game;

use super::arms::Arms;
use super::sampler::Sampler;
use crate::machinery::budget::Budget;
use crate::machinery::options::Options;
use crate::machinery::position::Position;
use crate::machinery::threads::Worker;
use crate::vocabulary::{Report, Request};

/// The playouts for all moves together, by default. `docs/performance.md` has the curve behind it.
const DEFAULT_PLAYOUTS: u64 = 200_000;
/// How far past a time limit the check for a loss in one may run.
const GRACE: Duration = Duration::from_millis(1);

#[derive(Debug)]
pub struct SolverState<G> {
    /// The most playouts for each move.
    pub iterations: Option<u32>,
    pub options: Options<G>,
}

impl<G: Game> SolverState<G> {
    /// Chooses a move in an unfinished game. Its mean result for the first player comes with it.
    pub fn search(&self, game: &G, mut request: Request<'_, G::Move>) -> (Report<G::Move>, f64) {
        let budget = &match self.iterations {
            Some(_) => Budget::start(request.limits),
            None => Budget::start_or_default(request.limits, DEFAULT_PLAYOUTS),
        };
        let mut position = Position::new(game.clone());
        let moves: Vec<_> = game.moves().collect();

        // 1. Find the moves that end the game.
        let mut arms = Arms::new(game.turn(), moves.len());
        for (count, mv) in moves.iter().enumerate() {
            if budget.poll(count).is_err() {
                break;
            }
            position.play(mv.clone());
            arms.push(position.game().outcome());
            position.unplay();
        }

        // 2. Have a safe move in hand, in case the playouts leave no time to find one.
        let mut loses = |index: usize| allows_win_in_one(&mut position, moves[index].clone());
        let safe = best_safe_move(&mut arms, budget, &mut loses);

        // 3. Give every other move the same number of playouts.
        if !arms.wins_at_once(safe) || request.all_moves {
            let total = budget.limits().nodes.unwrap_or(u64::MAX);
            let quotas = arms.quotas(total, self.iterations.map_or(u64::MAX, u64::from));
            let races_clock = request.limits.time_for_move().is_some();
            let sampler = Sampler::new(budget, self.options.seed, quotas, races_clock);
            let work = |worker: Worker<'_, G>| sampler.work(worker.game, &worker.counter);
            let mut on_progress = || {
                arms.take_results(&sampler);
                request
                    .report_progress(|| budget.finish_report(report(&arms, &moves, arms.leader())));
            };
            let threads = &self.options.threads;
            threads.run(budget, game, &mut (), &mut on_progress, &work, &mut &work);
            arms.take_results(&sampler);
        }

        // 4. Play the move with the best mean, unless it lets the opponent win at once.
        let best = best_safe_move(&mut arms, budget, &mut loses);
        let mut report = report(&arms, &moves, best);
        if request.all_moves {
            let values = (0..).map(|index| arms.value_of_move(index));
            report.moves = moves.into_iter().zip(values).collect();
        }
        (budget.finish_report(report), arms.mean(best))
    }
}

/// Checks the leading move for a loss in one, until a checked move leads. Checking every move would
/// be quadratic.
fn best_safe_move(arms: &mut Arms, budget: &Budget, loses: &mut dyn FnMut(usize) -> bool) -> usize {
    let began = budget.elapsed();
    loop {
        let leader = arms.leader();
        if arms.is_checked(leader) {
            return leader;
        } else if budget.is_interrupted() && budget.elapsed() > began + GRACE {
            return arms.safe_leader();
        }
        arms.set_checked(leader, loses(leader));
    }
}

/// Whether the opponent can force a win on the ply after `mv`, which does not end the game.
fn allows_win_in_one<G: Game>(position: &mut Position<G>, mv: G::Move) -> bool {
    let opponent = position.game().turn().other();
    position.play(mv);
    let replies: Vec<_> = position.game().moves().collect();
    // One winning reply is enough if the opponent chooses. On an extra turn, all must be.
    let needed = if position.game().turn() == opponent {
        1
    } else {
        replies.len()
    };
    let mut wins = 0;
    for reply in replies {
        position.play(reply);
        wins += usize::from(position.game().winner() == Some(opponent));
        position.unplay();
    }
    position.unplay();
    wins >= needed
}

fn report<M: Clone>(arms: &Arms, moves: &[M], best: usize) -> Report<M> {
    let mut report = Report::new(Some(moves[best].clone()), arms.value(best));
    report.depth = 1;
    report
}
