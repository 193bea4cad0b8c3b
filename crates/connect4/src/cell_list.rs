//! Positions written as a list with one item for each cell: UCI rows and Kaggle boards.

use game_core::{Grid, ParseError, Player, PositionError};

/// The items of a list that is split by commas or spaces, and perhaps in square brackets.
pub fn items(text: &str) -> Vec<&str> {
    let text = text.trim();
    let inner = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .unwrap_or(text);
    inner
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|item| !item.is_empty())
        .collect()
}

/// Reads `text` if it looks like a list of cells, rather than of moves or rows.
pub fn parse(text: &str, width: usize, height: usize) -> Option<Result<Grid, ParseError>> {
    let items = items(text);
    let is = |item: &str, symbol: &str| item.eq_ignore_ascii_case(symbol);
    let count = |symbols: &[&str]| {
        items
            .iter()
            .filter(|item| symbols.iter().any(|symbol| is(item, symbol)))
            .count()
    };

    // No list of moves names one column more often than it has rows, nor three columns that often.
    if count(&["0", "1", "2"]) > 3 * height {
        Some(read(
            text,
            &items,
            ["0", "1", "2"],
            (width, height),
            |x, y| y * width + x,
        ))
    } else if count(&["b"]) > height
        || count(&["x", "o"]) > 0 && text.contains(',') && count(&["x", "o", "b"]) > 2 * height
    {
        Some(read(
            text,
            &items,
            ["b", "x", "o"],
            (width, height),
            |x, y| x * height + (height - 1 - y),
        ))
    } else {
        None
    }
    .filter(|_| items.len() > 3 * height)
}

/// `symbols` stand for an empty cell and each player; `place` gives a cell's index among `items`.
fn read(
    text: &str,
    items: &[&str],
    symbols: [&str; 3],
    (width, height): (usize, usize),
    place: impl Fn(usize, usize) -> usize,
) -> Result<Grid, ParseError> {
    let owner = |item: &&str| match symbols
        .iter()
        .position(|symbol| item.eq_ignore_ascii_case(symbol))
    {
        Some(index) => Ok([None, Some(Player::First), Some(Player::Second)][index]),
        None => Err(
            ParseError::expected(format!("one of {}", symbols.join(", ")), item).within(text, item),
        ),
    };
    let owners = items.iter().map(owner).collect::<Result<Vec<_>, _>>()?;
    if owners.len() != width * height {
        return Err(PositionError::Size {
            unit: "cells",
            expected: width * height,
            found: owners.len(),
        }
        .into());
    }
    Ok(Grid::new(width, height, |x, y| owners[place(x, y)]))
}
