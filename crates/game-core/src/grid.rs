use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::{ParseError, Player, PositionError};

/// A rectangle of stones as people write it: the text form that games on a grid share.
///
/// Cell `(0, 0)` is the top left one. The text has the top row first, `x` for
/// the first player and `o` for the second in either case, `.`, `-` or `_` for
/// an empty cell, and `/` or line ends between rows. It may end with `:` and
/// the player to move.
///
/// ```
/// # use game_core::{Grid, Player};
/// let grid = Grid::parse("X-- / _o_ : x", 3, 2)?;
/// assert_eq!(grid.get(1, 1), Some(Player::Second));
/// assert_eq!(grid.to_string(), "x../.o.:x");
/// # Ok::<(), game_core::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    cells: Vec<Option<Player>>,
    turn: Option<Player>,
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

    /// Whether `text` starts like a grid, rather than like a list of moves.
    pub fn resembles(text: &str) -> bool {
        text.contains('/') || text.trim_start().starts_with(|c| owner_of(c).is_some())
    }

    /// Reads a grid of the given size.
    ///
    /// # Errors
    /// If `text` has another size or an unknown character.
    pub fn parse(text: &str, width: usize, height: usize) -> Result<Self, ParseError> {
        let board = text.split_once(':').map_or(text, |(board, _)| board);
        let mut cells = Vec::new();
        let mut rows = 0;
        for row in board.split(['/', '\n', '\r']).map(str::trim) {
            if row.is_empty() {
                continue;
            }
            for (at, symbol) in row.char_indices() {
                if let Some(owner) = owner_of(symbol) {
                    cells.push(owner);
                } else if !symbol.is_whitespace() {
                    let found = &row[at..at + symbol.len_utf8()];
                    return Err(ParseError::expected("x, o or a dot", found).within(text, found));
                }
            }
            let found = cells.len() - rows * width;
            if found != width {
                let error = PositionError::Size {
                    unit: "cells in a row",
                    expected: width,
                    found,
                };
                return Err(ParseError::new(error).within(text, row));
            }
            rows += 1;
        }
        if rows != height {
            return Err(PositionError::Size {
                unit: "rows",
                expected: height,
                found: rows,
            }
            .into());
        }
        let turn = match text.split_once(':').map(|(_, word)| word.trim()) {
            None => None,
            Some("x" | "X") => Some(Player::First),
            Some("o" | "O") => Some(Player::Second),
            Some(word) => {
                return Err(ParseError::expected("x or o to move", word).within(text, word));
            }
        };
        Ok(Self {
            width,
            height,
            cells,
            turn,
        })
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

    /// The player to move, if the grid names one.
    pub const fn turn(&self) -> Option<Player> {
        self.turn
    }
}

#[expect(
    clippy::option_option,
    reason = "a known symbol may stand for an empty cell"
)]
fn owner_of(symbol: char) -> Option<Option<Player>> {
    match symbol {
        'x' | 'X' => Some(Some(Player::First)),
        'o' | 'O' => Some(Some(Player::Second)),
        '.' | '-' | '_' => Some(None),
        _ => None,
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
