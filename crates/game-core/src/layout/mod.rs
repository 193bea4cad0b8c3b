//! A board, described once for the terminal and the page.

mod spot;
mod text;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, mem};

pub use self::spot::Spot;
use crate::{BoardStyle, DiagramCell, Grid, Mark, Player};

/// A board: its places, the lines and walls between them, its labels and its pieces.
///
/// A place is an `x` and a `y` from the top left, and naming one adds it. `into()` gives the
/// [`Diagram`](crate::Diagram), from which a terminal's text and a page's picture are both drawn.
///
/// ```
/// use game_core::{Diagram, Layout, Player};
///
/// let mut board = Layout::new().with_columns('a'..).with_rows([2, 1]);
/// board.line([(0, 0), (1, 0), (2, 0), (1, 1), (0, 0)]);
/// board.stone((1, 0), Player::First).hand(Player::Second, 'O', 2);
/// let picture = Diagram::from(board).to_string();
/// let lines: Vec<_> = picture.lines().map(str::trim_end).collect();
/// assert_eq!(lines, [
///     "    a   b   c",
///     " 2  .---X---.",
///     "      \\   /",
///     " 1      .",
///     "In the second player's hand: O×2",
/// ]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub(crate) style: BoardStyle,
    /// Row by row, unless a diagram has added its own.
    pub(crate) cells: Vec<DiagramCell>,
    lines: Vec<[(usize, usize); 2]>,
    walls: Vec<(Spot, Option<usize>)>,
    hands: Vec<(usize, char, usize)>,
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<String>,
}

/// The most labels that are taken from an iterator, which may be endless.
const MAX_LABELS: usize = 256;

fn labels(labels: impl IntoIterator<Item: fmt::Display>) -> Vec<String> {
    let labels = labels.into_iter().take(MAX_LABELS);
    labels.map(|it| it.to_string()).collect()
}

impl Layout {
    /// No places yet, in the style [`Lines`](BoardStyle::Lines).
    pub fn new() -> Self {
        Self::default().with_style(BoardStyle::Lines)
    }

    /// A rectangle of empty squares, with lettered columns and numbered rows: `a1` is the top left.
    pub fn grid(width: usize, height: usize) -> Self {
        let empty = |cell| DiagramCell::new((cell % width, cell / width));
        let cells = (0..width * height).map(empty).collect();
        let grid = Self {
            cells,
            ..Self::default()
        };
        grid.with_columns(('a'..='z').take(width))
            .with_rows(1..=height)
    }

    /// A [`Self::grid`] with the stones of `grid`. `mark` gets each cell's `x` and `y`.
    pub fn of_grid(grid: &Grid, mark: &dyn Fn(usize, usize) -> Mark) -> Self {
        let mut layout = Self::grid(grid.width(), grid.height());
        for (x, y) in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y))) {
            layout.mark((x, y), mark(x, y));
            if let Some(owner) = grid.get(x, y) {
                layout.stone((x, y), owner);
            }
        }
        layout
    }

    /// Says how the places are drawn.
    #[must_use]
    pub fn with_style(self, style: BoardStyle) -> Self {
        Self { style, ..self }
    }

    /// Labels the columns that have a place, from the left. Spare labels are left out.
    #[must_use]
    pub fn with_columns(self, columns: impl IntoIterator<Item: fmt::Display>) -> Self {
        let columns = labels(columns);
        Self { columns, ..self }
    }

    /// Labels the rows that have a place, from the top. Spare labels are left out.
    #[must_use]
    pub fn with_rows(self, rows: impl IntoIterator<Item: fmt::Display>) -> Self {
        let rows = labels(rows);
        Self { rows, ..self }
    }

    /// Adds an empty place.
    pub fn place(&mut self, at: (usize, usize)) -> &mut Self {
        self.cell(at);
        self
    }

    /// Draws a line from each of these places to the next.
    pub fn line(&mut self, places: impl IntoIterator<Item = (usize, usize)>) -> &mut Self {
        let mut last = None;
        for at in places {
            self.place(at);
            self.lines.extend(last.replace(at).map(|from| [from, at]));
        }
        self
    }

    /// Fills a gap, [`Below`](Spot::Below) or [`RightOf`](Spot::RightOf) a place, with a wall. It
    /// has the colour of a seat from 0, or of nobody.
    pub fn wall(&mut self, gap: Spot, seat: Option<usize>) -> &mut Self {
        self.walls.push((gap, seat));
        self
    }

    /// Writes a name or a number on a place. In text it shows while the place is empty.
    pub fn label(&mut self, at: (usize, usize), text: impl fmt::Display) -> &mut Self {
        self.cell(at).label = text.to_string();
        self
    }

    /// Puts a piece on a place, on top of any that are there. `owner` is a [`Player`], or a seat as
    /// a `usize` from 0. Give each player other symbols, since text may have no colours.
    pub fn piece(
        &mut self,
        at: (usize, usize),
        symbol: impl fmt::Display,
        owner: impl Into<usize>,
    ) -> &mut Self {
        self.put(at, symbol.to_string(), Some(owner.into()))
    }

    /// Like [`Self::piece`], with `X` for the first player and `O` for the second.
    pub fn stone(&mut self, at: (usize, usize), owner: Player) -> &mut Self {
        self.piece(at, ['X', 'O'][owner.index()], owner)
    }

    /// Like [`Self::piece`], for one that is nobody's.
    pub fn neutral(&mut self, at: (usize, usize), symbol: impl fmt::Display) -> &mut Self {
        self.put(at, symbol.to_string(), None)
    }

    /// Makes a place stand out.
    pub fn mark(&mut self, at: (usize, usize), mark: Mark) -> &mut Self {
        self.cell(at).mark = mark;
        self
    }

    /// Shows that `owner` has `count` pieces of one kind in hand.
    pub fn hand(&mut self, owner: impl Into<usize>, symbol: char, count: usize) -> &mut Self {
        self.hands.push((owner.into(), symbol, count));
        self
    }

    /// Whether the board has `spot`. A gap needs a place on its near side.
    pub fn has(&self, spot: Spot) -> bool {
        match spot {
            Spot::Place(x, y) | Spot::Below(x, y) | Spot::RightOf(x, y) => {
                self.cells.iter().any(|it| (it.x, it.y) == (x, y))
            }
            Spot::Hand(seat, symbol) => self.hands.iter().any(|it| (it.0, it.1) == (seat, symbol)),
        }
    }

    /// The two ends of each line.
    pub fn lines(&self) -> &[[(usize, usize); 2]] {
        &self.lines
    }

    /// Each wall's gap and seat.
    pub fn walls(&self) -> &[(Spot, Option<usize>)] {
        &self.walls
    }

    /// The seat, the symbol and the count of each kind of piece in hand.
    pub fn hands(&self) -> &[(usize, char, usize)] {
        &self.hands
    }

    /// The labels of the columns, and those of the rows.
    pub fn labels(&self) -> [&[String]; 2] {
        [&self.columns, &self.rows]
    }

    fn cell(&mut self, (x, y): (usize, usize)) -> &mut DiagramCell {
        let found = self.cells.binary_search_by_key(&(y, x), |it| (it.y, it.x));
        let place = found.unwrap_or_else(|place| {
            self.cells.insert(place, DiagramCell::new((x, y)));
            place
        });
        &mut self.cells[place]
    }

    fn put(&mut self, at: (usize, usize), symbol: String, seat: Option<usize>) -> &mut Self {
        let cell = self.cell(at);
        let covered = (mem::replace(&mut cell.symbol, symbol), cell.seat);
        cell.under
            .extend(Some(covered).filter(|it| !it.0.is_empty()));
        cell.seat = seat;
        self
    }
}
