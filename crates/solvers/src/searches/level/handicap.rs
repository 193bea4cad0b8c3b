//! Holds a search to a level's budget.

use game_core::Game;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::choice::{choose, typical_change};
use super::parameters::{LevelBudget, TOP_NODES, TOP_SIMULATIONS, width};
use crate::machinery::budget::Budget;
use crate::machinery::forced::without_search;
use crate::machinery::position::legal_moves;
use crate::machinery::ranking::Ranking;
use crate::vocabulary::{Limits, Report, Request, Strategy};

/// A search of the position at hand. Code that takes one is compiled for each type of move, rather
/// than for each game.
type Search<'a, M> = &'a mut dyn FnMut(Request<'_, M>) -> Report<M>;

/// Plays at `level`, with whichever search suits the game.
pub fn run<G: Game>(
    level: u32,
    rng: &mut Pcg64Mcg,
    alpha_beta: &mut dyn Strategy<G>,
    mcts: &mut dyn Strategy<G>,
    game: &G,
    mut request: Request<'_, G::Move>,
) -> Report<G::Move> {
    if let Some(report) = without_search(game, &request) {
        return report;
    }
    let has_heuristic = game.heuristic().is_some();
    let search: Search<'_, _> = &mut |request| {
        if has_heuristic {
            alpha_beta.run(game, request)
        } else {
            mcts.run(game, request)
        }
    };
    let Some(allowed) = LevelBudget::of(level) else {
        let nodes = if has_heuristic {
            TOP_NODES
        } else {
            TOP_SIMULATIONS
        };
        return at_full_strength(search, nodes, rng, request);
    };

    let ranking = Ranking::prepare(&mut request);
    let budget = Budget::start(request.limits);
    let width = width(legal_moves(game).len());
    let mut error = None;
    let mut report = if has_heuristic {
        let nodes = vary(allowed.nodes * width, rng);
        error = Some(allowed.error * typical_change(game, &budget, rng));
        deepen(search, allowed.depth, nodes, &budget, &mut request)
    } else {
        // Few simulations confuse close moves by themselves, so no error is added.
        let simulations = vary(allowed.simulations * width, rng);
        analyze(search, simulations, None, &budget, &mut request)
    };
    let is_careful = level > 1;
    choose(&mut report, game, error, is_careful, &budget, rng);
    budget.finish_report(ranking.finish(report))
}

/// Searches within the caller's limits, or for about `nodes` if those would not end the search.
#[inline(never)]
fn at_full_strength<M: Clone>(
    search: Search<'_, M>,
    nodes: u64,
    rng: &mut Pcg64Mcg,
    mut request: Request<'_, M>,
) -> Report<M> {
    if request.limits.is_finite() {
        return search(request);
    }
    let limits = request.limits.clone().nodes(vary(nodes, rng));
    forward(search, &limits, request.all_moves, &mut request)
}

/// A random budget from `0.5 * nodes` to `1.5 * nodes`. The depth reached then varies, which
/// varies the play, and separates two levels whose budgets would end at the same depth.
fn vary(nodes: u64, rng: &mut Pcg64Mcg) -> u64 {
    nodes / 2 + rng.random_range(0..=nodes)
}

/// Every move's value at the greatest depth that `nodes` complete, or at `min_depth`.
///
/// A search that a node limit cuts short has seen some moves a ply deeper than others, and such
/// values cannot be compared.
#[inline(never)]
fn deepen<M: Clone>(
    search: Search<'_, M>,
    min_depth: u32,
    nodes: u64,
    budget: &Budget,
    request: &mut Request<'_, M>,
) -> Report<M> {
    let deepest = budget.limits().ply_limit() as u32;
    let mut report = analyze(search, TOP_NODES, Some(deepest.min(1)), budget, request);
    for depth in 2..=deepest {
        let allowed = if depth <= min_depth {
            TOP_NODES / 2
        } else {
            nodes
        };
        let left = allowed.saturating_sub(budget.nodes());
        if report.value.is_proven() || left == 0 || budget.is_spent() {
            break;
        }
        let deeper = analyze(search, left, Some(depth), budget, request);
        if deeper.depth < depth && !deeper.value.is_proven() {
            break;
        }
        report = deeper;
    }
    report
}

/// Every move's value, for at most `nodes` of what is left of `budget`.
#[inline(never)]
fn analyze<M: Clone>(
    search: Search<'_, M>,
    nodes: u64,
    depth: Option<u32>,
    budget: &Budget,
    request: &mut Request<'_, M>,
) -> Report<M> {
    let mut limits = budget.remaining();
    limits.nodes = Some(nodes.min(limits.nodes.unwrap_or(u64::MAX)));
    limits.depth = depth.or(limits.depth);
    let report = forward(search, &limits, true, request);
    budget.record(report.nodes);
    report
}

/// Runs `request` under other limits.
fn forward<M: Clone>(
    search: Search<'_, M>,
    limits: &Limits,
    all_moves: bool,
    request: &mut Request<'_, M>,
) -> Report<M> {
    let mut inner = request.without_callback();
    inner.limits = limits;
    inner.all_moves = all_moves;
    search(inner.on_progress(&mut |so_far| request.report_progress(|| so_far.clone())))
}
