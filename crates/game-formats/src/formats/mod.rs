//! The formats. Each file reads one, and its first lines say what it forgives.

mod board;
mod fen;
mod json;
mod line;
mod link;
mod obf;
mod pgn;
mod sgf;
mod table;

pub use self::line::{Ending, Scores, without_comment};
pub use self::table::Table;
use crate::record::Found;
use crate::source::Source;

/// A way to write positions.
pub struct Format {
    /// What a flag calls it.
    pub name: &'static str,
    /// A file with one of these holds nothing else.
    pub extensions: &'static [&'static str],
    /// Whether a record may be longer than a line may.
    pub(crate) is_document: bool,
    /// Its signature: whether a line begins a record.
    pub(crate) begins: fn(&str, &mut Source<'_>) -> bool,
    /// Reads the records that a line begins.
    pub(crate) read: fn(&str, &mut Source<'_>) -> Vec<Found>,
}

/// A line belongs to the first whose signature it has.
pub static FORMATS: [Format; 10] = [
    table::FORMAT,
    pgn::FORMAT,
    json::FORMAT,
    sgf::GGF,
    sgf::SGF,
    link::FORMAT,
    obf::FORMAT,
    fen::FORMAT,
    board::FORMAT,
    line::FORMAT,
];

impl Format {
    const fn new(
        name: &'static str,
        begins: fn(&str, &mut Source<'_>) -> bool,
        read: fn(&str, &mut Source<'_>) -> Vec<Found>,
    ) -> Self {
        Self {
            name,
            extensions: &[],
            is_document: false,
            begins,
            read,
        }
    }

    const fn of_documents(self, extensions: &'static [&'static str]) -> Self {
        Self {
            extensions,
            is_document: true,
            ..self
        }
    }
}

/// Whether a line holds nothing: it is blank, a comment, a code fence or bare separators.
pub fn is_idle(text: &str, source: &mut Source<'_>) -> bool {
    let is_fence = text.starts_with("```") && !text[3..].contains(['`', ' ']);
    let is_blank = without_comment(text)
        .trim_matches(line::is_separator)
        .is_empty();
    is_fence
        || text.starts_with("//")
        || text.starts_with('%')
        || source
            .table
            .as_mut()
            .map_or(is_blank, |it| it.is_idle(text, is_blank))
}
