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
use crate::machinery::score::{advanced, seen_by};
use crate::vocabulary::{Report, Value};

#[inline(never)]
pub fn report<G: Game>(tree: &Tree, game: &G) -> Report<G::Move> {
    let mut position = Position::new(game.clone());
    let mut line = Vec::new();
    let value = follow_best_line(tree, game.turn(), &mut |index| {
        line.push(legal_moves(position.game()).get(index)?.clone());
        play_nth(&mut position, index)
    });
    let Some(value) = value else {
        return unsearched_report(game);
    };
    let mut report = report_of_line(line, value, tree.root().bounds());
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

/// Calls `play` with the index of each move in the best line, and returns the root's value to a
/// player who follows it; `None` if the root has no children. `play` returns who moves next.
fn follow_best_line(
    tree: &Tree,
    mut mover: Player,
    play: &mut dyn FnMut(usize) -> Option<Player>,
) -> Option<Value> {
    let best = best_child(tree.children(tree.root()), Bounds::UNKNOWN.lower())?;
    // The most visited move need not be the one with the best proof.
    let mut bounds = Bounds::new(best.bounds().lower(), tree.root().bounds().upper());
    let value = value(mover, bounds, best);

    // The line goes on for as long as its moves are proven to keep to those bounds.
    let mut next = Some(best);
    while let Some(node) = next
        && let Some(next_mover) = play(node.move_index())
    {
        bounds = seen_by(next_mover, mover, advanced(bounds));
        mover = next_mover;
        next = best_child(tree.children(node), bounds.lower());
    }
    Some(value)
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
