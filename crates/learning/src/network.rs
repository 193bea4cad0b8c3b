//! The network for inference: 16-bit fixed-point weights, summed incrementally.

use std::sync::Arc;

use game_core::{Cells, Player};
use game_support::cpu::with_avx2;

use crate::indices::{Board, Indexer, Indices, LANES, Lanes, Portable, Simd, empty_board};
use crate::layout::{Layout, MAX_TABLE_LEN};
use crate::position::read_cells;

/// The fixed-point scale: a stored weight of `SCALE` is 1.0.
pub const SCALE: f32 = 4_096.0;
/// Readings are summed this many at a time.
const UNROLL: usize = 8;

/// The expected result, from -1 to 1, for a sum of weights.
///
/// Unlike `tanh`, it is bit-identical on every platform, and does not saturate on large leads.
#[inline]
pub fn expected_result(sum: f32) -> f32 {
    sum / (1.0 + sum * sum).sqrt()
}

#[derive(Clone)]
pub struct Network {
    pub layout: Layout,
    /// Indexed by the player to move.
    sides: Arc<[Side; 2]>,
    /// Padded with zeros, so that any index is in bounds, even if a cell's state is out of range.
    weights: Vec<i16>,
}

struct Side {
    indexer: Indexer,
    /// For each group, where the table of each reading starts. Spare lanes point at the padding.
    offsets: Vec<Vec<[u32; UNROLL]>>,
}

impl Network {
    /// A network whose weights are all zero.
    pub fn new(layout: Layout) -> Self {
        let offsets = layout.offsets();
        let padding = layout.weights();
        let side = |mover| {
            let mut readings = layout.readings(mover);
            readings.retain(|reading| !reading.is_repeat);
            let mut starts: Vec<_> = readings.iter().map(|it| offsets[it.table] as u32).collect();
            starts.resize(starts.len().next_multiple_of(UNROLL), padding as u32);
            let groups = starts.chunks(LANES);
            Side {
                indexer: Indexer::new(&layout, mover, &readings),
                offsets: groups.map(|group| group.as_chunks().0.to_vec()).collect(),
            }
        };
        Self {
            sides: Arc::new([Player::First, Player::Second].map(side)),
            weights: vec![0; padding + MAX_TABLE_LEN],
            layout,
        }
    }

    pub fn weights(&self) -> &[i16] {
        &self.weights[..self.layout.weights()]
    }

    pub fn weights_mut(&mut self) -> &mut [i16] {
        &mut self.weights[..self.layout.weights()]
    }

    #[inline(always)]
    fn sum_of_group(&self, offsets: &[[u32; UNROLL]], indices: &Lanes) -> i32 {
        let weights = &self.weights[..];
        let mut sum = 0;
        for (offsets, indices) in offsets.iter().zip(indices.0.as_chunks::<UNROLL>().0) {
            for (&offset, &index) in offsets.iter().zip(indices) {
                sum += i32::from(weights[offset as usize + usize::from(index)]);
            }
        }
        sum
    }
}

/// One thread's state for incremental evaluation: the last indices and sums for each side to move.
pub struct Accumulator {
    board: Board,
    cells: usize,
    sides: [Sums; 2],
}

struct Sums {
    indices: Indices,
    of_groups: Vec<i32>,
    total: i32,
}

impl Accumulator {
    /// Valid for `network` until its weights change.
    pub fn new(network: &Network) -> Self {
        let sums = |side: &Side| {
            let indices = Indices::new(&side.indexer);
            let groups = side.offsets.iter().zip(&indices.groups);
            let of_groups: Vec<_> = groups
                .map(|(offsets, indices)| network.sum_of_group(offsets, indices))
                .collect();
            Sums {
                indices,
                total: of_groups.iter().sum(),
                of_groups,
            }
        };
        let cells = network.layout.shape.cells();
        Self {
            board: empty_board(cells),
            cells,
            sides: network.sides.each_ref().map(sums),
        }
    }

    /// The sum of the weights that `game` selects, for the player to move.
    #[inline]
    pub fn sum<G: Cells>(&mut self, network: &Network, game: &G) -> f32 {
        read_cells(game, &mut self.board.as_flattened_mut()[..self.cells]);
        self.sum_of_board(network, game.turn()) as f32 / SCALE
    }

    fn sum_of_board(&mut self, network: &Network, mover: Player) -> i32 {
        with_avx2(
            #[inline(always)]
            |avx2| match avx2 {
                #[cfg(target_arch = "x86_64")]
                Some(avx2) => self.update(avx2, network, mover),
                _ => self.update(Portable, network, mover),
            },
        )
    }

    #[inline(always)]
    fn update(&mut self, simd: impl Simd, network: &Network, mover: Player) -> i32 {
        let side = &network.sides[mover.index()];
        let sums = &mut self.sides[mover.index()];
        sums.indices.update(
            simd,
            &side.indexer,
            &self.board,
            #[inline(always)]
            |group, indices| {
                let sum = network.sum_of_group(&side.offsets[group], indices);
                sums.total += sum - std::mem::replace(&mut sums.of_groups[group], sum);
            },
        );
        sums.total
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::mirror_games::Symmetries;
    use crate::position::Shape;
    use crate::survey::Survey;
    use crate::symmetry::{ColourSwap, Symmetry};
    use crate::tuples::choose;

    /// The reference implementation, without SIMD or incremental updates.
    fn plain_sum(network: &Network, cells: &[u8], mover: Player) -> i32 {
        let layout = &network.layout;
        let offsets = layout.offsets();
        let states = layout.states_seen_by(mover);
        let mut sum = 0;
        for reading in layout.readings(mover).iter().filter(|it| !it.is_repeat) {
            let radix = usize::from(layout.radix(&reading.cells));
            let digits = reading.cells.iter().rev();
            let digits = digits.map(|&cell| usize::from(states[usize::from(cells[cell])]));
            let index = digits.fold(0, |index, digit| index * radix + digit) % 65_536;
            sum += i32::from(network.weights()[offsets[reading.table] + index]);
        }
        sum
    }

    #[test]
    fn sums_kept_up_to_date_are_those_of_the_definition() {
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        for (width, height, states) in [(3, 3, 3), (12, 12, 4), (5, 2, 40)] {
            let shape = Shape {
                width,
                height,
                states,
            };
            let survey = Survey {
                shape,
                is_live: vec![true; shape.cells()],
                branching: 1,
            };
            let symmetries = Symmetries {
                group: vec![Symmetry::IDENTITY, Symmetry(1)],
                colour_swap: Some(ColourSwap {
                    symmetry: Symmetry(2),
                    states: (0..states).rev().collect(),
                }),
            };
            let mut network = Network::new(choose(&survey, &symmetries));
            network.weights_mut().fill_with(|| rng.random());
            let mut native = Accumulator::new(&network);
            let mut portable = Accumulator::new(&network);
            for _ in 0..30 {
                let cells = native.board.as_flattened_mut();
                for _ in 0..rng.random_range(0..6) {
                    cells[rng.random_range(0..shape.cells())] = rng.random_range(0..states);
                }
                let mover = [Player::First, Player::Second][rng.random_range(0..2)];
                let expected = plain_sum(&network, cells, mover);
                portable.board.clone_from(&native.board);
                assert_eq!(native.sum_of_board(&network, mover), expected);
                assert_eq!(portable.update(Portable, &network, mover), expected);
            }
        }
    }
}
