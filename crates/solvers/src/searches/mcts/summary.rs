//! Reads a report off the tree.

use std::cmp::Reverse;

use game_core::{Bounds, Game, Player, Score};

use super::cursor::play_nth;
use super::node::Node;
use super::tree::Tree;
use crate::machinery::budget::Budget;
use crate::machinery::hints::bounds_of_move;
use crate::machinery::mcts::{report_of_line, unsearched_report, value_of_node};
use crate::machinery::position::{Position, legal_moves};
use crate::machinery::ranking::best_indices;
use crate::machinery::score::{advanced, seen_by};
use crate::vocabulary::{Line, Report, Value};

#[inline(never)]
pub fn report<G: Game>(tree: &Tree, game: &G) -> Report<G::Move> {
    let root = tree.root();
    let Some(best) = best_child(tree.children(root), Bounds::UNKNOWN.lower()) else {
        return unsearched_report(game);
    };
    // The most visited move need not be the one with the best proof.
    let bounds = Bounds::new(best.bounds().lower(), root.bounds().upper());
    let value = value(game.turn(), bounds, best);
    let mut report = report_of_line(line(tree, game, best, bounds), value, root.bounds());
    for mv in legal_moves(game) {
        report.visits.push((mv, 0));
    }
    for child in tree.children(tree.root()) {
        report.visits[child.move_index()].1 = child.visits();
    }
    report
}

/// Every legal move with its value: from its node among `children`, or else from the game's hints.
pub fn all_moves<G: Game>(children: &[Node], game: &G, budget: &Budget) -> Vec<(G::Move, Value)> {
    let mover = game.turn();
    let unknown = Value::new(mover, Bounds::UNKNOWN);
    let mut moves = Vec::new();
    for mv in legal_moves(game) {
        moves.push((mv, unknown));
    }
    for child in children {
        moves[child.move_index()].1 = value(mover, child.bounds(), child);
    }
    let mut position = Position::new(game.clone());
    for (count, (mv, value)) in moves.iter_mut().enumerate() {
        if *value == unknown && budget.has_time_for_move(count) {
            value.bounds = bounds_of_move(&mut position, mv.clone());
        }
    }
    moves
}

/// The `count` best moves with their lines: the report's own, and then by proofs and by visits.
/// Last come the moves without a node among the root's `children`.
#[inline(never)]
pub fn lines<G: Game>(
    tree: &Tree,
    children: &[Node],
    game: &G,
    report: &Report<G::Move>,
    count: usize,
) -> Vec<Line<G::Move>> {
    if count == 0 {
        return Vec::new();
    }
    let moves = legal_moves(game);
    let mut nodes = vec![None; moves.len()];
    for child in children {
        nodes[child.move_index()] = Some(child);
    }
    let rank = |index: usize| {
        let merit = nodes[index].map(|node| {
            let bounds = node.bounds();
            (
                Score::DRAW.max(bounds.lower()).min(bounds.upper()),
                node.visits(),
            )
        });
        (report.best_move.as_ref() == Some(&moves[index]), merit)
    };
    let mut lines = Vec::new();
    for index in best_indices(moves.len(), count, rank) {
        let (moves, value) = match nodes[index] {
            Some(node) => {
                let bounds = node.bounds();
                (
                    line(tree, game, node, bounds),
                    value(game.turn(), bounds, node),
                )
            }
            None => (
                vec![moves[index].clone()],
                Value::new(game.turn(), Bounds::UNKNOWN),
            ),
        };
        lines.push(Line::new(moves, value));
    }
    lines
}

/// The root's move `first`, and the best moves after it for as long as they are proven to keep to
/// its `bounds`.
#[inline(never)]
fn line<G: Game>(tree: &Tree, game: &G, first: &Node, mut bounds: Bounds) -> Vec<G::Move> {
    let mut position = Position::new(game.clone());
    let mut mover = game.turn();
    let mut line = Vec::new();
    let mut next = Some(first);
    while let Some(node) = next
        && let Some(mv) = legal_moves(position.game()).get(node.move_index())
    {
        line.push(mv.clone());
        let Some(next_mover) = play_nth(&mut position, node.move_index()) else {
            break;
        };
        bounds = seen_by(next_mover, mover, advanced(bounds));
        mover = next_mover;
        next = best_child(tree.children(node), bounds.lower());
    }
    line
}

fn value(mover: Player, bounds: Bounds, node: &Node) -> Value {
    let has_mean = node.visits() > 0 || node.bounds().score().is_some();
    value_of_node(mover, bounds, has_mean.then(|| node.mean()))
}

/// The move to play, among those that are proven to achieve `least`.
///
/// That is the quickest proven win; else the most visited move that is not lost (the *robust
/// child*), unless a proven draw looks better; else the slowest loss.
fn best_child(children: &[Node], least: Score) -> Option<&Node> {
    let best_by = |proof: fn(Bounds) -> Score| {
        let eligible = children.iter().filter(|it| it.bounds().lower() >= least);
        eligible.min_by_key(|child| Reverse((proof(child.bounds()), child.visits())))
    };
    let safest = best_by(Bounds::lower)?;
    let robust = best_by(|bounds| bounds.upper().min(Score::DRAW))?;

    let is_worth_a_risk = robust.bounds().lower() >= Score::DRAW
        || robust.mean() > 0.0 && robust.bounds().upper() > Score::DRAW;
    let assured = safest.bounds().lower();
    let plays_safe = assured > Score::DRAW || assured == Score::DRAW && !is_worth_a_risk;
    Some(if plays_safe { safest } else { robust })
}
