//! The text forms that games share: a grid, or numbers and a bar, and then the player to move.

use game_core::{Grid, ParseError, Player};

/// Reads `3 4 5 | first`; `None` if `text` has no bar, and so must be a list of moves.
pub fn counts_and_turn(text: &str) -> Option<Result<(Vec<u8>, Player), ParseError>> {
    let (counts, turn) = text.split_once('|')?;
    Some(read(text, counts, turn.trim()))
}

/// `counts` and `turn` are slices of `text`.
fn read(text: &str, counts: &str, turn: &str) -> Result<(Vec<u8>, Player), ParseError> {
    let mut numbers = Vec::new();
    for word in counts.split_whitespace() {
        let unreadable = |_| ParseError::expected("a number up to 255", word).within(text, word);
        numbers.push(word.parse().map_err(unreadable)?);
    }
    let player = match turn.to_ascii_lowercase().as_str() {
        "first" => Player::First,
        "second" => Player::Second,
        _ => return Err(ParseError::expected("first or second", turn).within(text, turn)),
    };
    Ok((numbers, player))
}

pub fn write(counts: &[u8], turn: Player) -> String {
    let counts: Vec<_> = counts.iter().map(u8::to_string).collect();
    format!("{} | {turn}", counts.join(" "))
}

/// The player to move in a grid that was read from `text`, and must name one.
pub fn turn_of(grid: &Grid, text: &str) -> Result<Player, ParseError> {
    grid.turn().ok_or_else(|| {
        ParseError::expected(":x or :o, for the player to move", "")
            .within(text, &text[text.len()..])
    })
}
