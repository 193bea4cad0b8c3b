//! What one record gives: a position, or why it is none.

use game_core::{ParseError, ParseErrorKind, Player};

use super::label::Label;
use super::lines::MAX_RECORD_BYTES;
use crate::erased::general::AnyGeneralGame;

/// How much of a record its row repeats.
const ECHOED: usize = 200;

pub struct Row {
    /// Where the record begins.
    pub line: u64,
    /// The position as it was written, made safe to print.
    pub echo: String,
    pub position: Result<AnyGeneralGame, Fault>,
    pub label: Option<Label>,
}

pub struct Fault {
    /// From 1, in the text of the position.
    pub column: usize,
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
    pub fn refused(line: u64, text: &str, cause: impl Into<String>) -> Self {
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

/// The cause of an error in a position, with the flag that might fix it.
pub fn explain(error: &ParseError) -> String {
    let advice = match error.kind() {
        ParseErrorKind::Zero => "; if they count from 0, give --zero-based",
        _ => "",
    };
    format!("{}{advice}", error.kind())
}

pub fn echo(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(ECHOED) {
        _ if text.is_empty() => "start".into(),
        Some((at, _)) => escaped(&text[..at]) + "...",
        None => escaped(text),
    }
}

/// Writes control and invisible characters as escapes, so that input cannot drive the terminal.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_graphic() {
            safe.push(c)
        } else {
            safe.extend(c.escape_debug())
        }
    }
    safe
}
