//! The lines above the data: titles and a header. Whatever might be a mistyped position is neither.
use game_host::text::Lines;

use crate::columns::Columns;
use crate::fields::without_comment;
use crate::table::Header;
use crate::vocabulary::{Vocabulary, names_mover};

/// They stand among this many first lines.
pub const MAX_HEADINGS: usize = 10;

pub enum Heading {
    Title,
    Header(Header),
}

pub struct Headings<'a> {
    pub vocabulary: &'a Vocabulary,
    pub columns: &'a Columns,
    pub is_position: &'a dyn Fn(&str) -> bool,
    /// Whether the writer may be waiting for an answer before it sends more.
    pub is_live: bool,
    pub is_below_header: bool,
}

/// Whether `text` is neither a comment nor a record that names its own form.
pub fn may_be_heading(text: &str) -> bool {
    let has_index_column = ["#,", "#;", "#\t"].iter().any(|it| text.starts_with(it));
    let is_comment = without_comment(text).is_empty() && !has_index_column;
    let is_link = text.contains("://") && !text.contains(' ');
    !is_comment && !is_link && !text.starts_with(['/', '%', '`', '{', '['])
}

impl Headings<'_> {
    /// The error is why a header cannot be used.
    pub fn classify(&self, text: &str, lines: &mut Lines<'_>) -> Result<Option<Heading>, String> {
        // Names that a flag asks for may happen to spell moves.
        if (self.is_position)(text) && self.columns.position.is_none() {
            return Ok(None);
        }
        if names_mover(text) && self.has_board_ahead(lines) {
            return Ok(None);
        }
        let header = self.header(text, self.is_below_header);
        let is_table = matches!(header, Ok(Some(Header::Table(_))));
        let (strange, parts) = self.vocabulary.strange_words(text, self.is_position);
        if strange > 0 && self.has_header_ahead(lines, self.is_below_header || is_table) {
            return Ok(Some(Heading::Title));
        } else if let Some(header) = header? {
            return Ok(Some(Heading::Header(header)));
        }
        let is_prose = strange > 1
            && 2 * strange > parts
            && (!self.vocabulary.is_drawn(text) || names_mover(text))
            && !self.holds_position(text);
        Ok((is_prose && !self.is_below_header).then_some(Heading::Title))
    }

    /// A row's remark may have a header's words, but a header has no number for a name. Where it
    /// `may_be_row` of an earlier header, any digit or position makes it one.
    fn header(&self, text: &str, may_be_row: bool) -> Result<Option<Header>, String> {
        let is_data = |field: &str| {
            let field = field.trim_matches([' ', '"']);
            let is_position = || field.len() > 1 && (self.is_position)(field);
            field.parse::<f64>().is_ok()
                || may_be_row && (field.contains(char::is_numeric) || is_position())
        };
        if text.split([',', ';', '\t', '|']).any(is_data) {
            return Ok(None);
        }
        Header::of(text, self.columns)
    }

    /// Whether a word is a position, and too long to be one by chance.
    fn holds_position(&self, text: &str) -> bool {
        let is_code = |word: &&str| word.len() > 3 && !word.chars().all(char::is_alphabetic);
        let mut words = text.split([' ', ',', ';', '\t']).filter(is_code);
        words.any(self.is_position)
    }

    /// The lines to come that are not blank, as far as a heading may stand and they have arrived.
    fn ahead(&self, lines: &mut Lines<'_>) -> impl Iterator<Item = String> {
        let text = |skipped| {
            let may_wait = !self.is_live || lines.has_arrived(skipped);
            let line = may_wait.then(|| lines.peek(skipped))?.ok()??;
            Some(line.text.trim().to_owned())
        };
        let texts = (0..MAX_HEADINGS).map_while(text);
        texts.filter(|text| !text.is_empty())
    }

    fn has_board_ahead(&self, lines: &mut Lines<'_>) -> bool {
        let is_row = |text: String| self.vocabulary.is_drawn(&text) && !text.contains('/');
        self.ahead(lines).next().is_some_and(is_row)
    }

    /// Whether a header follows, with only titles before it.
    fn has_header_ahead(&self, lines: &mut Lines<'_>, may_be_row: bool) -> bool {
        let may_be_title = |text: &String| {
            let (strange, parts) = self.vocabulary.strange_words(text, self.is_position);
            strange > 0 || parts == 0
        };
        self.ahead(lines)
            .take_while(may_be_title)
            .any(|text| !matches!(self.header(&text, may_be_row), Ok(None)))
    }
}
