//! The text form that Nim and Kalah share: numbers, a bar, and the player to move.

use game_core::{ParseError, Player};

/// Reads `3 4 5 | first`; `None` if `text` has no bar, and so must be a list of moves.
pub fn counts_and_turn(text: &str) -> Option<Result<(Vec<u8>, Player), ParseError>> {
    let (counts, turn) = text.split_once('|')?;
    let count = |word: &str| {
        word.parse()
            .map_err(|_| ParseError::expected("a number up to 255", word).within(text, word))
    };
    let turn = turn.trim();
    let player = [Player::First, Player::Second]
        .into_iter()
        .find(|player| turn.eq_ignore_ascii_case(&player.to_string()));
    let player =
        player.ok_or_else(|| ParseError::expected("first or second", turn).within(text, turn));
    Some(
        counts
            .split_whitespace()
            .map(count)
            .collect::<Result<_, _>>()
            .and_then(|counts| Ok((counts, player?))),
    )
}

pub fn write(counts: &[u8], turn: Player) -> String {
    let counts: Vec<_> = counts.iter().map(u8::to_string).collect();
    format!("{} | {turn}", counts.join(" "))
}
