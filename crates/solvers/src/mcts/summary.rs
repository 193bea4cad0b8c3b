//! Reads a report off the tree.

use std::cmp::Reverse;

use game_core::{Game, Guess, Player, Score};

use super::tree::{Node, Tree};
use crate::report::{Report, Value};
use crate::walk::{Walk, first_choice, known_bounds};

pub fn report<G: Game>(tree: &Tree, game: &G) -> Report<G::Move> {
    let root = tree.node(tree.root);
    let value = Value::new(game.turn(), root.bounds());
    let value = best_child(tree, root).map_or(value, |best| with_mean(value, best));

    let (mut line, mut position) = (Vec::new(), game.clone());
    for node in std::iter::successors(best_child(tree, root), |&node| best_child(tree, node)) {
        let Some(mv) = position.moves().nth(node.place()) else {
            break;
        };
        line.push(mv.clone());
        position.play(mv);
    }
    let report = Report::new(line.first().cloned().or_else(|| first_choice(game)), value);
    if line.is_empty() {
        report
    } else {
        Report {
            depth: line.len() as u32,
            line,
            ..report
        }
    }
}

pub fn all_moves<G: Game>(tree: &Tree, game: &G) -> Vec<(G::Move, Value)> {
    let (mover, mut walk) = (game.turn(), Walk::new(game.clone()));
    let mut value_of = |place: usize, mv: G::Move| -> Value {
        if let Some(child) = tree
            .nodes(tree.node(tree.root).children())
            .find(|child| child.place() == place)
        {
            return child_value(mover, child);
        }
        walk.play(mv);
        let bounds = known_bounds(walk.game(), mover).delayed();
        walk.back();
        Value::new(mover, bounds)
    };
    game.moves()
        .enumerate()
        .map(|(place, mv)| (mv.clone(), value_of(place, mv)))
        .collect()
}

fn child_value(mover: Player, child: Node<'_>) -> Value {
    with_mean(Value::new(mover, child.bounds()), child)
}

fn with_mean(value: Value, node: Node<'_>) -> Value {
    let guess = Guess::from_expected(node.mean().into());
    if node.visits() > 0 || node.bounds().score().is_some() {
        value.with_guess(guess)
    } else {
        value
    }
}

/// The quickest proven win; else the most visited move, unless a proven draw looks better; else the slowest loss.
fn best_child<'a>(tree: &'a Tree, node: Node<'a>) -> Option<Node<'a>> {
    let children = || tree.nodes(node.children());
    let safest =
        children().min_by_key(|child| Reverse((child.bounds().lower(), child.visits())))?;
    let favourite = children()
        .min_by_key(|child| Reverse((child.bounds().upper().min(Score::DRAW), child.visits())))?;
    let is_worth_a_risk = favourite.bounds().lower() >= Score::DRAW
        || favourite.mean() > 0.0 && favourite.bounds().upper() > Score::DRAW;
    let floor = safest.bounds().lower();
    Some(
        if floor > Score::DRAW || floor == Score::DRAW && !is_worth_a_risk {
            safest
        } else {
            favourite
        },
    )
}
