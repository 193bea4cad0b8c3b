//! Finds a board's cells, and the player to move, in a text.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::{mem, ptr};

use super::caption::mover_in;
use super::line::{
    Row, characters, direction, is_drawn, is_rule, is_ruler, items, row_of_any_width, ruler, words,
};
use super::palette::{is_known, player_named};
use crate::{ParseError, Player, PositionError};

pub struct Drawing<'a> {
    /// Each cell's symbol, row by row from the top.
    pub symbols: Vec<&'a str>,
    pub turn: Option<Player>,
    pub form: Form,
}

/// How a board was written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    /// Whether the cells came in one list, and not in rows.
    pub is_list: bool,
    /// Whether the rows were labelled from the bottom.
    pub is_flipped: bool,
    pub is_black_and_white: bool,
    /// Of the columns and of the rows, counting up.
    pub labels: [Vec<String>; 2],
}

/// Reverses the order of the rows.
pub fn flip<T>(cells: &mut [T], width: usize) {
    cells.reverse();
    cells.chunks_mut(width).for_each(<[T]>::reverse);
}

fn wrong_size(unit: &'static str, expected: usize, found: usize) -> ParseError {
    PositionError::Size {
        unit,
        expected,
        found,
    }
    .into()
}

/// The cells of a list that has all of them on one line.
fn listed(text: &str) -> Vec<&str> {
    let words = items(text).unwrap_or_else(|| words(text));
    if words.len() > 2 {
        words
    } else {
        characters(&words)
    }
}

/// Whether `text` has too many cell symbols to be a list of moves. At most three column names
/// double as cell symbols, so a list of moves has at most `3 * height` of them.
pub fn is_long_list(text: &str, height: usize) -> bool {
    let is_list = |text| {
        let cells = listed(text);
        cells.iter().filter(|it| is_known(it)).count() > (3 * height).max(cells.len() / 2)
    };
    is_list(text) || is_list(before_notes(text))
}

/// Whether `text` has several lines of a drawn board of `width` columns; 0 means any width.
///
/// `b1` could be two cells, but a line with such a coordinate is taken for a list of moves.
pub fn has_drawn_lines(text: &str, width: usize) -> bool {
    let names_cell = |line: &&str| {
        let mut pairs = line.as_bytes().windows(2);
        pairs.any(|it| it[0].is_ascii_alphabetic() && matches!(it[1], b'1'..=b'9'))
    };
    let drawn = || text.lines().filter(|line| is_drawn(line, width));
    text.contains('\n') && drawn().filter(|line| !names_cell(line)).count() > 1
}

/// What stands before the first semicolon. In Othello's OBF, moves and their margins follow it.
fn before_notes(line: &str) -> &str {
    line.split_once(';').map_or(line, |(board, _)| board)
}

/// Whether `text` may be one list that runs over `lines`: it stands in one pair of brackets, or
/// commas join its lines.
fn is_wrapped(text: &str, lines: &[&str]) -> bool {
    let mut joined = lines.iter().rev().skip(1);
    ['[', ']'].iter().any(|&it| text.matches(it).count() == 1)
        || joined.all(|line| line.trim_end().ends_with(','))
}

impl<'a> Drawing<'a> {
    pub fn read(text: &'a str, width: usize, height: usize) -> Result<Self, ParseError> {
        let (board, turn) = split_off_turn(text)?;
        let is_nested = board.contains("[[");
        let lines = board.split(['/', '\n', '\r']);
        let lines = lines.flat_map(|line| line.split_inclusive(move |c| is_nested && c == ']'));
        let lines: Vec<_> = lines.filter(|line| !line.trim().is_empty()).collect();
        let exceeds_row = |line| listed(line).len() > width + 2;
        let mut drawing = match lines[..] {
            [line] if height > 1 && (exceeds_row(line) || exceeds_row(before_notes(line))) => {
                Self::of_list(line, width * height)
            }
            _ if is_wrapped(board, &lines) => Self::of_lines(board, &lines, width, height)
                .or_else(|error| Self::of_list(board, width * height).map_err(|_| error)),
            _ => Self::of_lines(board, &lines, width, height),
        }
        .map_err(|error| error.within(text, board))?;
        drawing.turn = turn.or(drawing.turn);
        Ok(drawing)
    }

    /// Reads the cells, then optionally the player to move and a semicolon, as in Othello's OBF.
    fn of_list(line: &'a str, cells: usize) -> Result<Self, ParseError> {
        let mut symbols = listed(before_notes(line));
        if symbols.len() < cells / 2 {
            // The semicolons lie between the cells.
            symbols = listed(line);
        }
        let has_turn = symbols.len() == cells + 1 && words(before_notes(line)).len() == 2;
        let turn = symbols
            .last()
            .filter(|_| has_turn)
            .and_then(|it| player_named(it));
        symbols.truncate(symbols.len() - usize::from(turn.is_some()));
        if symbols.len() == cells {
            Ok(Self {
                symbols,
                turn,
                form: Form {
                    is_list: true,
                    ..Form::default()
                },
            })
        } else {
            Err(wrong_size("cells", cells, symbols.len()))
        }
    }

    fn of_lines(
        text: &str,
        lines: &[&'a str],
        width: usize,
        height: usize,
    ) -> Result<Self, ParseError> {
        // Only a drawing on several lines has captions.
        let has_captions = text.trim().contains(['\n', '\r', '[']);
        let mut rows = Vec::new();
        // The number of rows above each horizontal rule.
        let mut rules = Vec::new();
        let mut turn = None;
        for &line in lines {
            let any_symbols = || {
                let cells = characters(&words(line));
                (!has_captions && cells.len() == width).then_some(Row { line, cells })
            };
            let row = Row::read(line, width).or_else(any_symbols);
            let mover = mover_in(row.as_ref().map_or(line, |it| it.margins()[1]));
            if mover.is_some() && mem::replace(&mut turn, mover).is_some() {
                return Err(ParseError::expected("one player to move", line).within(text, line));
            } else if let Some(row) = row {
                rows.push(row);
            } else if mover.is_some() && has_captions {
                // It is a caption, however much it looks like a row.
            } else if !has_captions
                || !is_rule(line) && !is_ruler(line) && row_of_any_width(line).is_some()
            {
                return Err(bad_row(line, width).within(text, line.trim()));
            } else if is_rule(line) {
                rules.push(rows.len());
            }
        }

        drop_padding(&mut rows, &rules);
        drop_frame(&mut rows, width, height);
        if rows.len() != height {
            return Err(wrong_size("rows", height, rows.len()));
        }
        let mut row_labels: Vec<_> = rows.iter().filter_map(Row::label).collect();
        let is_row = |line: &&&str| rows.iter().any(|row| ptr::eq(row.line, **line));
        let mut rulers = lines
            .iter()
            .filter(|it| !is_row(it))
            .filter_map(|it| ruler(it));
        let mut column_labels = rulers.find(|it| it.len() == width).unwrap_or_default();
        // Real labels are on every row, and count. Any other is a cell too many.
        let down = direction(&row_labels).filter(|_| row_labels.len() == height);
        if let Some(row) = rows
            .iter()
            .find(|row| down.is_none() && row.label().is_some())
        {
            return Err(wrong_size("cells in a row", width, width + 1).within(text, row.line));
        }
        let mut symbols: Vec<_> = rows.into_iter().flat_map(|row| row.cells).collect();
        let is_flipped = down == Some(-1);
        if is_flipped {
            flip(&mut symbols, width);
            row_labels.reverse();
        }
        if direction(&column_labels) == Some(-1) {
            symbols.chunks_mut(width).for_each(<[_]>::reverse);
            column_labels.reverse();
        }
        let form = Form {
            is_flipped,
            labels: [column_labels, row_labels]
                .map(|all| all.into_iter().map(String::from).collect()),
            ..Form::default()
        };
        Ok(Self {
            symbols,
            turn,
            form,
        })
    }
}

/// Where cells are drawn two or three lines high, keeps the middle line of each.
fn drop_padding(rows: &mut Vec<Row<'_>>, rules: &[usize]) {
    let starts = [0].into_iter().chain(rules.iter().copied());
    let ends = rules.iter().copied().chain([rows.len()]);
    let bands = starts.zip(ends).map(|(start, end)| start..end);
    let bands: Vec<_> = bands.filter(|band| !band.is_empty()).collect();
    let is_padded = |band: &Range<usize>| {
        let mut outer = rows[band.clone()].iter().step_by(2);
        band.len() <= 3 && outer.all(|row| row.cells.concat().is_empty())
    };
    if bands.len() > 1 && bands[0].len() > 1 && bands.iter().all(is_padded) {
        let mut places = 0..;
        let is_middle = |at| bands.iter().any(|it| at == it.start + it.len() / 2);
        rows.retain(|_| places.next().is_some_and(is_middle));
    }
}

/// A line of dashes or of labels can look like a row. This drops such lines, unless the board needs
/// them as rows.
fn drop_frame(rows: &mut Vec<Row<'_>>, width: usize, height: usize) {
    let has = |rows: &[Row<'_>], symbol: fn(&&str) -> bool, is_other: fn(&str) -> bool| {
        rows.iter()
            .any(|row| !is_other(row.line) && row.cells.iter().any(symbol))
    };
    let is_numbered = has(rows, |it| it.starts_with(char::is_numeric), is_ruler);
    let is_labelled = rows.iter().any(|row| words(row.line).len() > width);
    let is_keypad = rows
        .first()
        .is_some_and(|row| row.line.contains(['|', '│']) && row.line.contains('1'));
    if rows.len() > height && (is_labelled || !is_numbered) || !is_numbered && !is_keypad {
        rows.retain(|row| !is_ruler(row.line));
    }
    if rows.len() > height
        && !has(rows, |it| ["-", "_"].contains(it), is_rule)
        && has(rows, |_| true, is_rule)
    {
        rows.retain(|row| !is_rule(row.line));
    }
}

/// Why `line` is not a valid row. The offset counts from its first character.
fn bad_row(line: &str, width: usize) -> ParseError {
    let cells = row_of_any_width(line).unwrap_or_else(|| characters(&words(line)));
    match cells.iter().find(|it| !is_known(it)) {
        Some(found) => ParseError::expected("x, o or a dot", found).within(line.trim(), found),
        None => wrong_size("cells in a row", width, cells.len()),
    }
}

/// Splits the player to move, such as `:x`, off the end of a board. Colons in captions and after
/// labels are left alone.
fn split_off_turn(text: &str) -> Result<(&str, Option<Player>), ParseError> {
    let Some((board, word)) = text
        .rsplit_once(':')
        .map(|(board, word)| (board, word.trim()))
    else {
        return Ok((text, None));
    };
    let is_plain = !text.trim().contains(['\n', '\r', ';']);
    let last_line = board.rsplit(['/', '\n', '\r']).next().unwrap_or_default();
    match player_named(word).filter(|_| !word.starts_with(char::is_numeric)) {
        Some(player)
            if is_plain || last_line.trim().is_empty() || row_of_any_width(last_line).is_some() =>
        {
            Ok((board, Some(player)))
        }
        _ if is_plain => Err(ParseError::expected("x or o to move", word).within(text, word)),
        _ => Ok((text, None)),
    }
}
