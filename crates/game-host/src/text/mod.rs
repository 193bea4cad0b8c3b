//! Reads untrusted text by lines, and quotes it in messages.

mod lines;

use game_core::{ParseError, ParseErrorKind};

pub use self::lines::{Line, Lines, MAX_RECORD_BYTES};

/// The cause of an error in a position, with the flag that might fix it.
pub fn explain(error: &ParseError) -> String {
    let advice = match error.kind() {
        ParseErrorKind::Zero => "; if they count from 0, give --zero-based",
        _ => "",
    };
    format!("{}{advice}", error.kind())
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
