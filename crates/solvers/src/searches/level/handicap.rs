//! Holds a search to a level's budget.

use game_core::Game;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::budgets::{LevelBudget, MAX_LEVEL, TOP_NODES, TOP_SIMULATIONS, width};
use super::choice::{choose, typical_change};
use crate::machinery::budget::Budget;
use crate::machinery::forced::without_search;
use crate::machinery::playout::rng_for;
use crate::vocabulary::{Limits, Report, Request, Strategy};

/// Keeps these random numbers apart from those that the searches draw from the same seed.
const STREAM: u64 = u64::MAX;

/// A [`Level`](crate::Level) without its searches.
#[derive(Debug)]
pub struct Handicap {
    level: u32,
    rng: Pcg64Mcg,
}

impl Handicap {
    /// `level` is clamped to lie from 1 to [`MAX_LEVEL`].
    pub fn new(level: u32, seed: u64) -> Self {
        Self {
            level: level.clamp(1, MAX_LEVEL),
            rng: rng_for(seed, STREAM),
        }
    }

    pub(super) fn level(&self) -> u32 {
        self.level
    }

    /// Plays at this level, with whichever search suits the game.
    pub fn run<G: Game>(
        &mut self,
        alpha_beta: &mut dyn Strategy<G>,
        mcts: &mut dyn Strategy<G>,
        game: &G,
        mut request: Request<'_, G::Move>,
    ) -> Report<G::Move> {
        if let Some(report) = without_search(game, &request) {
            return report;
        }
        let has_heuristic = game.heuristic().is_some();
        let Some(allowed) = LevelBudget::of(self.level) else {
            return if has_heuristic {
                self.at_full_strength(alpha_beta, TOP_NODES, game, request)
            } else {
                self.at_full_strength(mcts, TOP_SIMULATIONS, game, request)
            };
        };

        let budget = Budget::start(request.limits);
        let width = width(game.moves().count());
        let mut report;
        let mut error = None;
        if has_heuristic {
            let nodes = self.vary(allowed.nodes * width);
            error = Some(allowed.error * typical_change(game, &budget, &mut self.rng));
            report = deepen(
                alpha_beta,
                allowed.depth,
                nodes,
                game,
                &budget,
                &mut request,
            );
        } else {
            // Few simulations confuse close moves by themselves, so no error is added.
            let limits = within(&budget, self.vary(allowed.simulations * width));
            report = forward(mcts, game, &limits, true, &mut request);
            budget.record(report.nodes);
        }
        let is_careful = self.level > 1;
        choose(&mut report, game, error, is_careful, &budget, &mut self.rng);
        if !request.all_moves {
            report.moves.clear();
        }
        budget.finish_report(report)
    }

    /// Searches within the caller's limits, or for about `nodes` if those would not end the search.
    fn at_full_strength<G: Game>(
        &mut self,
        search: &mut dyn Strategy<G>,
        nodes: u64,
        game: &G,
        mut request: Request<'_, G::Move>,
    ) -> Report<G::Move> {
        if request.limits.is_finite() {
            return search.run(game, request);
        }
        let limits = request.limits.clone().nodes(self.vary(nodes));
        forward(search, game, &limits, request.all_moves, &mut request)
    }

    /// A random budget from `0.5 * nodes` to `1.5 * nodes`. The depth reached then varies, which
    /// varies the play, and separates two levels whose budgets would end at the same depth.
    fn vary(&mut self, nodes: u64) -> u64 {
        nodes / 2 + self.rng.random_range(0..=nodes)
    }
}

/// Every move's value at the greatest depth that `nodes` complete, or at `min_depth`.
///
/// A search that a node limit cuts short has seen some moves a ply deeper than others, and such
/// values cannot be compared.
fn deepen<G: Game>(
    search: &mut dyn Strategy<G>,
    min_depth: u32,
    nodes: u64,
    game: &G,
    budget: &Budget,
    request: &mut Request<'_, G::Move>,
) -> Report<G::Move> {
    let deepest = budget.limits().ply_limit() as u32;
    let mut analyze = |depth: u32, nodes| {
        let limits = within(budget, nodes).depth(depth);
        let report = forward(search, game, &limits, true, request);
        budget.record(report.nodes);
        report
    };
    let mut report = analyze(deepest.min(1), TOP_NODES);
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
        let deeper = analyze(depth, left);
        if deeper.depth < depth && !deeper.value.is_proven() {
            break;
        }
        report = deeper;
    }
    report
}

/// What is left of `budget`, but at most `nodes`.
fn within(budget: &Budget, nodes: u64) -> Limits {
    let left = budget.remaining();
    let nodes = nodes.min(left.nodes.unwrap_or(u64::MAX));
    left.nodes(nodes)
}

/// Runs `request` under other limits.
fn forward<G: Game>(
    search: &mut dyn Strategy<G>,
    game: &G,
    limits: &Limits,
    all_moves: bool,
    request: &mut Request<'_, G::Move>,
) -> Report<G::Move> {
    let mut inner = Request::new(limits).history(request.history);
    inner.all_moves = all_moves;
    inner.whole_line = request.whole_line;
    let mut on_progress = |so_far: &Report<G::Move>| request.report_progress(|| so_far.clone());
    search.run(game, inner.on_progress(&mut on_progress))
}
