//! Reads a position, as a board or as the moves that lead to it: `4455`, `d d e e`, `[4, 4, 5, 5]`.

use game_core::{Dialect, Grid, ParseError, ParseErrorKind, PlayError, Player, PositionError};

use crate::any_size::AnySize;

const AMBIGUOUS_ORDER: &str = "/ between rows, or UCI's commas and b for a blank, since gravity \
    allows both the order by rows and UCI's by columns";

/// Reads a drawn board or a list of cells; `None` if `text` is not meant as either.
pub fn board(text: &str, width: usize, height: usize) -> Result<Option<AnySize>, ParseError> {
    let Some(grid) = Grid::try_parse(text, width, height).transpose()? else {
        return Ok(None);
    };
    if !grid.is_list() {
        return Ok(Some(from_drawing(&grid.as_drawn())?));
    }
    // Kaggle lists the cells by rows from the top, in digits. The UCI data set lists them by
    // columns from the bottom, in letters. Where the separators and symbols do not identify the
    // format, both orders are tried.
    let at = |place: usize| grid.get(place % width, place / width);
    let transposed = Grid::new(width, height, |x, y| at(x * height + height - 1 - y));
    let is_separated = text.trim().contains([',', ' ', '\t', ';']);
    Ok(Some(match text.contains(char::is_numeric) {
        true if is_separated => from_drawing(&grid)?,
        false if text.contains('[') && !text.contains(['b', 'B']) => from_drawing(&grid)?,
        false if is_separated && text.contains(['b', 'B']) => from_drawing(&transposed)?,
        _ => match (from_drawing(&grid), from_drawing(&transposed)) {
            (Ok(one), Ok(other)) if one != other => {
                return Err(ParseError::expected(AMBIGUOUS_ORDER, text.trim()));
            }
            (Ok(position), _) | (_, Ok(position)) => position,
            (Err(PositionError::Floating { .. }), Err(error)) | (Err(error), _) => {
                return Err(error.into());
            }
        },
    }))
}

/// A player with one stone more is taken to have moved first, whatever their symbol.
fn from_drawing(grid: &Grid) -> Result<AnySize, PositionError> {
    if grid.count(Player::Second) == grid.count(Player::First) + 1 {
        AnySize::from_grid(&grid.clone().with_players_swapped())
    } else {
        AnySize::from_grid(grid)
    }
}

/// Reads one column: a number, or a letter from `a`.
pub fn column(word: &str, dialect: Dialect) -> Result<usize, ParseError> {
    let unreadable = || ParseError::expected("a column", word);
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Ok(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        digits if digits.iter().all(u8::is_ascii_digit) => {
            let number: usize = word.parse().map_err(|_| unreadable())?;
            number
                .checked_sub(usize::from(!dialect.is_zero_based()))
                .ok_or(ParseError::new(ParseErrorKind::Zero))
        }
        _ => Err(unreadable()),
    }
}

/// The moves in `text`, for a board of `width` columns. It calls `play` with each.
pub fn moves(
    text: &str,
    width: usize,
    dialect: Dialect,
    play: &mut dyn FnMut(usize) -> Result<usize, PlayError>,
) -> Result<Vec<usize>, ParseError> {
    let mut moves = Vec::new();
    if text.trim().eq_ignore_ascii_case("start") {
        return Ok(moves);
    }
    let words = words(text, width, dialect)?;
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    for &word in &words {
        // Another game's cells, as in `f5d6`, would pass for columns.
        if is_number(word) != is_number(words[0]) {
            let error = ParseError::expected("columns that are all numbers or all letters", word);
            return Err(error.within(text, word));
        }
        let column = column(word, dialect).map_err(|error| error.within(text, word))?;
        if let Err(error) = play(column) {
            // The error quotes the column as it was written, which may be zero-based or a letter.
            let error = match error {
                PlayError::Full(_) => PlayError::Full(format!("column {word}")),
                PlayError::Missing(_) => PlayError::Missing(format!("column {word}")),
                other => other,
            };
            return Err(ParseError::new(error).within(text, word));
        }
        moves.push(column);
    }
    Ok(moves)
}

/// The text of each move: the items of a list, or the characters of a single word.
fn words(text: &str, width: usize, dialect: Dialect) -> Result<Vec<&str>, ParseError> {
    let list = text.trim();
    let inner = list.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let items = inner
        .unwrap_or(list)
        .split(|c: char| c == ',' || c.is_whitespace());
    let items: Vec<_> = items.filter(|item| !item.is_empty()).collect();
    let [run] = items[..] else { return Ok(items) };
    let is_wide_column = run.len() == 2
        && !run.starts_with('0')
        && column(run, dialect).is_ok_and(|column| column < width);
    if !is_wide_column {
        return Ok(run.split_inclusive(|_| true).collect());
    }
    // On a wide board `11` may be one column or two. `11,` and `10` can only be one.
    let is_list = text.contains([',', '[']);
    let has_no_column_zero = run.ends_with('0') && !dialect.is_zero_based();
    if is_list || has_no_column_zero {
        Ok(items)
    } else {
        Err(ParseError::expected("commas, to tell one column from two", run).within(text, run))
    }
}
