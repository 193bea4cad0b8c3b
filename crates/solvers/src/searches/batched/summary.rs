//! Reads a policy, a move and a report off a search.

use game_core::{Bounds, Game, Score};

use super::search::Search;
use super::tree::{Node, ROOT, normalised};
use super::{gumbel, sampling};
use crate::machinery::mcts::{report_of_line, unsearched_report, value_of_node};
use crate::machinery::ranking::best_indices;
use crate::machinery::score::{advanced, seen_by};
use crate::vocabulary::{Line, Report, Value};

/// The search's policy: a probability for each root move. The root must have been evaluated.
pub fn policy<G: Game>(search: &Search<G>) -> Vec<f32> {
    let root = &search.tree.nodes[ROOT];
    let children = search.tree.children(ROOT);
    let unless_lost = |weight: fn(&Node) -> f32| {
        let weigh = |child: &Node| if child.is_lost() { 0.0 } else { weight(child) };
        children.iter().map(weigh).collect()
    };
    let weights = if root.proven_result().is_some() {
        // The quickest wins, the draws, or the slowest losses.
        let proof = |bounds: Bounds| match root.bounds.upper() {
            upper if upper < Score::DRAW => bounds.upper(),
            _ => bounds.lower(),
        };
        let is_best = |child: &Node| proof(child.bounds) == proof(root.bounds);
        children.iter().map(|child| is_best(child).into()).collect()
    } else if search.halving.is_some() {
        gumbel::improved_policy(root, children)
    } else if children.iter().any(|it| it.visits > 0 && !it.is_lost()) {
        unless_lost(|child| child.visits as f32)
    } else {
        unless_lost(|child| child.prior)
    };
    normalised(weights)
}

/// The node of the move to play; `None` if the root has not been evaluated.
pub fn choice<G: Game>(search: &Search<G>) -> Option<usize> {
    let root = &search.tree.nodes[ROOT];
    let children = search.tree.children(ROOT);
    let index = match &search.halving {
        Some(halving) if root.proven_result().is_none() => halving.winner(root, children),
        _ => {
            // On a copy of the generator, so that a report of progress does not change the result.
            let rng = &mut search.rng.clone();
            sampling::by_temperature(&policy(search), search.settings.temperature, rng)
        }
    };
    Some(root.children().start + index?)
}

pub fn report<G: Game>(search: &Search<G>, all_moves: bool, lines: usize) -> Report<G::Move> {
    let game = &search.root;
    let tree = &search.tree;
    let value = |node: &Node, bounds| value_of_node(game.turn(), bounds, node.mean());
    let mut report = if let Some(best) = choice(search) {
        let root = &tree.nodes[ROOT];
        let bounds = Bounds::new(tree.nodes[best].bounds.lower(), root.bounds.upper());
        let judged = Some(&tree.nodes[best]).filter(|node| node.mean().is_some());
        let value = value(judged.unwrap_or(root), bounds);
        let visits = tree.children(ROOT).iter().map(|child| child.visits);
        let first = root.children().start;
        let rank = |index: usize| {
            let node = &tree.nodes[first + index];
            let proven = Score::DRAW
                .max(node.bounds.lower())
                .min(node.bounds.upper());
            (first + index == best, proven, node.visits)
        };
        let line_of = |index: usize| {
            let node = &tree.nodes[first + index];
            let of_move = value_of_node(game.turn(), node.bounds, node.mean());
            Line::new(line(search, first + index, node.bounds), of_move)
        };
        let ranked = best_indices(root.children().len(), lines, rank);
        Report {
            lines: ranked.into_iter().map(line_of).collect(),
            visits: game.moves().zip(visits).collect(),
            ..report_of_line(line(search, best, bounds), value, root.bounds)
        }
    } else {
        let mut report = unsearched_report(game);
        let others = game
            .moves()
            .filter(|mv| Some(mv) != report.best_move.as_ref());
        let moves = report
            .best_move
            .clone()
            .into_iter()
            .chain(others)
            .take(lines);
        report.lines = moves.map(|mv| Line::new(vec![mv], report.value)).collect();
        report
    };
    if all_moves {
        let unknown = Value::new(game.turn(), Bounds::UNKNOWN);
        let values = tree.children(ROOT).iter().map(|it| value(it, it.bounds));
        report.moves = game
            .moves()
            .zip(values.chain(std::iter::repeat(unknown)))
            .collect();
    }
    report
}

/// The most visited moves from `at`, for as long as they are proven to keep to its `bounds`.
fn line<G: Game>(search: &Search<G>, mut at: usize, mut bounds: Bounds) -> Vec<G::Move> {
    let nodes = &search.tree.nodes;
    let mut line = vec![search.move_of(at).clone()];
    while let Some(first) = search.tree.children(at).first() {
        bounds = seen_by(first.chooser, nodes[at].chooser, advanced(bounds));
        let is_safe =
            |&it: &usize| nodes[it].visits > 0 && nodes[it].bounds.lower() >= bounds.lower();
        let safe = nodes[at].children().filter(is_safe);
        let Some(next) = safe.max_by_key(|&it| nodes[it].visits) else {
            break;
        };
        line.push(search.move_of(next).clone());
        at = next;
    }
    line
}
