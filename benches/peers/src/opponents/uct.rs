//! Plain UCT, which clones the position and adds one node for each simulation.

use std::ops::Range;
use std::time::Instant;

use fastrand::Rng;
use solvers::game_core::Game;

use super::playout::{BATCH, points, random_move};

/// The `c` of `mean + c * sqrt(ln N / n)`, for results from 0 to 1. Short searches need it small.
const EXPLORATION: f32 = 0.35;

struct Node<M> {
    mv: Option<M>,
    visits: f32,
    /// For the player who made `mv`.
    points: f32,
    /// In random order, and listed only at the second visit, since most leaves get no more.
    children: Range<usize>,
}

impl<M> Node<M> {
    fn new(mv: Option<M>) -> Self {
        Self {
            mv,
            visits: 0.0,
            points: 0.0,
            children: 0..0,
        }
    }
}

pub fn best_move<G: Game>(root: &G, deadline: Instant, rng: &mut Rng) -> G::Move {
    let mut tree = vec![Node::new(None)];
    let mut path = Vec::new();
    let mut buffer = Vec::new();
    for simulation in 1.. {
        let mut game = root.clone();
        let mut at = 0;
        tree[0].visits += 1.0;
        while tree[at].visits > 0.0 && game.winner().is_none() {
            if tree[at].children.is_empty() {
                let first = tree.len();
                game.moves().for_each(|mv| tree.push(Node::new(Some(mv))));
                rng.shuffle(&mut tree[first..]);
                tree[at].children = first..tree.len();
            }
            let Some(child) = select(&tree, at) else {
                break;
            };
            at = child;
            path.push((at, game.turn()));
            game.play(tree[at].mv.clone().unwrap());
        }
        while let Some(mv) = random_move(&game, rng, &mut buffer) {
            game.play(mv);
        }
        let winner = game.winner();
        for (at, mover) in path.drain(..) {
            tree[at].visits += 1.0;
            tree[at].points += points(winner, mover);
        }
        if simulation % BATCH == 0 && Instant::now() >= deadline {
            break;
        }
    }
    let children = tree[tree[0].children.clone()].iter();
    let most_visited =
        children.max_by(|a, b| (a.visits + a.points).total_cmp(&(b.visits + b.points)));
    most_visited.unwrap().mv.clone().unwrap()
}

/// The first unvisited child, or else the one with the highest upper confidence bound.
fn select<M>(tree: &[Node<M>], parent: usize) -> Option<usize> {
    let mut children = tree[parent].children.clone();
    // Each earlier visit but the first went to one child, so the next unvisited one is known.
    let tried = tree[parent].visits as usize - 1;
    if tried < children.len() {
        return children.nth(tried);
    }
    let weight = EXPLORATION * tree[parent].visits.ln().sqrt();
    let bound = |node: &Node<M>| (node.points + weight * node.visits.sqrt()) / node.visits;
    let bounds = children.map(|child| (child, bound(&tree[child])));
    Some(bounds.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
}
