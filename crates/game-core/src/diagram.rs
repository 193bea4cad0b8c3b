use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use crate::{BoardStyle, DiagramCell, Grid, Player};

/// A picture of a position in text. Pieces name their owner, so that a terminal can colour them.
/// It also keeps its cells, which a page draws as a board.
///
/// ```
/// # use game_core::{Diagram, Player};
/// let diagram = Diagram::new().text("Heap: ").piece("ooo", Player::First).text("\n");
/// assert_eq!(diagram.to_string(), "Heap: ooo\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    spans: Vec<Span>,
    cells: Vec<DiagramCell>,
    /// The `x` and `y` of the next cell in the text.
    next_cell: (usize, usize),
    style: BoardStyle,
    scores: Vec<i32>,
}

/// A stretch of a [`Diagram`] in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The characters.
    pub text: String,
    /// Whose piece it shows, counted from 0.
    pub seat: Option<usize>,
    /// How it stands out.
    pub mark: Mark,
}

/// How a cell stands out. Marks show without colour too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// Not at all.
    #[default]
    Plain,
    /// It was just played: `(X)`.
    LastMove,
    /// It is part of the winning line: `[X]`.
    Winning,
}

impl Diagram {
    /// An empty picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws a grid with lettered columns and numbered rows, so that `a1` is the top left cell.
    ///
    /// `mark` gets each cell's `x` and `y`. Only the first 26 columns have letters.
    pub fn of_grid(grid: &Grid, mark: impl Fn(usize, usize) -> Mark) -> Self {
        let mut diagram = Self::new().text("   ");
        for letter in ('a'..='z').take(grid.width()) {
            diagram = diagram.text(format_args!(" {letter} "));
        }
        for y in 0..grid.height() {
            diagram = diagram.text(format_args!("\n{:2} ", y + 1));
            for x in 0..grid.width() {
                diagram = diagram.cell(grid.get(x, y), mark(x, y));
            }
        }
        diagram.text("\n")
    }

    /// Appends plain text. End each line with `\n`.
    #[must_use]
    pub fn text(self, text: impl fmt::Display) -> Self {
        self.span(text.to_string(), None, Mark::Plain)
    }

    /// Appends text in the colour of `owner`: a [`Player`], or a seat as a `usize` from 0.
    #[must_use]
    pub fn piece(self, text: impl fmt::Display, owner: impl Into<usize>) -> Self {
        self.span(text.to_string(), Some(owner.into()), Mark::Plain)
    }

    /// Appends a cell three characters wide: `X` for the first player, `O` for the second, or `.`.
    ///
    /// The cells on one line of the text are a row of the board.
    #[must_use]
    pub fn cell(self, owner: Option<Player>, mark: Mark) -> Self {
        let symbol = owner.map_or('.', |player| ['X', 'O'][player.index()]);
        self.cell_of(symbol, owner.map(Player::index), mark)
    }

    /// Like [`Self::cell`], with a symbol of your own and for any number of players.
    #[must_use]
    pub fn cell_of(mut self, symbol: impl fmt::Display, seat: Option<usize>, mark: Mark) -> Self {
        let place = self.next_cell;
        self.next_cell.0 += 1;
        self = self.with_cell(
            place,
            symbol.to_string().trim_matches([' ', '.']),
            seat,
            mark,
        );
        let text = match mark {
            Mark::Plain => format!(" {symbol} "),
            Mark::LastMove => format!("({symbol})"),
            Mark::Winning => format!("[{symbol}]"),
        };
        self.span(text, seat, mark)
    }

    /// Adds a cell at an `x` and a `y` to the board, and nothing to the text.
    #[must_use]
    pub fn with_cell(
        mut self,
        (x, y): (usize, usize),
        symbol: impl fmt::Display,
        seat: Option<usize>,
        mark: Mark,
    ) -> Self {
        let symbol = symbol.to_string();
        self.cells.push(DiagramCell {
            x,
            y,
            symbol,
            seat,
            mark,
        });
        self
    }

    /// Says how a page draws the cells.
    #[must_use]
    pub fn with_style(self, style: BoardStyle) -> Self {
        Self { style, ..self }
    }

    /// Gives each player's points, which a page shows beside their names.
    #[must_use]
    pub fn with_scores(self, scores: impl IntoIterator<Item = i32>) -> Self {
        let scores = scores.into_iter().collect();
        Self { scores, ..self }
    }

    /// The cells, in the order in which they were added.
    pub fn cells(&self) -> &[DiagramCell] {
        &self.cells
    }

    /// How a page draws them.
    pub const fn style(&self) -> BoardStyle {
        self.style
    }

    /// What [`Self::with_scores`] gave.
    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    /// The picture, in order.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    fn span(mut self, text: String, seat: Option<usize>, mark: Mark) -> Self {
        if let (1.., row) = self.next_cell
            && text.contains('\n')
        {
            self.next_cell = (0, row + 1);
        }
        self.spans.push(Span { text, seat, mark });
        self
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans
            .iter()
            .try_for_each(|span| f.write_str(&span.text))
    }
}
