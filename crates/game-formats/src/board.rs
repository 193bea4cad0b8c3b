//! A board that is drawn on several lines. It ends where the game can read no more of it.

use std::io;

use game_core::general::GeneralNotation;
use game_core::{Grid, ParseError, ParseErrorKind, PositionError};
use game_host::erased::AnyGame;
use game_host::text::Lines;

use crate::fields::{Fields, Form, without_comment};
use crate::label::Label;
use crate::row::{Fault, Row, echo};
use crate::vocabulary::{Vocabulary, names_mover};

/// Beyond twice the lines of the game's own diagram. Nim's, for one, grows with its heaps.
const SPARE_LINES: usize = 40;

pub struct Board {
    lines: Vec<String>,
    label: Option<Label>,
    position: Result<AnyGame, ParseError>,
}

pub struct BoardReader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub read: &'a dyn Fn(&str) -> Result<AnyGame, ParseError>,
    /// Whether the writer may be waiting for an answer before it sends more.
    pub is_live: bool,
}

impl Board {
    pub fn into_row(self, line: u64) -> Row {
        let Self {
            lines,
            label,
            position,
        } = self;
        let is_plain_symbol = |c: char| c.is_whitespace() || "xXoO.-_:".contains(c);
        let is_plain = lines.iter().all(|it| it.chars().all(is_plain_symbol));
        let own_text = position
            .as_ref()
            .ok()
            .and_then(GeneralNotation::position_text);
        let text = own_text.filter(|_| !is_plain).unwrap_or_else(|| {
            lines
                .iter()
                .map(|it| it.trim())
                .collect::<Vec<_>>()
                .join("/")
        });
        let fault = |error: ParseError| {
            let before: String = lines.join("\n").chars().take(error.offset()).collect();
            let column = 1 + before
                .rsplit('\n')
                .next()
                .map_or(0, |it| it.chars().count());
            let cause = Fault::from(error).cause;
            match before.matches('\n').count() as u64 {
                0 => Fault { column, cause },
                below => Fault {
                    column,
                    cause: format!("in line {}, {cause}", line + below),
                },
            }
        };
        Row {
            line,
            echo: echo(&text),
            position: position.map_err(fault),
            label,
        }
    }
}

impl BoardReader<'_> {
    /// The board that `first` begins. `None`, with no line taken, if it begins none.
    pub fn take(&self, first: &str, lines: &mut Lines<'_>) -> io::Result<Option<Board>> {
        let first = without_comment(first);
        let is_whole = (self.read)(first).is_ok();
        // A position on one line is never a row, but a ruler or a row of digits reads as moves.
        if !self.vocabulary.is_drawn(first)
            || first.contains('/')
            || is_whole && first.contains(['.', '|', ','])
        {
            return Ok(None);
        }
        let mut texts = vec![first.to_owned()];
        let mut are_whole = is_whole;
        let mut best: Option<Board> = None;
        while texts.len() < 2 * self.vocabulary.height + SPARE_LINES {
            let is_read = best.as_ref().is_some_and(|it| it.position.is_ok());
            let is_plain = !texts.iter().any(|it| it.contains(['|', '│']));
            let may_be_done =
                is_read && is_plain && texts.len() < self.vocabulary.height || are_whole;
            if self.is_live && may_be_done && !lines.has_arrived(texts.len() - 1) {
                break;
            }
            let Some(line) = lines
                .peek(texts.len() - 1)?
                .filter(|line| !line.is_too_long)
            else {
                break;
            };
            let (text, label) =
                split_off_label(without_comment(&line.text), &texts, self.vocabulary.width);
            if text.trim().is_empty() && !self.vocabulary.has_blank_lines {
                if !self.sets_off_caption(&texts, lines)? {
                    break;
                }
                texts.push(text);
                continue;
            }
            let is_next_whole = !text.trim().is_empty() && (self.read)(&text).is_ok();
            let is_numbers = !text.contains(|c: char| c.is_alphabetic() || ".|/".contains(c));
            if !self.vocabulary.is_drawn(&text)
                || text.contains('/')
                || is_next_whole && !is_numbers
            {
                break;
            }
            are_whole &= is_next_whole;
            texts.push(text);
            let position = (self.read)(&texts.join("\n"));
            match (&position, best.as_ref().map(|it| &it.position)) {
                // What seemed a board may be the first row of one whose cells are several lines high.
                (Err(error), Some(Ok(_))) if lacks_rows(error) => {}
                (Err(error), Some(Ok(_))) if !are_whole && !is_about_turn(error, &texts) => break,
                (Err(error), Some(Err(before))) if has_spare_rows(error) && !lacks_rows(before) => {
                    break;
                }
                _ if are_whole => {}
                _ => {
                    best = Some(Board {
                        lines: texts.clone(),
                        label,
                        position,
                    })
                }
            }
        }
        let board = best.filter(|it| it.position.is_ok() || !is_whole);
        lines.skip(board.as_ref().map_or(0, |it| it.lines.len() - 1));
        Ok(board)
    }

    /// Whether the blank line after `texts` only parts a board from its labels or its mover.
    fn sets_off_caption(&self, texts: &[String], lines: &mut Lines<'_>) -> io::Result<bool> {
        let mut ahead = |skipped: usize| -> io::Result<String> {
            let place = texts.len() + skipped;
            let may_wait = !self.is_live || lines.has_arrived(place);
            let line = if may_wait { lines.peek(place)? } else { None };
            Ok(line.map(|it| it.text.clone()).unwrap_or_default())
        };
        let is_lettering = |text: &str| {
            let letters = text.split_whitespace().map(str::to_lowercase);
            letters.eq(('a'..).take(self.vocabulary.width).map(String::from))
        };
        Ok(if texts.len() == 1 && is_lettering(&texts[0]) {
            (self.read)(&texts[0]).is_err()
        } else if texts.iter().any(|it| names_mover(it)) {
            texts.len() == 1
        } else {
            // A caption with a board right below it is that board's.
            names_mover(&ahead(0)?) && !self.vocabulary.is_drawn(&ahead(1)?)
        })
    }
}

/// Whether the last of `texts` names a mover whom the board above it rules out.
fn is_about_turn(error: &ParseError, texts: &[String]) -> bool {
    matches!(error.kind(), ParseErrorKind::Position(_))
        && texts.last().is_some_and(|it| names_mover(it))
}

/// A score may follow the last row, unless the rows before end with labels too.
fn split_off_label(line: &str, before: &[String], width: usize) -> (String, Option<Label>) {
    let is_bare =
        |line: &String| Fields::new(line, |_| false).is_none_or(|it| it.form == Form::Bare);
    let fields = Fields::new(line, |_| false)
        .filter(|it| it.form == Form::Labelled && before.iter().all(is_bare));
    match fields.as_ref().map(|it| it.read(true)) {
        Some((row, label)) if Grid::is_drawn_line(row, width) => (row.into(), label),
        _ => (line.into(), None),
    }
}

fn rows_found(error: &ParseError) -> Option<(usize, usize)> {
    match *error.kind() {
        ParseErrorKind::Position(PositionError::Size {
            unit: "rows",
            expected,
            found,
        }) => Some((found, expected)),
        _ => None,
    }
}

fn has_spare_rows(error: &ParseError) -> bool {
    rows_found(error).is_some_and(|(found, expected)| found > expected)
}

fn lacks_rows(error: &ParseError) -> bool {
    rows_found(error).is_some_and(|(found, expected)| found < expected)
}
