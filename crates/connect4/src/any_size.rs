//! A position whose size is a value, so that cold code is compiled once and not for every size.

use game_core::{Grid, Player, PositionError};

use crate::lines::in_a_four;
use crate::reachability;

/// A [`Position`](crate::position::Position) of any size, with the same layout of bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AnySize {
    pub width: usize,
    pub height: usize,
    /// The stones of the player to move.
    pub mover: u128,
    /// The stones of both players.
    pub filled: u128,
}

impl AnySize {
    /// The position that `grid` shows, if play can reach it.
    pub fn from_grid(grid: &Grid) -> Result<Self, PositionError> {
        let first = grid.count(Player::First);
        let second = grid.count(Player::Second);
        let turn = [Player::First, Player::Second][(first + second) % 2];
        let mut position = Self {
            width: grid.width(),
            height: grid.height(),
            mover: 0,
            filled: 0,
        };
        for (column, row) in position.places() {
            let y = position.height - 1 - row;
            let Some(owner) = grid.get(column, y) else {
                continue;
            };
            if row > 0 && grid.get(column, y + 1).is_none() {
                return Err(PositionError::Floating {
                    column: column + 1,
                    row: row + 1,
                });
            }
            position.filled |= position.cell(column, row);
            if owner == turn {
                position.mover |= position.cell(column, row);
            }
        }
        if first != second && first != second + 1 {
            return Err(PositionError::StoneCounts { first, second });
        }
        if grid.turn() == Some(turn.other()) {
            return Err(PositionError::WrongTurn(turn.other()));
        }
        reachability::check(position)?;
        Ok(position)
    }

    pub fn grid(self) -> Grid {
        Grid::new(self.width, self.height, |x, y| {
            self.get(x, self.height - 1 - y)
        })
    }

    pub fn turn(self) -> Player {
        [Player::First, Player::Second][self.filled.count_ones() as usize % 2]
    }

    pub fn get(self, column: usize, row: usize) -> Option<Player> {
        let holds = |stones| stones & self.cell(column, row) != 0;
        if holds(self.mover) {
            Some(self.turn())
        } else {
            holds(self.filled).then(|| self.turn().other())
        }
    }

    /// The number of stones in `column`.
    pub fn stones_in(self, column: usize) -> usize {
        let rows = (0..self.height).filter(|_| column < self.width);
        rows.filter_map(|row| self.get(column, row)).count()
    }

    pub fn winning_cells(self) -> Vec<(usize, usize)> {
        let line = in_a_four(self.mover ^ self.filled, self.height + 1);
        self.places()
            .filter(|&(column, row)| line & self.cell(column, row) != 0)
            .collect()
    }

    fn cell(self, column: usize, row: usize) -> u128 {
        1 << (column * (self.height + 1) + row)
    }

    /// The column and row of every cell.
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.width).flat_map(move |column| (0..self.height).map(move |row| (column, row)))
    }
}
