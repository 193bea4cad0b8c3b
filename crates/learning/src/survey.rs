//! Statistics from random games, used to choose a network's tuples.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::SEARCH_PLY_LIMIT;

use crate::error::TrainError;
use crate::position::{Position, Shape};

/// A survey ends after `GAMES` games, or after the game in which `MOVES` moves have been generated.
const GAMES: usize = 300;
const MOVES: usize = 500_000;

pub struct Survey {
    pub shape: Shape,
    /// Whether each cell ever changes. The light squares of draughts do not.
    pub is_live: Vec<bool>,
    /// The mean number of legal moves.
    pub branching: usize,
}

impl Survey {
    pub fn of(start: &dyn Position) -> Result<Self, TrainError> {
        let shape = start.shape();
        let first = start.view().cells;
        let mut is_live = vec![false; shape.cells()];
        let branching = walk(start, &mut |position| {
            if position.shape() != shape {
                return Err(TrainError::ShapeChanges);
            }
            let cells = position.view().cells;
            for ((is_live, now), before) in is_live.iter_mut().zip(&cells).zip(&first) {
                *is_live |= now != before;
            }
            shape.check_states(&cells)
        })?;
        if !is_live.contains(&true) {
            is_live.fill(true);
        }
        Ok(Self {
            shape,
            is_live,
            branching,
        })
    }
}

/// Visits every position of a fixed set of random games. Returns the mean branching factor.
pub fn walk(
    start: &dyn Position,
    visit: &mut dyn FnMut(&dyn Position) -> Result<(), TrainError>,
) -> Result<usize, TrainError> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let mut plies = 0;
    let mut moves_listed = 0;
    for _ in 0..GAMES {
        let mut game = start.duplicate();
        for _ in 0..SEARCH_PLY_LIMIT {
            visit(&*game)?;
            let moves = game.count_moves();
            if moves == 0 {
                break;
            }
            game.play_nth(rng.random_range(0..moves));
            plies += 1;
            moves_listed += moves;
        }
        if moves_listed >= MOVES {
            break;
        }
    }
    Ok(moves_listed / plies.max(1))
}
