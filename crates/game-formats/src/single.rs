//! One game, as a person pastes it.

use game_host::Item;
use game_host::erased::{AnyGame, AnyMove};

use crate::fault::Fault;
use crate::game::GameReader;
use crate::rows::Rows;
use crate::source::Options;

/// Where a game begins, unless at the start, and its moves.
type Game = (Option<AnyGame>, Vec<AnyMove>);

/// The game in a text that holds just one.
pub fn read_game(text: &str, item: &Item) -> Result<Game, Fault> {
    let from_start = |text: &str| GameReader::moves(&item.start, text).map(|moves| (None, moves));
    // A list of moves may have been wrapped, also within a word.
    let unwrapped: String = text.lines().map(str::trim).collect();
    from_start(text)
        .or_else(|_| only_record(text, item))
        .or_else(|fault| from_start(&unwrapped).map_err(|_| fault))
}

fn only_record(text: &str, item: &Item) -> Result<Game, Fault> {
    let mut bytes = text.as_bytes();
    let mut rows = Rows::new(&mut bytes, item, Options::default());
    let (row, record) = rows.next()?.ok_or("there is no position in it")?;
    let last = row.position?;
    if let Some(next) = rows.read()? {
        return Err(format!("line {} seems to begin a second position", next.line).into());
    }
    let (from, moves) = match record.moves {
        Some(moves) if record.position == "start" => (None, moves),
        Some(moves) => (
            GameReader::new(item, false).position(&record.position).ok(),
            moves,
        ),
        None => (None, record.position),
    };
    Ok(
        match GameReader::moves(from.as_ref().unwrap_or(&item.start), &moves) {
            Ok(moves) => (from, moves),
            Err(_) => (Some(last), Vec::new()),
        },
    )
}
