//! Moves, positions and boards as text.

use std::fmt;
use std::str::FromStr;

use game_core::{
    BoardStyle, Diagram, Dialect, Grid, Mark, Notation, ParseError, Player, PositionError,
};

use crate::bits::Bits;
use crate::board::Board;
use crate::move_list;
use crate::position::Position;
use crate::shape::{Layout, Shape, Size};

const AMBIGUOUS_ORDER: &str = "/ between rows or commas between cells, since gravity allows both \
    the order by rows and UCI's by columns";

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
        Self::from_grid(&Grid::new(W, H, |x, y| rows[y][x]))
    }

    /// A player with one stone more is taken to have moved first, whatever their symbol.
    fn from_drawing(grid: &Grid) -> Result<Self, PositionError> {
        if grid.count(Player::Second) != grid.count(Player::First) + 1 {
            return Self::from_grid(grid);
        }
        let swapped = Grid::new(W, H, |x, y| grid.get(x, y).map(Player::other));
        Self::from_grid(&match grid.turn() {
            Some(turn) => swapped.with_turn(turn.other()),
            None => swapped,
        })
    }

    fn from_grid(grid: &Grid) -> Result<Self, PositionError> {
        let mut stones = [<Size<W, H> as Layout>::Bits::ZERO; 2];
        for (column, row) in (0..W).flat_map(|column| (0..H).map(move |row| (column, row))) {
            let Some(owner) = grid.get(column, H - 1 - row) else {
                continue;
            };
            if row > 0 && grid.get(column, H - row).is_none() {
                return Err(PositionError::Floating {
                    column: column + 1,
                    row: row + 1,
                });
            }
            stones[owner.index()] = Size::<W, H>::cell(column, row) | stones[owner.index()];
        }
        let first = grid.count(Player::First);
        let second = grid.count(Player::Second);
        if first != second && first != second + 1 {
            return Err(PositionError::StoneCounts { first, second });
        }
        let mover = stones[first - second];
        let position = Position::new(mover, stones[0] | stones[1], (first + second) as u32);
        if let Some(claimed) = grid.turn().filter(|&claimed| claimed != position.turn()) {
            return Err(PositionError::WrongTurn(claimed));
        }
        crate::reachability::check(&position)?;
        Ok(Self(position))
    }

    fn grid(&self) -> Grid {
        Grid::new(W, H, |x, y| self.get(x, H - 1 - y))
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
        move_list::column(text.trim(), Dialect::STANDARD)
    }

    fn diagram(&self, last_move: Option<&usize>) -> Diagram {
        let winning = self.winning_cells();
        let mut diagram = Diagram::new().with_style(BoardStyle::Drop);
        for row in (0..H).rev() {
            diagram = diagram.text('|');
            for column in 0..W {
                let owner = self.get(column, row);
                let is_top = owner.is_some() && self.get(column, row + 1).is_none();
                let mark = if winning.contains(&(column, row)) {
                    Mark::Winning
                } else if is_top && last_move == Some(&column) {
                    Mark::LastMove
                } else {
                    Mark::Plain
                };
                diagram = diagram.cell(owner, mark);
            }
            diagram = diagram.text("|\n");
        }
        diagram = diagram.text(format_args!("+{}+\n", "---".repeat(W)));
        for label in 1..=W {
            diagram = diagram.text(format_args!("{label:3}"));
        }
        diagram.text('\n')
    }

    fn position_text(&self) -> Option<String> {
        Some(self.grid().to_string())
    }

    /// Reads any of the forms in the [crate's front page](crate#positions-as-text).
    fn parse_position(&self, text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        let Some(grid) = Grid::try_parse(text, W, H).transpose()? else {
            return move_list::play(*self, text, W, dialect);
        };
        if !grid.is_list() {
            return Ok(Self::from_drawing(&grid)?);
        }
        // Kaggle lists the cells by rows from the top, in digits. The UCI data set lists them by
        // columns from the bottom, in letters. Where the separators and symbols do not identify the
        // format, both orders are tried.
        let at = |place: usize| grid.get(place % W, place / W);
        let by_rows = || Self::from_drawing(&grid);
        let by_columns = || Self::from_drawing(&Grid::new(W, H, |x, y| at(x * H + H - 1 - y)));
        let is_separated = text.trim().contains([',', ' ', '\t', ';']);
        Ok(match text.contains(char::is_numeric) {
            true if is_separated => by_rows()?,
            false if is_separated && text.contains([',', 'b', 'B']) => by_columns()?,
            _ => match (by_rows(), by_columns()) {
                (Ok(one), Ok(other)) if one != other => {
                    return Err(ParseError::expected(AMBIGUOUS_ORDER, text.trim()));
                }
                (Ok(board), _) | (_, Ok(board)) => board,
                (Err(PositionError::Floating { .. }), Err(error)) | (Err(error), _) => {
                    return Err(error.into());
                }
            },
        })
    }

    fn speaks(&self, _: Dialect) -> bool {
        true
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.0.plies_left())
    }

    fn clicks(&self, &column: &usize) -> Vec<(usize, usize)> {
        let height = (0..H).take_while(|&row| self.get(column, row).is_some());
        vec![(column, (H - 1).saturating_sub(height.count()))]
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Take turns to drop a disc into a column. The first to get four in a row, across, \
             down or diagonally, wins. A full board without one is a draw."
                .into(),
        )
    }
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
        write!(f, "{}", self.grid())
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
