//! Holds a search to a level's budget.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::parameters::TOP_NODES;
use crate::machinery::budget::Budget;
use crate::vocabulary::{Report, Request};

/// A search of the position at hand. Code that takes one is compiled for each type of move, rather
/// than for each game.
pub type Search<'a, M> = &'a mut dyn FnMut(Request<'_, M>) -> Report<M>;

/// Searches within the caller's limits, or for about `nodes` if those would not end the search.
#[inline(never)]
pub fn at_full_strength<M: Clone>(
    search: Search<'_, M>,
    nodes: u64,
    rng: &mut Pcg64Mcg,
    mut request: Request<'_, M>,
) -> Report<M> {
    if request.limits.is_finite() {
        return search(request);
    }
    let limits = request.limits.clone().nodes(vary(nodes, rng));
    request.with_limits(&limits, search)
}

/// A random budget from `0.5 * nodes` to `1.5 * nodes`. The depth reached then varies, which
/// varies the play, and separates two levels whose budgets would end at the same depth.
pub fn vary(nodes: u64, rng: &mut Pcg64Mcg) -> u64 {
    nodes / 2 + rng.random_range(0..=nodes)
}

/// Every move's value at the greatest depth that `nodes` complete, or at `min_depth`.
///
/// A search that a node limit cuts short has seen some moves a ply deeper than others, and such
/// values cannot be compared.
#[inline(never)]
pub fn deepen<M: Clone>(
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

/// Runs `request` for at most `nodes` of what is left of `budget`.
#[inline(never)]
pub fn analyze<M: Clone>(
    search: Search<'_, M>,
    nodes: u64,
    depth: Option<u32>,
    budget: &Budget,
    request: &mut Request<'_, M>,
) -> Report<M> {
    let mut limits = budget.remaining().at_most_nodes(nodes);
    limits.depth = depth.or(limits.depth);
    let report = request.with_limits(&limits, search);
    budget.record(report.nodes);
    report
}
