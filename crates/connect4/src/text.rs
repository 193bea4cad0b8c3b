//! Moves, positions and boards as text.

use std::fmt;
use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Grid, Layout, Mark, Notation, ParseError, Player,
    PositionError,
};

use crate::any_size::AnySize;
use crate::board::Board;
use crate::position::Position;
use crate::reading;
use crate::shape::{Shape, Size};

impl<const W: usize, const H: usize> Board<W, H>
where
    Size<W, H>: Shape,
{
    /// Builds a board from its rows, the top one first. The stone counts say whose turn it is.
    ///
    /// # Errors
    /// If a stone floats, the counts are wrong, play went on after a win, or no order of moves
    /// gives these stones.
    pub fn from_rows(rows: [[Option<Player>; W]; H]) -> Result<Self, PositionError> {
        let position = AnySize::from_grid(&Grid::new(W, H, |x, y| rows[y][x]))?;
        Ok(Self(Position::from_any_size(position)))
    }
}

impl<const W: usize, const H: usize> Notation for Board<W, H>
where
    Size<W, H>: Shape,
{
    fn move_text(&self, &column: &usize) -> String {
        (column as u128 + 1).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<usize, ParseError> {
        reading::column(text.trim(), Dialect::STANDARD)
    }

    fn diagram(&self, last_move: Option<&usize>) -> Diagram {
        diagram(self.0.any_size(), last_move.copied())
    }

    fn position_text(&self) -> Option<String> {
        Some(self.0.any_size().grid().to_string())
    }

    /// Reads any of the forms in the [crate's front page](crate#positions-as-text).
    fn parse_position(&self, text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        if let Some(position) = reading::board(text, W, H)? {
            return Ok(Self(Position::from_any_size(position)));
        }
        let mut board = *self;
        reading::moves(text, W, dialect, &mut |column| board.try_play(column))?;
        Ok(board)
    }

    fn parse_moves(&self, text: &str, dialect: Dialect) -> Result<Vec<usize>, ParseError> {
        let mut board = *self;
        reading::moves(text, W, dialect, &mut |column| board.try_play(column))
    }

    fn speaks(&self, _: Dialect) -> bool {
        true
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.0.plies_left())
    }

    fn clicks(&self, &column: &usize) -> Vec<(usize, usize)> {
        let stones = self.0.any_size().stones_in(column);
        vec![(column, (H - 1).saturating_sub(stones))]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Take turns to drop a disc into a column. The first to get four in a row, across, \
             down or diagonally, wins. A full board without one is a draw."
                .into(),
        )
    }
}

fn diagram(position: AnySize, last_move: Option<usize>) -> Diagram {
    let winning = position.winning_cells();
    let mark = |column, y| match position.height - 1 - y {
        row if winning.contains(&(column, row)) => Mark::Winning,
        row if row + 1 == position.stones_in(column) && last_move == Some(column) => Mark::LastMove,
        _ => Mark::Plain,
    };
    let board = Layout::of_grid(&position.grid(), &mark).with_style(BoardStyle::Drop);
    board
        .with_columns(1..=position.width)
        .with_rows([""; 0])
        .into()
}

impl<const W: usize, const H: usize> FromStr for Board<W, H>
where
    Size<W, H>: Shape,
{
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new().parse_position(text, Dialect::STANDARD)
    }
}

/// The rows on one line, which `parse` reads back.
impl<const W: usize, const H: usize> fmt::Display for Board<W, H>
where
    Size<W, H>: Shape,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.any_size().grid())
    }
}

impl<const W: usize, const H: usize> fmt::Debug for Board<W, H>
where
    Size<W, H>: Shape,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
