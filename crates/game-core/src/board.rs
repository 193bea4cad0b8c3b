//! What a [`Diagram`](crate::Diagram) tells a program that draws the board itself.

use alloc::string::String;
use alloc::vec::Vec;

use crate::Mark;

/// A cell of a [`Diagram`](crate::Diagram).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiagramCell {
    /// The column, from 0 at the left.
    pub x: usize,
    /// The row, from 0 at the top.
    pub y: usize,
    /// What is written on its piece, such as `X`. It is empty for an empty cell.
    pub symbol: String,
    /// Whose piece that is, counted from 0.
    pub seat: Option<usize>,
    /// How it is highlighted.
    pub mark: Mark,
    /// In a stack, the symbol and the seat of each piece below that one, from the bottom up.
    pub under: Vec<(String, Option<usize>)>,
    /// What is written on the cell itself.
    pub label: String,
}

impl DiagramCell {
    pub(crate) const fn new((x, y): (usize, usize)) -> Self {
        Self {
            x,
            y,
            symbol: String::new(),
            seat: None,
            mark: Mark::Plain,
            under: Vec::new(),
            label: String::new(),
        }
    }
}

/// How a page draws a [`Diagram`](crate::Diagram)'s cells.
///
/// ```
/// use game_core::{BoardStyle, Diagram, Grid, Mark};
///
/// let grid = Grid::new(7, 6, |_, _| None);
/// let diagram = Diagram::of_grid(&grid, |_, _| Mark::Plain).with_style(BoardStyle::Drop);
/// assert_eq!(diagram.cells().len(), 42);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardStyle {
    /// Round pieces on squares.
    #[default]
    Squares,
    /// Symbols written between lines.
    Paper,
    /// Discs that drop into an upright frame. A click anywhere in a column counts.
    Drop,
    /// Discs that flip when their owner changes.
    Flip,
    /// Square pieces on squares.
    Cubes,
    /// Hexagons, with each row half a cell to the right of the one above. A full grid has Hex's
    /// edges, of which the first player's are the top and the bottom.
    Hexagons,
    /// Points. A full grid has Alquerque's lines: across, down, and at every other point diagonals.
    Points,
    /// Points at any coordinates, joined by a [`Layout`](crate::Layout)'s own lines.
    Lines,
    /// Squares with room for walls between them.
    Walls,
    /// White and black chessmen on squares, for the symbols `KQRBNP` in either case.
    Chessmen,
    /// Pits, each with as many seeds as its symbol says. One that is alone in its column is a store.
    Pits,
    /// Counters in rows. Those marked as the last move have just been taken.
    Counters,
    /// Dots where `x` and `y` are both even, boxes where both are odd, and lines between.
    DotsAndLines,
    /// One track for each row, on which `x` is the piece's progress. A cell marked as the last move
    /// shows where the piece may advance to, and a cell without an owner is the goal.
    Race,
}
