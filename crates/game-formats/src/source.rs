//! The lines that a format reads, and what is known of them beforehand.

use std::io;

use game_host::text::{Lines, MAX_RECORD_BYTES};

use crate::fault::Fault;
use crate::formats::{Format, Table};
use crate::game::GameReader;

/// The most bytes in a JSON value or an SGF game.
pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;
/// How deep their brackets may nest.
const MAX_DEPTH: usize = 100;

/// What flags, and the kind of input, say of a file.
#[derive(Clone, Default)]
pub struct Options {
    /// The format of every record. Otherwise each is told by its signature.
    pub format: Option<&'static Format>,
    /// The positions' column: a name, a number from 1, or `FIRST:LAST` for a column to each cell.
    pub position_column: Option<String>,
    /// The scores' column.
    pub score_column: Option<String>,
    /// Whether lines end with a score.
    pub has_scores: Option<bool>,
    /// How a table or JSON spells an empty cell, the first player's and the second's.
    pub cells: Vec<String>,
    /// How it spells each player as the mover. With only one word, movers are ignored.
    pub movers: Vec<String>,
    /// Whether a move may be the number of its cell, from 0 and row by row.
    pub numbers_cells: bool,
    /// Whether the lines come from a pipe or a person, who may wait for each answer.
    pub is_live: bool,
    /// Whether a person types them.
    pub is_typed: bool,
}

impl Options {
    pub(crate) fn asks_for_table(&self) -> bool {
        let names_column = self.position_column.is_some() || self.score_column.is_some();
        names_column || self.format.is_some_and(|it| it.name == "table")
    }
}

pub struct Source<'a> {
    pub lines: Lines<'a>,
    pub game: GameReader<'a>,
    pub options: Options,
    pub table: Option<Table>,
    /// Why no more can be read.
    pub failure: Option<Fault>,
}

pub fn too_long() -> Fault {
    format!("the record is longer than {MAX_RECORD_BYTES} bytes").into()
}

impl Source<'_> {
    /// Keeps an error as the failure.
    pub fn unless_failed<T>(&mut self, line: io::Result<Option<T>>) -> Option<T> {
        line.map_err(|error| self.failure = Some(error.to_string().into()))
            .ok()?
    }

    /// The line after `skipped` others, unless it is too long to be part of a record.
    pub fn peek(&mut self, skipped: usize) -> Option<String> {
        let line = self
            .lines
            .peek(skipped)
            .map(|it| it.map(|it| it.text.clone()));
        self.unless_failed(line)
            .filter(|it| it.len() <= MAX_RECORD_BYTES)
    }

    /// The same, but it does not wait for a writer who may be waiting for an answer.
    pub fn glance(&mut self, skipped: usize) -> Option<String> {
        let has_come = !self.options.is_live || self.lines.has_arrived(skipped);
        has_come.then(|| self.peek(skipped))?
    }

    /// Reads on from `first` until its `brackets` are closed, or a line `begins_next` record.
    /// Brackets within `quotes` do not count. Returns each text that they enclose.
    pub fn documents(
        &mut self,
        first: &str,
        [openers, closers]: [&str; 2],
        quotes: [char; 2],
        begins_next: &dyn Fn(&str) -> bool,
    ) -> Vec<String> {
        let (mut documents, mut text, mut line) = (Vec::new(), String::new(), first.to_owned());
        let (mut depth, mut is_quoted, mut is_escaped) = (0_usize, false, false);
        loop {
            for c in line.chars().chain(['\n']) {
                text.push(c);
                if is_quoted {
                    is_quoted = is_escaped || c != quotes[1];
                    is_escaped = !is_escaped && c == '\\';
                } else if openers.contains(c) {
                    depth += 1;
                } else if closers.contains(c) && depth == 1 {
                    depth = 0;
                    documents.push(std::mem::take(&mut text));
                } else {
                    depth -= usize::from(closers.contains(c) && depth > 0);
                    is_quoted = c == quotes[0];
                }
                if depth > MAX_DEPTH || text.len() > MAX_DOCUMENT_BYTES {
                    let limits = format!("{MAX_DOCUMENT_BYTES} bytes, or is over {MAX_DEPTH} deep");
                    self.failure = Some(format!("the document has more than {limits}").into());
                    return documents;
                }
            }
            match (depth > 0).then(|| self.lines.peek(0)) {
                Some(Ok(Some(next))) if !begins_next(&next.text) => line.clone_from(&next.text),
                _ => break,
            }
            self.lines.skip(1);
        }
        documents.extend(text.contains(char::is_alphanumeric).then_some(text));
        documents
    }
}
