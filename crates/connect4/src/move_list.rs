//! Positions written as the moves that lead to them: `4455`, `d d e e`, `[4, 4, 5, 5]`.

use game_core::{Dialect, Game, ParseError, ParseErrorKind, PlayError};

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

/// Plays the moves in `text` on a board of `width` columns.
pub fn play<G: Game<Move = usize>>(
    mut board: G,
    text: &str,
    width: usize,
    dialect: Dialect,
) -> Result<G, ParseError> {
    if text.trim().eq_ignore_ascii_case("start") {
        return Ok(board);
    }
    for word in words(text, width, dialect)? {
        let column = column(word, dialect).map_err(|error| error.within(text, word))?;
        if let Err(error) = board.try_play(column) {
            // The error quotes the column as it was written, which may be zero-based or a letter.
            let error = match error {
                PlayError::Full(_) => PlayError::Full(format!("column {word}")),
                PlayError::Missing(_) => PlayError::Missing(format!("column {word}")),
                other => other,
            };
            return Err(ParseError::new(error).within(text, word));
        }
    }
    Ok(board)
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
