use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, mem};

use crate::{BoardStyle, DiagramCell, Grid, Layout, Player};

/// A picture of a position in text. Pieces name their owner, so that a terminal can colour them.
/// It also keeps its cells, which a page draws as a board.
///
/// Most boards come from [`Self::of_grid`] or from a [`Layout`], perhaps with a caption after them.
///
/// ```
/// # use game_core::{Diagram, Player};
/// let diagram = Diagram::new().text("Heap: ").piece("ooo", Player::First).text("\n");
/// assert_eq!(diagram.to_string(), "Heap: ooo\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    spans: Vec<Span>,
    layout: Layout,
    /// How many of the spans were drawn from the layout. They come first.
    drawn: usize,
    /// The `x` and `y` of the next cell in the text.
    next_cell: (usize, usize),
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

impl Mark {
    /// What stands before and after a cell with this mark.
    pub(crate) const fn brackets(self) -> [char; 2] {
        match self {
            Self::Plain => [' ', ' '],
            Self::LastMove => ['(', ')'],
            Self::Winning => ['[', ']'],
        }
    }
}

impl From<Layout> for Diagram {
    fn from(layout: Layout) -> Self {
        let spans = layout.spans();
        Self {
            drawn: spans.len(),
            spans,
            next_cell: (0, layout.cells.last().map_or(0, |it| it.y + 1)),
            layout,
            scores: Vec::new(),
        }
    }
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
        Layout::of_grid(grid, &mark).into()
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
        let [open, close] = mark.brackets();
        let text = format!("{open}{symbol}{close}");
        self.with_cell(place, symbol, seat, mark)
            .span(text, seat, mark)
    }

    /// Adds a cell at an `x` and a `y` to the board, and nothing to the text. A dot is empty.
    #[must_use]
    pub fn with_cell(
        mut self,
        at: (usize, usize),
        symbol: impl fmt::Display,
        seat: Option<usize>,
        mark: Mark,
    ) -> Self {
        self.layout.cells.push(DiagramCell {
            symbol: symbol.to_string().trim_matches([' ', '.']).into(),
            seat,
            mark,
            ..DiagramCell::new(at)
        });
        self
    }

    /// Gives a page its board, where the text is written by hand.
    #[must_use]
    pub fn with_layout(mut self, layout: Layout) -> Self {
        (self.layout, self.drawn) = (layout, 0);
        self
    }

    /// Says how a page draws the cells. The text stays as it is.
    #[must_use]
    pub fn with_style(mut self, style: BoardStyle) -> Self {
        self.layout.style = style;
        self
    }

    /// Changes each label of the [`Layout`] that it was made from.
    #[must_use]
    pub fn map_labels(mut self, change: fn(String) -> String) -> Self {
        let Layout {
            columns,
            rows,
            cells,
            ..
        } = &mut self.layout;
        let of_cells = cells.iter_mut().map(|it| &mut it.label);
        for label in columns.iter_mut().chain(rows).chain(of_cells) {
            *label = change(mem::take(label));
        }
        if self.drawn > 0 {
            let caption = self.spans.split_off(self.drawn);
            self.spans = self.layout.spans();
            self.drawn = self.spans.len();
            self.spans.extend(caption);
        }
        self
    }

    /// Gives each player's points, which a page shows beside their names.
    #[must_use]
    pub fn with_scores(self, scores: impl IntoIterator<Item = i32>) -> Self {
        let scores = scores.into_iter().collect();
        Self { scores, ..self }
    }

    /// The cells: a layout's row by row, and others in the order in which they were added.
    pub fn cells(&self) -> &[DiagramCell] {
        &self.layout.cells
    }

    /// What the board has beside its cells.
    pub const fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How a page draws them.
    pub const fn style(&self) -> BoardStyle {
        self.layout.style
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
