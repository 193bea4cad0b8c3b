//! What one record gives: a position, or why it is none.

use game_core::{ParseError, Player};
use game_host::erased::AnyGame;
use game_host::text::{MAX_RECORD_BYTES, escaped, explain};

use crate::label::Label;

/// How much of a record its row repeats.
const ECHOED: usize = 200;

/// One record of a file.
pub struct Row {
    /// Where the record begins.
    pub line: u64,
    /// The position as it was written, made safe to print.
    pub echo: String,
    /// The position, or why there is none.
    pub position: Result<AnyGame, Fault>,
    /// The result that the record claims.
    pub label: Option<Label>,
}

/// Why a record is no position.
pub struct Fault {
    /// From 1, in the text of the position.
    pub column: usize,
    /// In words.
    pub cause: String,
}

/// A record, before the game has read its position.
pub struct Record {
    pub position: String,
    pub label: Option<Label>,
    /// The player to move, where a column of its own names one.
    pub turn: Option<Player>,
}

impl Record {
    pub fn new(position: impl Into<String>, label: Option<Label>) -> Self {
        Self {
            position: position.into(),
            label,
            turn: None,
        }
    }
}

impl Row {
    pub(crate) fn refused(line: u64, text: &str, cause: impl Into<String>) -> Self {
        let fault = Fault {
            column: 1,
            cause: cause.into(),
        };
        Self {
            line,
            echo: echo(text),
            position: Err(fault),
            label: None,
        }
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self {
            column: error.offset() + 1,
            cause: explain(&error),
        }
    }
}

pub fn too_long() -> String {
    format!("the record is longer than {MAX_RECORD_BYTES} bytes")
}

pub fn echo(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(ECHOED) {
        _ if text.is_empty() => "start".into(),
        Some((at, _)) => escaped(&text[..at]) + "...",
        None => escaped(text),
    }
}
