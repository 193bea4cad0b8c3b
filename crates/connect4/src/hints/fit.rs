//! Fits the weights of the move order to the exact solver's node counts, on random positions.
//!
//! The method is SPSA (Spall, 1992): shake all the weights at random, solve one
//! position with the shake added and subtracted, and step towards the cheaper side.

use std::time::{Duration, Instant};

use game_core::{Bounds, Candidate, Game, Guess, Key, Player};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{Exact, Limits, Strategy};

use super::candidates::weighed_candidates;
use super::order::{WEIGHTS, Weights};
use crate::Connect4;

const DURATION: Duration = Duration::from_secs(240);
/// Positions that take more nodes would eat the time, and those that take far fewer say little.
const MOST_NODES: u64 = 100_000;
const SHAKE: Weights = [
    50, 40, 40, 70, 40, 15, 10, 10, 70, 20, 20, 20, 20, 22, 22, 22, 22, 22, 22,
];
const STEP: f64 = 0.1;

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
    fn heuristic(&self) -> Option<Guess> {
        self.0.heuristic()
    }
    fn candidates(&self) -> impl Iterator<Item = Candidate<usize>> {
        weighed_candidates(&self.0.0, &self.1)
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
    let mut nodes = |board, weights, most| {
        solver.clear();
        solver
            .search(&Trial(board, weights), &Limits::new().nodes(most))
            .nodes
    };
    let mut weights = WEIGHTS.map(|side| side.map(f64::from));
    let rounded =
        |weights: &[[f64; 19]; 2]| weights.map(|side| side.map(|weight| weight.round() as i32));

    let start = Instant::now();
    while let Some(left) = DURATION.checked_sub(start.elapsed()) {
        let Some(board) = random_position(&mut rng) else {
            continue;
        };
        let usual = nodes(board, rounded(&weights), MOST_NODES);
        for _ in (0..6).filter(|_| (MOST_NODES / 30..MOST_NODES).contains(&usual)) {
            let shake = [(); 2]
                .map(|()| SHAKE.map(|size| f64::from(if rng.random() { size } else { -size })));
            let moved = |by: f64| {
                std::array::from_fn(|side| {
                    std::array::from_fn(|at| weights[side][at] + by * shake[side][at])
                })
            };
            let ratio = nodes(board, rounded(&moved(1.0)), 3 * usual) as f64
                / nodes(board, rounded(&moved(-1.0)), 3 * usual) as f64;
            weights = moved(-STEP * left.div_duration_f64(DURATION) * ratio.ln());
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
            .map(|&board| nodes(board, weights, MOST_NODES))
            .sum::<u64>()
    });
    assert!(
        new < old + old / 20,
        "on fresh positions the new weights take {new} nodes, and the old {old}"
    );
}
