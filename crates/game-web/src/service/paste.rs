//! What a person has pasted, as a game to study.

use game_core::general::{GeneralGame, GeneralNotation, Turn, write_moves};
use game_formats::read_game;
use game_host::erased::AnyGame;
use game_host::host::example;
use game_host::{Error, Item};
use serde_json::{Value, json};

const EXAMPLE_PLIES: usize = 3;

/// The moves of `text`, and the position that they begin from unless that is the start.
pub fn read(item: &Item, text: &str) -> Result<Value, Error> {
    item.check_start_may_change()?;
    let (from, moves) = read_game(text, item).map_err(|it| refusal(&it.cause, item))?;
    let moves = write_moves(from.as_ref().unwrap_or(&item.start), &moves);
    let from = from.map(|it| it.position_text().unwrap_or_else(|| text.into()));
    Ok(json!({ "from": from, "moves": moves }))
}

/// Why a position cannot be read, and an example of one that can.
pub fn refusal(cause: &str, item: &Item) -> Error {
    let moves = opening(item.start.clone());
    Error::Data(format!(
        "the position cannot be read: {cause}. Paste a board, a link of this page, or moves such as “{moves}”."
    ))
}

fn opening(mut game: AnyGame) -> String {
    let mut words = Vec::new();
    while words.len() < EXAMPLE_PLIES && game.turn() != Turn::Over {
        let word = example(&game);
        let Ok(mv) = game.parse_move(&word) else {
            break;
        };
        game.play(mv);
        words.push(word);
    }
    words.join(" ")
}
