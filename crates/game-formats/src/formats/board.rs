//! A board on several lines: whatever `Grid::parse` reads, or the game's own diagram. It ends where
//! the game can read no more of it. A blank line may part it from its mover or its letters, and a
//! score may follow its last row.

use std::cmp::Ordering;

use game_core::general::GeneralNotation;
use game_core::{Grid, ParseError, ParseErrorKind, PositionError};
use game_host::erased::AnyGame;

use super::Format;
use super::line::{self, split_off_label, without_comment};
use crate::fault::Fault;
use crate::game::GameReader;
use crate::label::Label;
use crate::record::{Found, Record};
use crate::source::Source;

pub const FORMAT: Format = Format::new("board", begins, |line, source| vec![read(line, source)]);

/// Beyond twice the lines of the game's own diagram. Nim's, for one, grows with its heaps.
const SPARE_LINES: usize = 40;

type Reading = Result<AnyGame, ParseError>;

fn first_word(line: &str) -> Option<&str> {
    line.split([' ', ':']).find(|it| !it.is_empty())
}

fn names_mover(line: &str) -> bool {
    // Most lines of a long file have no letter, and are told at a glance.
    line.contains(char::is_alphabetic) && Grid::mover_in(line).is_some()
}

impl GameReader<'_> {
    /// Whether `line` may be a row, a rule or a line of labels, or the first line of a diagram.
    pub fn may_draw(&self, line: &str) -> bool {
        let own = self.diagram_text.lines().next().unwrap_or_default();
        let is_own = first_word(own) == first_word(line) && line.contains(char::is_alphabetic);
        let is_open = line.matches('[').count() > line.matches(']').count();
        is_own || is_open || Grid::is_drawn_line(line, self.width)
    }
}

/// Whether `line` is a position, or moves with letters and then a score.
fn is_record(line: &str, game: &GameReader<'_>) -> bool {
    let moves = split_off_label(line).filter(|it| it.0.contains(char::is_alphabetic));
    game.is_position(line) || moves.is_some_and(|it| game.is_position(it.0))
}

/// A position on one line is never a row, but a ruler or a row of digits may read as moves.
fn begins(line: &str, source: &mut Source<'_>) -> bool {
    let (line, game) = (without_comment(line), &source.game);
    (game.may_draw(line) || names_mover(line))
        && !line.contains('/')
        && !((line.contains(['.', '|', ',']) || game.grid(line).is_some())
            && game.is_position(line))
}

/// How the number of rows compares with the game's, if that is what is wrong.
fn rows_found(read: &Reading) -> Option<Ordering> {
    match *read.as_ref().err()?.kind() {
        ParseErrorKind::Position(PositionError::Size {
            unit: "rows",
            expected,
            found,
        }) => Some(found.cmp(&expected)),
        _ => None,
    }
}

/// The lines that have been looked at, of which the first `count` are the board so far.
struct Block {
    lines: Vec<String>,
    count: usize,
    reading: Reading,
    label: Option<Label>,
    /// Whether each line is also a position of its own.
    are_whole: bool,
}

impl Block {
    fn is_read(&self) -> bool {
        self.count > 1 && self.reading.is_ok()
    }

    /// The next line. It is not waited for where the writer may be waiting for an answer.
    fn next_line(&self, source: &mut Source<'_>) -> Option<String> {
        let own_height = source.game.diagram_text.lines().count();
        let has_frame = self.lines.iter().any(|it| it.contains(['|', '│']));
        let may_be_done = self.is_read() && !has_frame && self.lines.len() < own_height;
        let skipped = self.lines.len() - 1;
        match self.lines.len() < 2 * own_height + SPARE_LINES {
            true if self.are_whole || may_be_done => source.glance(skipped),
            true => source.peek(skipped),
            false => None,
        }
    }

    /// Whether the board goes on past a blank line: its own diagram has one, or that only parts it
    /// from its letters or its mover.
    fn spans_blank(&self, source: &mut Source<'_>) -> bool {
        let mut own = source.game.diagram_text.trim().lines();
        if !self.is_read() && own.any(|it| it.trim().is_empty()) {
            return true;
        }
        let [next, below] =
            [0, 1].map(|it| source.glance(self.lines.len() + it).unwrap_or_default());
        let game = &source.game;
        match &self.lines[..] {
            [only] if names_mover(only) => true,
            [only] => matches!(first_word(only), Some("a" | "A")) && game.may_draw(&next),
            // A caption with a board right below it is that board's.
            all => {
                !all.iter().any(|it| names_mover(it))
                    && names_mover(&next)
                    && !game.may_draw(&below)
            }
        }
    }

    /// Whether `line` looks like a part of this board.
    fn suits(&self, line: &str, game: &GameReader<'_>) -> bool {
        let count = |bracket| {
            self.lines
                .iter()
                .map(|it| it.matches(bracket).count())
                .sum::<usize>()
        };
        let is_own = |position: &AnyGame| {
            let own = position.diagram(None).to_string();
            own.lines()
                .skip(self.lines.len())
                .any(|it| it.trim() == line.trim())
        };
        let row = split_off_label(line).map_or(line, |it| it.0);
        count('[') > count(']')
            || game.may_draw(line)
            || game.may_draw(row)
            || names_mover(line)
            || self.is_read() && self.reading.as_ref().is_ok_and(is_own)
    }

    /// Adds a line that is not blank. Returns whether the board may go on.
    fn add(&mut self, line: &str, game: &GameReader<'_>) -> bool {
        let (suits, is_whole) = (self.suits(line, game), is_record(line, game));
        if line.contains('/') || !suits && (is_whole || self.is_read()) {
            return false;
        }
        self.are_whole &= is_whole;
        let above = self.lines.join("\n");
        let read = |last: &str| game.position(&format!("{above}\n{last}"));
        let (mut last, mut reading, mut label) = (line, read(line), None);
        if let Some((row, score)) =
            split_off_label(line).filter(|it| reading.is_err() && read(it.0).is_ok())
        {
            (last, reading, label) = (row, read(row), Some(score));
        }
        self.lines.push(last.into());
        let is_impossible = |it: &ParseError| matches!(it.kind(), ParseErrorKind::Position(_));
        match (&reading, rows_found(&reading)) {
            // What seemed a board may be the first row of one whose cells are several lines high.
            (_, Some(Ordering::Less)) if self.is_read() => return true,
            (Err(error), _) if self.is_read() && !(names_mover(line) && is_impossible(error)) => {
                return false;
            }
            (_, Some(Ordering::Greater)) if rows_found(&self.reading) != Some(Ordering::Less) => {
                return false;
            }
            // The game's own diagram has lines that only the game can tell.
            (Err(_), _) if !suits => return true,
            _ => {}
        }
        (self.count, self.reading) = (self.lines.len(), reading);
        self.label = label.or(self.label.take());
        true
    }
}

fn read(first: &str, source: &mut Source<'_>) -> Found {
    let reading = source.game.position(without_comment(first));
    let is_whole =
        is_record(without_comment(first), &source.game) && source.options.format.is_none();
    let mut block = Block {
        lines: vec![without_comment(first).into()],
        count: 1,
        reading,
        label: None,
        are_whole: is_whole,
    };
    while let Some(line) = block.next_line(source) {
        let line = without_comment(&line);
        if line.trim().is_empty() && block.spans_blank(source) {
            block.lines.push(line.into());
        } else if line.trim().is_empty() || !block.add(line, &source.game) {
            break;
        }
    }
    let text = block.lines[..block.count].join("\n");
    let is_grid = || block.reading.is_ok() && source.game.grid(&text).is_some();
    if block.count == 1 || is_whole && !is_grid() {
        return Ok(line::read(first, &source.game));
    }
    source.lines.skip(block.count - 1);
    if block.are_whole {
        let cause = "these lines may be one board, or a position each";
        return Err(Fault::with_remedy(
            cause,
            "give --input board or --input line",
        ));
    }
    Ok(Record::new(text, block.label))
}
