//! Trains the tuples, one position at a time, with steps sized by `AdaGrad` (Duchi, Hazan and
//! Singer, 2011):
//!
//! ```text
//! p += α e / (min(n / 9, sqrt(n)) sqrt(Σ e²))      for each parameter read
//! ```
//!
//! Here `e` is the error of the position's value, α the rate of the parameter's level, and `n` the
//! number of readings. On a large board few of them see anything, hence the root.

use game_core::Player;

use super::parameters::FIRST_SQUARES;
use super::sharing::{LEVELS, Part, Sharing};
use crate::board::scanner::WORD;
use crate::network::SCALE;
use crate::network::indices::{Indexer, Indices};
use crate::network::layout::Layout;
use crate::network::simd::{LANES, Simd};
use crate::network::tracker::Tracker;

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

/// What all threads share.
pub struct TuplePlan {
    pub sharing: Sharing,
    sides: [Side; 2],
    cells: usize,
}

struct Side {
    indexer: Indexer,
    /// The number of readings that are summed into a value. The repeats come after them.
    summed: usize,
    /// For each level, the part of each reading.
    parts: [Vec<Part>; LEVELS.len()],
}

impl TuplePlan {
    pub fn new(layout: &Layout) -> Self {
        let sharing = Sharing::new(layout);
        let side = |mover| {
            let readings = layout.readings(mover);
            let of_level = |level: usize| {
                readings
                    .iter()
                    .map(|it| sharing.tables[it.table].1[level])
                    .collect()
            };
            Side {
                indexer: Indexer::new(layout, mover, &readings),
                summed: readings.iter().filter(|it| !it.is_repeat).count(),
                parts: std::array::from_fn(of_level),
            }
        };
        Self {
            sides: [Player::First, Player::Second].map(side),
            sharing,
            cells: layout.shape.cells(),
        }
    }

    /// The parameters for resuming training from a network's `weights`.
    pub fn resume(&self, weights: &[i16], experience: &[u8]) -> Vec<Parameter> {
        let own = weights.iter().zip(experience);
        let mut parameters: Vec<_> = own.map(|(&w, &e)| Parameter::resumed(w, e)).collect();
        parameters.resize(self.sharing.parameters, Parameter::resumed(0, 0));
        for (table, parts) in &self.sharing.tables {
            for &part in &parts[1..] {
                for (own, shared) in table.clone().zip(self.sharing.addresses(part)) {
                    parameters[shared].squares += parameters[own].squares - FIRST_SQUARES;
                }
            }
        }
        parameters
    }

    /// Moves each of the `weights` by `share` of the way to the sum of its parameters.
    pub fn blend(&self, parameters: &[Parameter], share: f32, weights: &mut [f32]) {
        for (table, parts) in &self.sharing.tables {
            let weights = &mut weights[table.clone()];
            for (weight, own) in weights.iter_mut().zip(&parameters[table.clone()]) {
                *weight += share * (own.weight - *weight);
            }
            for &part in &parts[1..] {
                for (weight, address) in weights.iter_mut().zip(self.sharing.addresses(part)) {
                    *weight += share * part.sign * parameters[address].weight;
                }
            }
        }
    }
}

/// One thread's copy of the parameters.
pub struct TupleLearner {
    pub parameters: Vec<Parameter>,
    sides: [(Tracker, Indices); 2],
    /// For each level, the parameters that the latest position reads.
    addresses: [Vec<u32>; LEVELS.len()],
}

impl TupleLearner {
    pub fn new(plan: &TuplePlan, parameters: Vec<Parameter>) -> Self {
        let side = |side: &Side| (Tracker::new(plan.cells), Indices::new(&side.indexer));
        Self {
            parameters,
            sides: plan.sides.each_ref().map(side),
            addresses: Default::default(),
        }
    }

    /// The tuples' sum for a board whose cells are all in range.
    #[inline(always)]
    pub fn sum(
        &mut self,
        simd: impl Simd,
        plan: &TuplePlan,
        mover: Player,
        board: &[[u8; WORD]],
    ) -> f32 {
        let side = &plan.sides[mover.index()];
        let (tracker, indices) = &mut self.sides[mover.index()];
        tracker.update(
            simd,
            board,
            #[inline(always)]
            |diff| indices.update(simd, &side.indexer, diff, |_, _| {}),
        );
        let projections = &plan.sharing.projections[..];
        let mut total = 0.0;
        for (addresses, parts) in self.addresses.iter_mut().zip(&side.parts) {
            addresses.clear();
            for (parts, lanes) in parts.chunks(LANES).zip(&indices.groups) {
                addresses.extend(parts.iter().zip(&lanes.0).map(|(part, &index)| {
                    part.start
                        + u32::from(projections[part.projection as usize + usize::from(index)])
                }));
            }
            let weight = |address: &u32| self.parameters[*address as usize].weight;
            // Four sums, since each addition waits for the one before.
            let (fours, rest) = addresses[..side.summed].as_chunks::<4>();
            let sums = fours.iter().fold([0.0; 4], |sums: [f32; 4], four| {
                std::array::from_fn(|at| sums[at] + weight(&four[at]))
            });
            total += parts[0].sign * sums.into_iter().chain(rest.iter().map(weight)).sum::<f32>();
        }
        total
    }

    /// Learns from the position of the latest [`Self::sum`].
    #[inline(always)]
    pub fn step(
        &mut self,
        plan: &TuplePlan,
        mover: Player,
        error: f32,
        rates: [f32; LEVELS.len()],
    ) {
        let side = &plan.sides[mover.index()];
        let parameters = &mut self.parameters[..];
        let divisor = (side.summed as f32 / 9.0).min((side.summed as f32).sqrt());
        for ((addresses, parts), rate) in self.addresses.iter().zip(&side.parts).zip(rates) {
            let step = parts[0].sign * rate * error / divisor;
            for &address in addresses {
                let parameter = &mut parameters[address as usize];
                parameter.squares += error * error;
                parameter.weight += step * rough_inverse_root(parameter.squares);
            }
        }
    }
}

/// `1 / sqrt(number)` within 4%, by halving the exponent. That is close enough for a step's size.
#[inline(always)]
fn rough_inverse_root(number: f32) -> f32 {
    f32::from_bits(0x5F37_642F - (number.to_bits() >> 1))
}

/// Moves each of `merged` by the mean step of the `copies` that moved it, and updates them.
///
/// The sum of their steps would overshoot, since they all correct the same errors.
pub fn merge(merged: &mut [Parameter], copies: &mut [&mut [Parameter]]) {
    let mut steps = vec![0.0; merged.len()];
    let mut squares = vec![0.0; merged.len()];
    let mut movers = vec![0.0_f32; merged.len()];
    for copy in &*copies {
        let sums = steps.iter_mut().zip(&mut squares).zip(&mut movers);
        for (((steps, squares), movers), (new, old)) in sums.zip(copy.iter().zip(&*merged)) {
            let step = new.weight - old.weight;
            *steps += step;
            *squares += new.squares - old.squares;
            *movers += f32::from(step != 0.0);
        }
    }
    let sums = steps.iter().zip(&squares).zip(&movers);
    for (parameter, ((steps, squares), movers)) in merged.iter_mut().zip(sums) {
        parameter.weight += steps / movers.max(1.0);
        parameter.squares += squares;
    }
    for copy in copies {
        copy.copy_from_slice(merged);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_takes_the_mean_step_of_those_that_stepped() {
        let parameters = |weights: [f32; 3]| {
            weights.map(|weight| Parameter {
                weight,
                squares: weight,
            })
        };
        let mut merged = parameters([1.0, 1.0, 1.0]);
        let mut first = parameters([1.0, 3.0, 3.0]);
        let mut second = parameters([1.0, 1.0, 5.0]);
        merge(&mut merged, &mut [&mut first, &mut second]);
        for copy in [merged, first, second] {
            let found = copy.map(|it| (it.weight, it.squares));
            assert_eq!(found, [(1.0, 1.0), (3.0, 3.0), (4.0, 7.0)]);
        }
    }
}
