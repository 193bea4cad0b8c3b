//! Random games with transpositions, extra turns, wins for either side on any move, and hints that
//! are true but as loose as they may be.

use std::ops::Range;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::game_core::{Bounds, Candidate, Guess, Key, Player, Score};

use crate::graph::{Graph, Guidance, Keys, Node};

/// The start of an unfinished random game that always ends.
pub fn random_graph(seed: u64) -> Graph {
    graph(seed, 4..70, 0.0)
}

/// The same for a game in which positions can repeat.
pub fn random_cyclic_graph(seed: u64) -> Graph {
    graph(seed, 4..70, 0.2)
}

/// One with exact keys and few ends, so that it takes many rounds to explore and to solve.
pub fn large_cyclic_graph(seed: u64) -> Graph {
    graph(5 * seed + 1, 9_000..12_000, 0.5)
}

/// `back_edges` is the share of moves that may lead anywhere.
fn graph(seed: u64, sizes: Range<usize>, back_edges: f64) -> Graph {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let size = rng.random_range(sizes);
    // The widest are for RAVE. Without a table they would take too long.
    let widest = if seed.is_multiple_of(10) {
        20
    } else {
        rng.random_range(2..6)
    };
    let mut nodes = Vec::new();
    for index in 0..size {
        let players = [Player::First, Player::Second];
        // In a large graph, a player with many extra turns would soon find a way to win.
        let turn = players[if size < 100 {
            rng.random_range(0..2)
        } else {
            index % 2
        }];
        let is_over =
            index < 2 || index < size - 1 && rng.random_bool(0.12_f64.min(150.0 / size as f64));
        let winner = players.get(rng.random_range(0..3)).filter(|_| is_over);
        let width = if is_over {
            0
        } else {
            rng.random_range(1..=widest)
        };
        let child = |_| {
            // Near children make for long lines.
            let near = index - rng.random_range(1..=index.min(9));
            let any = rng.random_range(0..size);
            let child = if rng.random_bool(back_edges) {
                any
            } else {
                near
            };
            let keeps_turn = size >= 100 && child % 2 == index % 2;
            if keeps_turn && rng.random_bool(0.9) {
                child.abs_diff(1)
            } else {
                child
            }
        };
        nodes.push(Node::new(
            turn,
            winner.copied(),
            (0..width).map(child).collect(),
        ));
    }
    Node::solve(&mut nodes);
    add_hints(&mut nodes, &mut rng);

    let mut graph = Graph::positions(&format!("random graph {seed}"), nodes, &[size - 1]).remove(0);
    graph.keys = [Keys::Own, Keys::Own, Keys::Own, Keys::None, Keys::BadHash][seed as usize % 5];
    graph
}

fn add_hints(nodes: &mut [Node], rng: &mut Pcg64Mcg) {
    // How often each kind of hint is given.
    let [bounds, previews, pruning, guidance] =
        [(); 4].map(|()| [0.0, 0.3, 1.0][rng.random_range(0..3)]);
    for (index, node) in nodes.iter_mut().enumerate() {
        node.key = Some(Key::exact(index as u64));
        node.symmetric_key = node.key;
        node.heuristic = Some(Guess::new(rng.random_range(-12_000..12_000)));
        if rng.random_bool(bounds) {
            node.bounds = loosened(node.score(node.turn, 0), rng);
        }
    }
    for index in 0..nodes.len() {
        nodes[index].candidates = candidates(&nodes[index], nodes, previews, pruning, rng);
        // These are as misleading as chance makes them.
        let other = rng.random_range(0..=index);
        let passes = nodes[other].turn != nodes[index].turn && rng.random_bool(guidance);
        nodes[index].guidance = Guidance {
            has_move_index: guidance > 0.0,
            noisy_moves: usize::from(rng.random_bool(guidance)),
            is_threatened: rng.random_bool(guidance / 4.0),
            null_move: passes.then_some(other),
        };
    }
}

fn candidates(
    node: &Node,
    nodes: &[Node],
    previews: f64,
    pruning: f64,
    rng: &mut Pcg64Mcg,
) -> Vec<Candidate<usize>> {
    let mut moves: Vec<_> = node.children.iter().enumerate().collect();
    moves.shuffle(rng);
    let mut has_best = false;
    let mut candidates = Vec::new();
    for (mv, &child) in moves {
        let score = nodes[child].score(node.turn, 1);
        let is_needed = !has_best && score == node.score(node.turn, 0);
        has_best |= is_needed;
        if !is_needed && rng.random_bool(pruning / 3.0) {
            continue;
        }
        let mut candidate = Candidate::new(mv).with_priority(rng.random_range(-1..2));
        if rng.random_bool(previews) {
            let bounds = match (rng.random_bool(0.3), nodes[child].children.is_empty()) {
                (true, _) => Bounds::UNKNOWN,
                (false, true) => Bounds::exact(score),
                (false, false) => loosened(score, rng),
            };
            candidate = candidate.with_preview(bounds, nodes[child].symmetric_key);
        }
        candidates.push(candidate);
    }
    candidates
}

/// Random bounds that hold `score`.
fn loosened(score: Score, rng: &mut Pcg64Mcg) -> Bounds {
    let mut at_most = |score: Score| {
        let near = Score::from_rank(score.rank() - rng.random_range(0..4));
        let near = if score == Score::DRAW { score } else { near };
        let outcomes = [Score::SLOWEST_WIN, Score::DRAW, Score::SLOWEST_LOSS];
        let choices = [
            score,
            near,
            outcomes[rng.random_range(0..3)],
            Score::loss_in(0),
        ];
        let choice = choices[rng.random_range(0..4)];
        choice.clamp(Score::loss_in(0), score)
    };
    Bounds::new(at_most(score), -at_most(-score))
}
