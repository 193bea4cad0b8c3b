//! The algorithm: look for a win in one, sample the other moves, and play the best that is safe.

use super::arms::Arms;
use super::cursor::Cursor;
use super::parameters::{DEFAULT_PLAYOUTS, GRACE};
use super::sampler::Sampler;
use crate::machinery::budget::Budget;
use crate::vocabulary::{Report, Request};

/// Chooses a move in an unfinished game, by at most `iterations` playouts for each. `arms` starts
/// empty. The report names moves by their index, and the best one's mean result for the first
/// player comes with it.
pub fn search(
    cursor: &mut dyn Cursor,
    mut arms: Arms,
    iterations: Option<u32>,
    seed: u64,
    mut request: Request<'_, usize>,
) -> (Report<usize>, f64) {
    let budget = &match iterations {
        Some(_) => Budget::start(request.limits),
        None => Budget::start_or_default(request.limits, DEFAULT_PLAYOUTS),
    };

    // 1. Find the moves that end the game.
    for index in (0..arms.legal_moves).take_while(|&index| budget.poll(index).is_ok()) {
        arms.push(cursor.ending(index));
    }

    // 2. Have a safe move in hand, in case the playouts leave no time to find one.
    let safe = best_safe_move(&mut arms, budget, cursor);

    // 3. Give every other move the same number of playouts.
    if !arms.wins_at_once(safe) || request.all_moves {
        let total = budget.limits().nodes.unwrap_or(u64::MAX);
        let quotas = arms.quotas(total, iterations.map_or(u64::MAX, u64::from));
        let has_time_limit = request.limits.time_for_move().is_some();
        let sampler = Sampler::new(budget, seed, quotas, has_time_limit);
        cursor.sample(&sampler, budget, &mut || {
            arms.take_results(&sampler);
            request.report_progress(|| budget.finish_report(report(&arms, arms.leader())));
        });
        arms.take_results(&sampler);
    }

    // 4. Play the move with the best mean, unless it lets the opponent win at once.
    let best = best_safe_move(&mut arms, budget, cursor);
    let mut report = report(&arms, best);
    if request.all_moves {
        let with_value = |index| (index, arms.value_of_move(index));
        report.moves = (0..arms.legal_moves).map(with_value).collect();
    }
    (budget.finish_report(report), arms.mean(best))
}

/// Checks the leading move for a loss in one, until a checked move leads. Checking every move would
/// be quadratic.
fn best_safe_move(arms: &mut Arms, budget: &Budget, cursor: &mut dyn Cursor) -> usize {
    let began = budget.elapsed();
    loop {
        let leader = arms.leader();
        if arms.is_checked(leader) {
            return leader;
        } else if budget.is_interrupted() && budget.elapsed() > began + GRACE {
            return arms.safe_leader();
        }
        arms.set_checked(leader, cursor.allows_win_in_one(leader));
    }
}

fn report(arms: &Arms, best: usize) -> Report<usize> {
    let mut report = Report::new(Some(best), arms.value(best));
    report.depth = 1;
    report
}
