//! The text forms that games share: a grid, or numbers and a bar, and then the player to move.

use game_core::general::{MAX_PLAYERS, ordinal};
use game_core::{Game, Grid, Mark, ParseError, Player, PositionError};

use crate::bits::coordinates;

/// The error for finding `part`, a slice of `text`, where `expected` should be.
pub fn unexpected(text: &str, part: &str, expected: &str) -> ParseError {
    ParseError::expected(expected, part).within(text, part)
}

/// The error for a `text` that ends without `expected`.
pub fn missing(text: &str, expected: &str) -> ParseError {
    unexpected(text, &text[text.len()..], expected)
}

/// The error for a position that no game reaches.
pub fn impossible(reason: &str) -> ParseError {
    PositionError::Impossible(reason.into()).into()
}

/// The name of a cell that is numbered row by row.
pub fn cell_name(cell: u8, width: usize) -> String {
    let (x, y) = coordinates(cell, width);
    Grid::cell_name(x, y)
}

/// How a cell stands out. A win hides the last move.
pub fn mark(is_winning: bool, is_last_move: bool) -> Mark {
    match (is_winning, is_last_move) {
        (true, _) => Mark::Winning,
        (_, true) => Mark::LastMove,
        _ => Mark::Plain,
    }
}

/// Reads `3 4 5 | first`; `None` if `text` has no bar, and so must be a list of moves.
pub fn counts_and_turn(text: &str) -> Option<Result<(Vec<u8>, Player), ParseError>> {
    let (counts, turn) = text.split_once('|')?;
    Some(numbers(text, counts).and_then(|counts| Ok((counts, player(text, turn.trim())?))))
}

/// Reads `first` or `second`. `word` is a slice of `text`.
pub fn player(text: &str, word: &str) -> Result<Player, ParseError> {
    match seat(text, word) {
        Ok(0) => Ok(Player::First),
        Ok(1) => Ok(Player::Second),
        _ => Err(unexpected(text, word, "first or second")),
    }
}

/// Reads the numbers in `part`, which is a slice of `text`.
pub fn numbers(text: &str, part: &str) -> Result<Vec<u8>, ParseError> {
    let unreadable = |word| unexpected(text, word, "a number up to 255");
    let read = |word| str::parse(word).map_err(|_| unreadable(word));
    part.split_whitespace().map(read).collect()
}

/// Reads a player's ordinal, such as `third`, as a seat from 0. `word` is a slice of `text`.
pub fn seat(text: &str, word: &str) -> Result<usize, ParseError> {
    let seat = (0..MAX_PLAYERS).find(|&seat| ordinal(seat).eq_ignore_ascii_case(word));
    seat.ok_or_else(|| unexpected(text, word, "a player, such as first"))
}

pub fn write(counts: &[u8], turn: Player) -> String {
    let counts: Vec<_> = counts.iter().map(u8::to_string).collect();
    format!("{} | {turn}", counts.join(" "))
}

/// The player to move in `grid`, which was read from `text`. It is an error if it names none.
pub fn turn_of(grid: &Grid, text: &str) -> Result<Player, ParseError> {
    grid.turn()
        .ok_or_else(|| missing(text, ":x or :o, for the player to move"))
}

/// The line of a diagram that says whose turn it is, without which it could not be read back.
pub fn turn_caption(game: &impl Game) -> String {
    let verb = game.outcome().map_or("to", |_| "cannot");
    format!("{} {verb} move.\n", ["X", "O"][game.turn().index()])
}

/// The player whom a diagram's [`turn_caption`] names.
pub fn captioned_turn(text: &str) -> Result<Player, ParseError> {
    let is_named = |symbol| {
        ["to", "cannot"]
            .iter()
            .any(|verb| text.contains(&format!("{symbol} {verb} move")))
    };
    match ["X", "O"].map(is_named) {
        [true, false] => Ok(Player::First),
        [false, true] => Ok(Player::Second),
        _ => Err(missing(text, "X to move or O to move")),
    }
}

/// The number that `text` begins with, after any spaces. `text` is a slice of `whole`.
pub fn leading_number(whole: &str, text: &str) -> Result<u8, ParseError> {
    let text = text.trim_start();
    let digits = text
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .unwrap_or_default();
    digits
        .parse()
        .map_err(|_| unexpected(whole, text, "a number up to 255"))
}
