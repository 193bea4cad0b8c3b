use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

use crate::drawing::{self, Drawing, Form};
use crate::{ParseError, Player};

/// A rectangle of stones as people write it: the text form that games on a grid share.
///
/// Cell `(0, 0)` is the top left one. It is written with the top row first, `x` for the first player,
/// `o` for the second, `.` for an empty cell and `/` between rows, and perhaps `:` and the player to
/// move. [`Grid::parse`] reads much more.
///
/// ```
/// # use game_core::{Grid, Player};
/// let grid = Grid::parse("X-- / _o_ : x", 3, 2)?;
/// assert_eq!(grid.get(1, 1), Some(Player::Second));
/// assert_eq!(grid.to_string(), "x../.o.:x");
/// # Ok::<(), game_core::ParseError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Option<Player>>,
    turn: Option<Player>,
    form: Form,
}

/// How a grid was written does not count.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.width, self.height, &self.cells, self.turn)
            == (other.width, other.height, &other.cells, other.turn)
    }
}

impl Grid {
    /// A grid in which `owner` says who holds the cell at `x` and `y`.
    pub fn new(
        width: usize,
        height: usize,
        owner: impl Fn(usize, usize) -> Option<Player>,
    ) -> Self {
        let cells = (0..width * height)
            .map(|cell| owner(cell % width, cell / width))
            .collect();
        Self {
            width,
            height,
            cells,
            turn: None,
            form: Form::default(),
        }
    }

    /// Adds the player to move.
    #[must_use]
    pub fn with_turn(self, turn: Player) -> Self {
        Self {
            turn: Some(turn),
            ..self
        }
    }

    /// Gives each player the other's stones and turn.
    #[must_use]
    pub fn with_players_swapped(mut self) -> Self {
        for owner in self.cells.iter_mut().chain([&mut self.turn]).flatten() {
            *owner = owner.other();
        }
        self
    }

    /// Puts the rows in the order in which they were drawn, whatever their labels. That suits a
    /// game with gravity.
    #[must_use]
    pub fn as_drawn(mut self) -> Self {
        if mem::take(&mut self.form.is_flipped) {
            drawing::flip(&mut self.cells, self.width);
            self.form.labels[1].reverse();
        }
        self
    }

    /// Whether `text` looks like a grid of any size, rather than like a list of moves.
    pub fn resembles(text: &str) -> bool {
        text.contains('/')
            || text
                .trim_start()
                .starts_with(['x', 'X', 'o', 'O', '.', '-', '_'])
            || drawing::has_drawn_lines(text, 0)
    }

    /// Reads a grid of the given size, as people and programs draw it.
    ///
    /// | | Taken |
    /// |---|---|
    /// | Rows | On lines of their own or split by `/`, the top one first; or all cells in one list, which brackets or commas may carry over several lines |
    /// | Between cells | Nothing, spaces, commas or bars. Between bars an empty cell may be blank |
    /// | Pieces | `x` and `o`, `1` and `2` or `-1`, `r` and `y`, `b` and `w`, or emoji; red and black are the first player's |
    /// | Labels | Rows or columns whose labels count down are turned round, so that `a1` is cell `(0, 0)` |
    /// | Passed over | Frames, brackets that mark a piece, and captions |
    /// | The player to move | `:x` at the end, a caption such as `X to move`, or a last symbol after a list |
    ///
    /// So it reads back any [`Diagram::of_grid`](crate::Diagram::of_grid).
    ///
    /// ```
    /// # use game_core::Grid;
    /// let text = " X | O |\n---+---+---\n   |(X)|\nO to move";
    /// assert_eq!(Grid::parse(text, 3, 2)?.to_string(), "xo./.x.:o");
    /// # Ok::<(), game_core::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If `text` has another size or an unknown symbol.
    pub fn parse(text: &str, width: usize, height: usize) -> Result<Self, ParseError> {
        let Drawing {
            symbols,
            turn,
            mut form,
        } = Drawing::read(text, width, height)?;
        let cells;
        (cells, form.is_black_and_white) = drawing::owners(text, &symbols)?;
        Ok(Self {
            width,
            height,
            cells,
            turn,
            form,
        })
    }

    /// Like [`Self::parse`], but `None` if `text` is not meant as a grid, and so may be a list of moves.
    pub fn try_parse(text: &str, width: usize, height: usize) -> Option<Result<Self, ParseError>> {
        // Most texts are lists of moves, which are told at a glance.
        let is_too_short = text.len() < (width * height).min(3 * height) && !Self::resembles(text);
        let grid = (!is_too_short).then(|| Self::parse(text, width, height))?;
        // On a wide board a move such as `o3` begins as a row does.
        let first_cell = text.split([' ', ',', '\n']).next().map(Self::parse_cell);
        let begins_with_move = matches!(first_cell, Some(Ok((x, _))) if x < width);
        (grid.is_ok()
            || Self::resembles(text) && !begins_with_move
            || drawing::is_long_list(text, height)
            || drawing::has_drawn_lines(text, width))
        .then_some(grid)
    }

    /// Like [`Self::parse`] for a game with more kinds of piece: each cell's symbol, row by row.
    ///
    /// A symbol is one character, or a short word with a digit, such as `X3`.
    ///
    /// # Errors
    /// If `text` has another size.
    pub fn parse_symbols(text: &str, width: usize, height: usize) -> Result<Vec<&str>, ParseError> {
        Ok(Drawing::read(text, width, height)?.symbols)
    }

    /// Whether `line` may belong to a drawn board of `width`, or with 0 of any: a row, a rule or a
    /// line of labels. By this a reader of files finds where a board begins and ends.
    pub fn is_drawn_line(line: &str, width: usize) -> bool {
        drawing::is_drawn(line, width)
    }

    /// The player whom a caption such as `O to move` names.
    pub fn mover_in(caption: &str) -> Option<Player> {
        drawing::mover_in(caption)
    }

    /// The name of a cell in [`Diagram::of_grid`](crate::Diagram::of_grid): `c1` for `(2, 0)`.
    pub fn cell_name(x: usize, y: usize) -> String {
        match ('a'..='z').nth(x) {
            Some(letter) => format!("{letter}{}", y.saturating_add(1)),
            None => format!("({x}, {y})"),
        }
    }

    /// The `x` and `y` of a cell's name, in either case. The cell may lie outside any grid.
    ///
    /// # Errors
    /// If `text` is not a letter followed by a number from 1.
    pub fn parse_cell(text: &str) -> Result<(usize, usize), ParseError> {
        let text = text.trim();
        let mut chars = text.chars();
        let letter = chars.next().map(|letter| letter.to_ascii_lowercase());
        match (letter, chars.as_str().parse::<usize>()) {
            (Some(letter @ 'a'..='z'), Ok(row @ 1..)) => {
                Ok((letter as usize - 'a' as usize, row - 1))
            }
            _ => Err(ParseError::expected("a cell such as b2", text)),
        }
    }

    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// Who holds a cell; nobody, outside the grid.
    pub fn get(&self, x: usize, y: usize) -> Option<Player> {
        if x < self.width && y < self.height {
            self.cells[y * self.width + x]
        } else {
            None
        }
    }

    /// How many cells `player` holds.
    pub fn count(&self, player: Player) -> usize {
        self.cells
            .iter()
            .filter(|&&owner| owner == Some(player))
            .count()
    }

    /// Whether it was read from one list of cells, which some formats give in another order.
    pub const fn is_list(&self) -> bool {
        self.form.is_list
    }

    /// Whether it was drawn from White's side: with black and white pieces, and row 1 at the bottom.
    pub const fn is_from_whites_side(&self) -> bool {
        self.form.is_black_and_white && self.form.is_flipped
    }

    /// The labels that it was drawn with, if any: those of the columns, and those of the rows.
    pub const fn labels(&self) -> &[Vec<String>; 2] {
        &self.form.labels
    }

    /// The player to move, if the grid names one.
    pub const fn turn(&self) -> Option<Player> {
        self.turn
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |owner: Option<Player>| owner.map_or('.', |player| ['x', 'o'][player.index()]);
        for (cell, &owner) in self.cells.iter().enumerate() {
            if cell > 0 && cell % self.width == 0 {
                f.write_str("/")?;
            }
            write!(f, "{}", symbol(owner))?;
        }
        if self.turn.is_some() {
            write!(f, ":{}", symbol(self.turn))?;
        }
        Ok(())
    }
}
