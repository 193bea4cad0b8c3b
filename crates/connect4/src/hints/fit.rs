//! Fits the weights of the move order to the exact solver's node counts, on random positions.
//!
//! The method is SPSA (Spall, 1992). Each step draws a perturbation `Δ` with random signs, solves
//! one position with the weights `w + Δ` and `w - Δ`, and moves towards the cheaper side:
//!
//! ```text
//! w -= rate × ln(nodes(w + Δ) / nodes(w - Δ)) × Δ
//! ```
//!
//! The rate falls linearly to zero.

use std::time::{Duration, Instant};

use game_core::{Bounds, Candidate, Game, Guess, Key, Player, Score};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{Exact, Limits, Strategy};

use super::candidates::candidates_with;
use super::order::{WEIGHTS, Weights};
use crate::Connect4;

const DURATION: Duration = Duration::from_secs(240);
/// Positions that take more nodes are too slow, and those that take far fewer say little.
const MAX_NODES: u64 = 100_000;
const PERTURBATION: Weights = [
    50, 40, 40, 70, 40, 15, 10, 10, 70, 20, 20, 20, 20, 22, 22, 22, 22, 22, 22,
];
const INITIAL_RATE: f64 = 0.1;
const STEPS_PER_POSITION: usize = 6;

/// [`WEIGHTS`] before rounding.
type RealWeights = [[f64; 19]; 2];

fn rounded(weights: &RealWeights) -> [Weights; 2] {
    weights.map(|side| side.map(|weight| weight.round() as i32))
}

fn random_perturbation(rng: &mut Pcg64Mcg) -> RealWeights {
    let mut delta = [PERTURBATION.map(f64::from); 2];
    for size in delta.as_flattened_mut() {
        *size *= if rng.random() { 1.0 } else { -1.0 };
    }
    delta
}

/// `weights + factor × delta`.
fn moved(mut weights: RealWeights, factor: f64, delta: &RealWeights) -> RealWeights {
    for (weight, delta) in weights
        .as_flattened_mut()
        .iter_mut()
        .zip(delta.as_flattened())
    {
        *weight += factor * delta;
    }
    weights
}

/// Connect Four with weights of its own.
#[derive(Clone)]
struct Trial(Connect4, [Weights; 2]);

impl Game for Trial {
    type Move = usize;
    type Undo = usize;

    fn turn(&self) -> Player {
        self.0.turn()
    }
    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.moves()
    }
    fn play(&mut self, column: usize) -> usize {
        self.0.play(column)
    }
    fn unplay(&mut self, column: usize) {
        self.0.unplay(column);
    }
    fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
    fn key(&self) -> Option<Key> {
        self.0.symmetric_key()
    }
    fn bounds(&self) -> Bounds {
        self.0.bounds()
    }
    fn settle(&self, goal: Score) -> Bounds {
        self.0.settle(goal)
    }
    fn heuristic(&self) -> Option<Guess> {
        self.0.heuristic()
    }
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        candidates_with(&self.0.0, &self.1)
    }
}

fn random_position(rng: &mut Pcg64Mcg) -> Option<Connect4> {
    let mut board = Connect4::new();
    for _ in 0..rng.random_range(10..22) {
        let moves: Vec<_> = board.candidates().collect();
        board.play(*moves[rng.random_range(0..moves.len())].mv());
        if board.outcome().is_some() {
            return None;
        }
    }
    Some(board)
}

#[test]
#[ignore = "takes four minutes, and prints weights for order.rs"]
fn fit() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut solver = Exact::new().table_bytes(1 << 20).unwrap();
    let mut nodes = |board, weights, limit| {
        solver.clear();
        let limits = Limits::new().nodes(limit);
        solver.search(&Trial(board, weights), &limits).nodes
    };
    let mut weights = WEIGHTS.map(|side| side.map(f64::from));

    let start = Instant::now();
    while let Some(left) = DURATION.checked_sub(start.elapsed()) {
        let Some(board) = random_position(&mut rng) else {
            continue;
        };
        let usual = nodes(board, rounded(&weights), MAX_NODES);
        if !(MAX_NODES / 30..MAX_NODES).contains(&usual) {
            continue;
        }
        let rate = INITIAL_RATE * left.div_duration_f64(DURATION);
        for _ in 0..STEPS_PER_POSITION {
            let delta = random_perturbation(&mut rng);
            let plus = nodes(board, rounded(&moved(weights, 1.0, &delta)), 3 * usual);
            let minus = nodes(board, rounded(&moved(weights, -1.0, &delta)), 3 * usual);
            weights = moved(weights, -rate * (plus as f64 / minus as f64).ln(), &delta);
        }
    }
    println!("{:?}", rounded(&weights));

    let fresh: Vec<_> = std::iter::repeat_with(|| random_position(&mut rng))
        .flatten()
        .take(300)
        .collect();
    let [old, new] = [WEIGHTS, rounded(&weights)].map(|weights| {
        fresh
            .iter()
            .map(|&board| nodes(board, weights, MAX_NODES))
            .sum::<u64>()
    });
    assert!(
        new < old + old / 20,
        "on fresh positions the new weights take {new} nodes, and the old {old}"
    );
}
