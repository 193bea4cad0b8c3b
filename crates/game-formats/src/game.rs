//! Has the game read a position, in its own notation or in a spelling that any game may have.

use game_core::general::{GeneralGame, GeneralNotation, Turn, ordinal};
use game_core::{Grid, ParseError};
use game_host::Item;
use game_host::erased::{AnyGame, AnyMove};

use crate::numbers::plain_digits;

pub struct GameReader<'a> {
    pub item: &'a Item,
    /// Of the start.
    pub diagram_text: String,
    /// Whether the board's row 1 is at the top. Where gravity leaves rows unlabelled, it is not.
    pub counts_rows_down: bool,
    /// Of its board, in cells.
    pub width: usize,
    pub height: usize,
    numbers_cells: bool,
}

/// A list of moves without its numbers, its brackets and quotes, and the mark between two cells:
/// `1. a2-a3 b7xa6`.
fn bare_moves(text: &str) -> String {
    let is_numbered = text.trim_start().starts_with("1.");
    let is_flat = text.matches('[').count() <= 1;
    let words = text.split(|c: char| c.is_whitespace() || is_flat && ",[]'\"".contains(c));
    let bare = |word: &str| {
        let numbered = word
            .split_once('.')
            .filter(|it| is_numbered && it.0.parse::<u16>().is_ok());
        let numbered = numbered.filter(|it| !it.1.starts_with(char::is_numeric));
        let word = numbered.map_or(word, |it| it.1.trim_start_matches('.'));
        let are_cells =
            |it: &(&str, &str)| Grid::parse_cell(it.0).and(Grid::parse_cell(it.1)).is_ok();
        let cells = word.split_once(['-', 'x', ':', '–', '×']).filter(are_cells);
        cells.map_or(word.into(), |(from, to)| [from, to].concat())
    };
    words.map(bare).collect::<Vec<_>>().join(" ")
}

impl<'a> GameReader<'a> {
    pub fn new(item: &'a Item, numbers_cells: bool) -> Self {
        let diagram = item.start.diagram(None);
        let cells = || diagram.cells().iter();
        Self {
            width: cells().map(|it| it.x + 1).max().unwrap_or(0),
            height: cells().map(|it| it.y + 1).max().unwrap_or(0),
            item,
            diagram_text: diagram.to_string(),
            counts_rows_down: diagram.layout().labels()[1]
                .first()
                .is_some_and(|it| it == "1"),
            numbers_cells,
        }
    }

    /// What `read` makes of `text`, or else of another spelling of it.
    fn respelt<T>(
        text: &str,
        read: impl Fn(&str) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        read(text).or_else(|error| {
            let moves = bare_moves(text);
            let is_new = !moves.trim().is_empty() && moves != text;
            let digits = plain_digits(text).and_then(|it| read(&it).ok());
            match digits.map(Ok).or_else(|| is_new.then(|| read(&moves))) {
                Some(Ok(found)) => Ok(found),
                // The first error would blame the first move's number.
                Some(Err(later)) if text.trim_start().starts_with("1.") => Err(later),
                _ => Err(error),
            }
        })
    }

    pub fn position(&self, text: &str) -> Result<AnyGame, ParseError> {
        let start = &self.item.start;
        Self::respelt(text, |it| start.parse_position(it))
            .or_else(|error| self.by_cell_numbers(text).ok_or(error))
    }

    pub fn is_position(&self, text: &str) -> bool {
        self.position(text).is_ok()
    }

    pub fn moves(from: &AnyGame, text: &str) -> Result<Vec<AnyMove>, ParseError> {
        Self::respelt(text, |it| from.parse_moves(it))
    }

    fn by_cell_numbers(&self, text: &str) -> Option<AnyGame> {
        let mut game = self.numbers_cells.then(|| self.item.start.clone())?;
        for word in bare_moves(text).split_whitespace() {
            let number: usize = word.parse().ok().filter(|_| game.turn() != Turn::Over)?;
            let cell = (number.checked_rem(self.width)?, number / self.width);
            let mv = game.moves().find(|mv| game.clicks(mv) == [cell])?;
            game.play(mv);
        }
        Some(game)
    }

    pub fn grid(&self, text: &str) -> Option<Grid> {
        Grid::parse(text, self.width, self.height).ok()
    }

    /// Reads a position in which it is the turn of `seat`.
    pub fn position_for(&self, text: &str, seat: usize) -> Result<AnyGame, ParseError> {
        let is_open = self.grid(text).is_some_and(|it| it.turn().is_none());
        if let Some(mover) = [":x", ":o"].get(seat).filter(|_| is_open) {
            return self.position(&format!("{text}{mover}"));
        }
        let is_moves = Self::moves(&self.item.start, text).is_ok();
        // Kalah and Nim name the mover after their numbers.
        let counts = format!("{} | {}", bare_moves(text), ordinal(seat));
        let game = self.position(&counts).ok().filter(|_| !is_moves);
        let game = game.map_or_else(|| self.position(text), Ok)?;
        match game.turn() {
            Turn::Player(mover) if mover != seat => Err(ParseError::expected(
                format!(
                    "the {} player to move, as the position has it",
                    ordinal(mover)
                ),
                ordinal(seat),
            )),
            _ => Ok(game),
        }
    }

    /// The plain text of a board with these `cells`, row by row.
    pub fn rows(&self, cells: &[impl AsRef<str>]) -> String {
        let row = |row: &[_]| {
            row.iter()
                .map(AsRef::as_ref)
                .collect::<Vec<&str>>()
                .join(",")
        };
        cells
            .chunks(self.width.max(1))
            .map(row)
            .collect::<Vec<_>>()
            .join("/")
    }
}
