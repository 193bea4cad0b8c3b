//! The text forms that games share: a grid, or numbers and a bar, and then the player to move.

use game_core::general::{MAX_PLAYERS, ordinal};
use game_core::{Game, Grid, ParseError, Player};

/// Reads `3 4 5 | first`; `None` if `text` has no bar, and so must be a list of moves.
pub fn counts_and_turn(text: &str) -> Option<Result<(Vec<u8>, Player), ParseError>> {
    let (counts, turn) = text.split_once('|')?;
    Some(read(text, counts, turn.trim()))
}

/// `counts` and `turn` are slices of `text`.
fn read(text: &str, counts: &str, turn: &str) -> Result<(Vec<u8>, Player), ParseError> {
    let numbers = numbers(text, counts)?;
    let player = match turn.to_ascii_lowercase().as_str() {
        "first" => Player::First,
        "second" => Player::Second,
        _ => return Err(ParseError::expected("first or second", turn).within(text, turn)),
    };
    Ok((numbers, player))
}

/// Reads the numbers in `part`, which is a slice of `text`.
pub fn numbers(text: &str, part: &str) -> Result<Vec<u8>, ParseError> {
    let read = |word: &str| {
        let unreadable = |_| ParseError::expected("a number up to 255", word).within(text, word);
        word.parse().map_err(unreadable)
    };
    part.split_whitespace().map(read).collect()
}

/// Reads a player's ordinal, such as `third`, as a seat from 0. `word` is a slice of `text`.
pub fn seat(text: &str, word: &str) -> Result<usize, ParseError> {
    let seat = (0..MAX_PLAYERS).find(|&seat| ordinal(seat).eq_ignore_ascii_case(word));
    seat.ok_or_else(|| ParseError::expected("a player, such as first", word).within(text, word))
}

pub fn write(counts: &[u8], turn: Player) -> String {
    let counts: Vec<_> = counts.iter().map(u8::to_string).collect();
    format!("{} | {turn}", counts.join(" "))
}

/// The player to move in `grid`, which was read from `text`. It is an error if it names none.
pub fn turn_of(grid: &Grid, text: &str) -> Result<Player, ParseError> {
    grid.turn().ok_or_else(|| {
        ParseError::expected(":x or :o, for the player to move", "")
            .within(text, &text[text.len()..])
    })
}

/// The line of a diagram that says whose turn it is, without which it could not be read back.
pub fn turn_caption(game: &impl Game) -> String {
    let verb = if game.outcome().is_some() {
        "cannot"
    } else {
        "to"
    };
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
        _ => {
            Err(ParseError::expected("X to move or O to move", "")
                .within(text, &text[text.len()..]))
        }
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
        .map_err(|_| ParseError::expected("a number up to 255", text).within(whole, text))
}
