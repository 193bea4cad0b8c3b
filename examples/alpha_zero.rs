//! A whole `AlphaZero` loop: a tiny neural network learns tic-tac-toe from self-play, until it can no
//! longer be beaten. Put your own network in its place.
//!
//! ```sh
//! cargo run --example alpha_zero
//! ```

use std::collections::HashMap;
use std::error::Error;
use std::hash::{BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

use solvers::game_core::{Cells, Game, Player};
use solvers::{BatchedMcts, Prediction, Sample, SelfPlay};
use tictactoe::TicTacToe;

/// Each cell is empty, the mover's or the opponent's.
const INPUTS: usize = 27;
const HIDDEN: usize = 96;
/// A logit for each cell, and then the value.
const OUTPUTS: usize = 10;
const LEARNING_RATE: f32 = 0.02;
const EPOCHS: usize = 4;
const MAX_GENERATIONS: u64 = 200;

/// One hidden layer of rectified linear units.
struct Network {
    first: [[f32; HIDDEN]; INPUTS],
    second: [[f32; HIDDEN]; OUTPUTS],
}

impl Network {
    fn new() -> Self {
        // Small numbers without a pattern are all that the start needs.
        let weight = |row: usize, unit: usize| 0.1 * ((row * HIDDEN + unit).pow(2) as f32).sin();
        Self {
            first: std::array::from_fn(|row| std::array::from_fn(|unit| weight(row, unit))),
            second: [[0.0; HIDDEN]; OUTPUTS],
        }
    }

    /// The nine inputs that are 1.
    fn inputs(board: TicTacToe) -> [usize; 9] {
        std::array::from_fn(|cell| match board.cell(cell % 3, cell / 3) {
            0 => cell,
            state if usize::from(state - 1) == board.turn().index() => 9 + cell,
            _ => 18 + cell,
        })
    }

    fn forward(&self, board: TicTacToe) -> ([f32; HIDDEN], Prediction) {
        let inputs = Self::inputs(board);
        let sum = |unit: usize| inputs.iter().map(|&it| self.first[it][unit]).sum::<f32>();
        let hidden = std::array::from_fn(|unit| sum(unit).max(0.0));
        let output = |row: usize| {
            self.second[row]
                .iter()
                .zip(hidden)
                .map(|(a, b)| a * b)
                .sum::<f32>()
        };
        let odds: [f32; 9] = std::array::from_fn(|cell| output(cell).exp());
        let total: f32 = odds.iter().sum();
        (
            hidden,
            Prediction::new(output(9).tanh(), odds.map(|it| it / total)),
        )
    }

    /// One step of gradient descent on the cross-entropy of the policy and of the result.
    fn learn(&mut self, sample: &Sample<TicTacToe>) {
        let (hidden, prediction) = self.forward(sample.position);
        let targets = sample.policy.iter().chain([&sample.result]);
        let outputs = prediction.priors.iter().chain([&prediction.value]);
        let mut hidden_steps = [0.0; HIDDEN];
        for (row, (target, output)) in self.second.iter_mut().zip(targets.zip(outputs)) {
            let step = LEARNING_RATE * (target - output);
            for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
                hidden_steps[unit] += step * row[unit];
                row[unit] += step * hidden[unit];
            }
        }
        for input in Self::inputs(sample.position) {
            for (weight, step) in self.first[input].iter_mut().zip(hidden_steps) {
                *weight += step;
            }
        }
    }

    /// The games that it loses from `board` as `seat`, out of all that an opponent could play. It
    /// takes the move with the highest prior, without any search.
    fn losses(&self, board: TicTacToe, seat: Player) -> usize {
        if let Some(outcome) = board.outcome() {
            return usize::from(outcome.winner() == Some(seat.other()));
        }
        let mut moves: Vec<_> = board.moves().collect();
        if board.turn() == seat {
            let priors = self.forward(board).1.priors;
            moves.sort_by(|&(x, y), &(u, v)| priors[3 * v + u].total_cmp(&priors[3 * y + x]));
            moves.truncate(1);
        }
        let after = |mv| {
            let mut child = board;
            child.play(mv);
            self.losses(child, seat)
        };
        moves.into_iter().map(after).sum()
    }
}

/// Trains until no opponent can win. Returns the losses that were possible in each generation.
fn train() -> Result<Vec<usize>, Box<dyn Error>> {
    let start = TicTacToe::new();
    let mut network = Network::new();
    // The latest sample of each position, so that rare ones count as much as common ones. A hash
    // of fixed seed mixes their order, and yet every run is the same.
    let mut replay_buffer = HashMap::<_, _, BuildHasherDefault<DefaultHasher>>::default();
    let mut history = Vec::new();
    for generation in 0..MAX_GENERATIONS {
        let losses = network.losses(start, Player::First) + network.losses(start, Player::Second);
        writeln!(
            io::stdout(),
            "Generation {generation}: {losses} ways to beat the network."
        )?;
        history.push(losses);
        if losses == 0 {
            break;
        }

        let evaluator =
            |batch: &[TicTacToe]| Ok(batch.iter().map(|&it| network.forward(it).1).collect());
        let search = BatchedMcts::new(evaluator).batch(32).seed(generation);
        // Random openings show the network what a bad opponent may do.
        let games = SelfPlay::new(&start, search)
            .games(150)
            .simulations(200)
            .opening_plies(7);
        for game in games {
            let key = |sample: &Sample<TicTacToe>| Network::inputs(sample.position);
            replay_buffer.extend(game?.into_iter().map(|sample| (key(&sample), sample)));
        }
        for _ in 0..EPOCHS {
            for sample in replay_buffer.values() {
                network.learn(sample);
            }
        }
    }
    Ok(history)
}

fn main() -> Result<(), Box<dyn Error>> {
    train().map(drop)
}

#[test]
fn the_network_learns_never_to_lose() {
    let history = train().unwrap();
    assert!(
        history[0] > 100 && history.last() == Some(&0),
        "{history:?}"
    );
}
