//! Positions written as a list with one item for each cell: UCI rows and Kaggle boards.

use game_core::{Grid, ParseError, Player, PositionError};

// The symbols for an empty cell, the first player and the second.
const KAGGLE: [&str; 3] = ["0", "1", "2"];
const UCI: [&str; 3] = ["b", "x", "o"];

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

    // A list of moves names each column at most `height` times, so it cannot have these counts.
    if items.len() <= 3 * height {
        return None;
    }
    let is_kaggle = count(&KAGGLE) > 3 * height;
    let has_uci_stones = text.contains(',') && count(&["x", "o"]) > 0 && count(&UCI) > 2 * height;
    let is_uci = count(&["b"]) > height || has_uci_stones;

    if is_kaggle {
        let cells = read(text, &items, KAGGLE, width * height);
        Some(cells.map(|cells| Grid::new(width, height, |x, y| cells[y * width + x])))
    } else if is_uci {
        let cells = read(text, &items, UCI, width * height);
        let index = |x, y| x * height + (height - 1 - y);
        Some(cells.map(|cells| Grid::new(width, height, |x, y| cells[index(x, y)])))
    } else {
        None
    }
}

/// The owner of each item, of which there must be `expected`.
fn read(
    text: &str,
    items: &[&str],
    symbols: [&str; 3],
    expected: usize,
) -> Result<Vec<Option<Player>>, ParseError> {
    let mut owners = Vec::new();
    for item in items {
        let Some(index) = symbols
            .iter()
            .position(|symbol| item.eq_ignore_ascii_case(symbol))
        else {
            let choices = format!("one of {}", symbols.join(", "));
            return Err(ParseError::expected(choices, item).within(text, item));
        };
        owners.push([None, Some(Player::First), Some(Player::Second)][index]);
    }
    if owners.len() != expected {
        return Err(ParseError::new(PositionError::Size {
            unit: "cells",
            expected,
            found: owners.len(),
        }));
    }
    Ok(owners)
}
