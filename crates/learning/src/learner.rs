//! Temporal-difference learning, TD(λ) (Sutton, 1988), with steps sized by `AdaGrad` (Duchi, Hazan
//! and Singer, 2011).
//!
//! After a game, each position from the last to the first moves towards its λ-return `G`:
//!
//! ```text
//! G(t) = γ ((1 - λ) V(t + 1) + λ G(t + 1))      or, after a random move, γ V(best move)
//! w   += α e / sqrt(Σ e²)                       for each weight read, with e = G(t) - V(t)
//! ```
//!
//! So the values are those of greedy play, as in Watkins's Q(λ), although the games explore.

use std::collections::HashMap;

use game_core::Player;
use game_support::cpu::with_avx2;

use crate::indices::{Indexer, Indices, LANES, Portable, Simd};
use crate::layout::{Layout, form};
use crate::network::{SCALE, expected_result};
use crate::self_play::Episode;

const LAMBDA: f32 = 0.45;
/// γ. Without it, a player who is ahead in a game that repeats would have no reason to win.
const DISCOUNT: f32 = 0.999;
/// α = `LEARNING_RATE / n`, where `n` is the number of readings summed.
const LEARNING_RATE: f32 = 4.0;
/// With `shares_forms`, the fraction of α that goes to the shared weights.
const SHARED_PART: f32 = 2.0 / 3.0;
/// The initial Σ e², which keeps a weight's first steps small.
const FIRST_SQUARES: f32 = 0.25;

/// A weight in training.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub weight: f32,
    /// `AdaGrad`'s accumulator, Σ e².
    pub squares: f32,
}

impl Parameter {
    /// Σ e² in a byte: about `4 * log2(squares / FIRST_SQUARES)`, read off the float's bits.
    pub fn experience(self) -> u8 {
        (self
            .squares
            .to_bits()
            .saturating_sub(FIRST_SQUARES.to_bits())
            >> 21) as u8
    }

    fn resumed(weight: i16, experience: u8) -> Self {
        Self {
            weight: f32::from(weight) / SCALE,
            squares: f32::from_bits(FIRST_SQUARES.to_bits() + (u32::from(experience) << 21)),
        }
    }
}

/// The layout of the parameters: each tuple's own table, then any tables shared by a [`form`].
///
/// A network weight is `own + shared`, so a pattern learned in one place generalises to all its
/// translations, and each place can still differ.
pub struct Plan {
    /// For each table: its offset, its length, and the offset of its shared table, if any.
    pub tables: Vec<(usize, usize, Option<usize>)>,
    pub parameters: usize,
    sides: [Side; 2],
}

struct Side {
    indexer: Indexer,
    /// The number of readings that are summed into a value. The repeats come after them.
    summed: usize,
    /// For the own parameters, then any shared ones: α, and each reading's table offset.
    factors: Vec<(f32, Vec<u32>)>,
}

impl Plan {
    pub fn new(layout: &Layout) -> Self {
        let offsets = layout.offsets();
        let mut parameters = layout.weights();
        let mut forms = HashMap::new();
        let mut tables = Vec::new();
        for (table, tuple) in layout.tables().enumerate() {
            let len = layout.table_len(tuple);
            let key = (table / layout.tuples.len(), form(layout.shape, tuple));
            let shared = layout.shares_forms.then(|| {
                *forms.entry(key).or_insert_with(|| {
                    parameters += len;
                    parameters - len
                })
            });
            tables.push((offsets[table], len, shared));
        }

        let side = |mover| {
            let readings = layout.readings(mover);
            let summed = readings.iter().filter(|it| !it.is_repeat).count();
            let rate = LEARNING_RATE / summed as f32;
            let own = readings
                .iter()
                .map(|it| tables[it.table].0 as u32)
                .collect();
            let shared = readings.iter().map(|it| Some(tables[it.table].2? as u32));
            let factors = match shared.collect() {
                Some(shared) => vec![
                    (rate * (1.0 - SHARED_PART), own),
                    (rate * SHARED_PART, shared),
                ],
                None => vec![(rate, own)],
            };
            Side {
                indexer: Indexer::new(layout, mover, &readings),
                summed,
                factors,
            }
        };
        Self {
            sides: [Player::First, Player::Second].map(side),
            tables,
            parameters,
        }
    }

    /// The parameters for resuming training from a network's `weights`.
    pub fn resume(&self, weights: &[i16], experience: &[u8]) -> Vec<Parameter> {
        let own = weights.iter().zip(experience);
        let mut parameters: Vec<_> = own.map(|(&w, &e)| Parameter::resumed(w, e)).collect();
        parameters.resize(self.parameters, Parameter::resumed(0, 0));
        for &(start, len, shared) in &self.tables {
            for (own, shared) in (start..start + len).zip(shared.into_iter().flat_map(|it| it..)) {
                parameters[shared].squares += parameters[own].squares - FIRST_SQUARES;
            }
        }
        parameters
    }
}

/// One thread's copy of the parameters.
pub struct Learner {
    pub parameters: Vec<Parameter>,
    indices: [Indices; 2],
    /// The indices of the parameters that the latest position reads: own first, then shared.
    addresses: Vec<u32>,
}

impl Learner {
    pub fn new(plan: &Plan, parameters: Vec<Parameter>) -> Self {
        Self {
            parameters,
            indices: plan.sides.each_ref().map(|it| Indices::new(&it.indexer)),
            addresses: Vec::new(),
        }
    }

    /// Learns from a game whose cells are all in range.
    pub fn learn(&mut self, plan: &Plan, episode: &Episode) {
        with_avx2(
            #[inline(always)]
            |avx2| match avx2 {
                #[cfg(target_arch = "x86_64")]
                Some(avx2) => self.learn_with(avx2, plan, episode),
                _ => self.learn_with(Portable, plan, episode),
            },
        )
    }

    #[inline(always)]
    fn learn_with(&mut self, simd: impl Simd, plan: &Plan, episode: &Episode) {
        let words = episode.boards.len() / episode.plies.len().max(1);
        let boards = episode.boards.chunks(words.max(1));
        // For the first player.
        let mut lambda_return = episode.result;
        for (ply, board) in episode.plies.iter().zip(boards).rev() {
            let side = &plan.sides[ply.mover.index()];
            let sign = f32::from(ply.mover.sign());
            let target = sign * DISCOUNT * ply.forgone.unwrap_or(lambda_return);
            self.find_addresses(simd, side, ply.mover, board);
            let value = self.value(side);
            self.step(side, target - value);
            lambda_return = sign * (value + LAMBDA * (target - value));
        }
    }

    #[inline(always)]
    fn find_addresses(
        &mut self,
        simd: impl Simd,
        side: &Side,
        mover: Player,
        board: &[[u8; LANES]],
    ) {
        let indices = &mut self.indices[mover.index()];
        indices.update(simd, &side.indexer, board, |_, _| {});
        self.addresses.clear();
        for (_, starts) in &side.factors {
            for (starts, lanes) in starts.chunks(LANES).zip(&indices.groups) {
                let pairs = starts.iter().zip(&lanes.0);
                self.addresses
                    .extend(pairs.map(|(&start, &index)| start + u32::from(index)));
            }
        }
    }

    #[inline(always)]
    fn value(&self, side: &Side) -> f32 {
        let mut sum = 0.0;
        for addresses in self.addresses.chunks(side.factors[0].1.len()) {
            for &address in &addresses[..side.summed] {
                sum += self.parameters[address as usize].weight;
            }
        }
        expected_result(sum)
    }

    #[inline(always)]
    fn step(&mut self, side: &Side, error: f32) {
        let addresses = self.addresses.chunks(side.factors[0].1.len());
        let parameters = &mut self.parameters[..];
        for (addresses, (rate, _)) in addresses.zip(&side.factors) {
            for &address in addresses {
                let parameter = &mut parameters[address as usize];
                parameter.squares += error * error;
                parameter.weight += rate * error / parameter.squares.sqrt();
            }
        }
    }
}
