//! FEN, for a game with one kind of piece: the ranks from the highest down, and the mover. Capitals
//! are White's, who moves first except in Othello. The later fields are ignored, since they count
//! moves or concern chess.

use super::Format;
use crate::facts::is_game;
use crate::game::GameReader;
use crate::record::{Found, Record};

pub const FORMAT: Format = Format::new(
    "fen",
    |line, source| is_fen(line, &source.game),
    |line, source| vec![read(line, &source.game)],
);

/// A game that reads FEN itself is left to do so.
pub fn is_fen(text: &str, game: &GameReader<'_>) -> bool {
    let mut fields = text.trim_matches('"').split_whitespace();
    let is_ranks =
        |it: &str| it.contains('/') && it.chars().all(|c| c == '/' || c.is_ascii_alphanumeric());
    fields.next().is_some_and(is_ranks)
        && matches!(fields.next(), Some("w" | "b"))
        && !game.is_position(text)
}

pub fn read(text: &str, game: &GameReader<'_>) -> Found {
    let mut fields = text.trim().trim_matches('"').split_whitespace();
    let [white, black] = if is_game(game, "othello") {
        ["o", "x"]
    } else {
        ["x", "o"]
    };
    let mut ranks = Vec::new();
    for rank in fields.next().unwrap_or_default().split('/') {
        let mut cells = String::new();
        for run in rank
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        {
            match (run, String::from_utf8_lossy(run).parse::<u8>()) {
                (b"P", _) => cells += white,
                (b"p", _) => cells += black,
                (_, Ok(empty)) => cells += &".".repeat(empty.into()),
                _ => {
                    return Err(
                        format!("the rank {rank:.20} has more than P, p and numbers").into(),
                    );
                }
            }
        }
        ranks.push(cells);
    }
    if game.counts_rows_down {
        ranks.reverse();
    }
    let mover = match fields.next() {
        Some("w") => white,
        Some("b") => black,
        _ => return Err("w or b must follow the ranks".into()),
    };
    Ok(Record::new(format!("{}:{mover}", ranks.join("/")), None))
}
