//! The titles above the data. Whatever might be a mistyped position is none.

use game_core::Grid;

use crate::formats::{Table, without_comment};
use crate::source::Source;

/// Titles and a header stand among this many first lines.
pub const MAX_HEADINGS: usize = 10;

/// Whether `text` is neither a comment nor a record that names its own format.
pub fn may_be_heading(text: &str) -> bool {
    let has_index_column = ["#,", "#;", "#\t"].iter().any(|it| text.starts_with(it));
    let is_comment = without_comment(text).is_empty() && !has_index_column;
    let is_link = text.contains("://") && !text.contains(' ');
    let is_code = text.contains("(;") || text.ends_with('[') || text.contains("[[");
    !is_comment && !is_link && !is_code && !text.starts_with(['/', '%', '`', '{', '['])
}

/// The line's parts, and how many are words that are no moves. That is 0 unless the first is one.
fn strange_words<'t>(line: &'t str, source: &Source<'_>) -> (Vec<&'t str>, usize) {
    let parts = line.split(|c: char| c.is_whitespace() || ",;\"=#|".contains(c));
    let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
    let is_strange = |part: &&&str| {
        let word = part.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_word = word.chars().all(|c| c.is_alphabetic() || "-'".contains(c));
        is_word && word.chars().nth(1).is_some() && !source.game.is_position(word)
    };
    let begins_so = parts.first().is_some_and(|it| is_strange(&it));
    let count = parts.iter().filter(is_strange).count() * usize::from(begins_so);
    (parts, count)
}

/// Whether a header follows `text`, with only titles between. A header `is_known` if `text` or an
/// earlier line is one.
pub fn precedes_header(text: &str, source: &mut Source<'_>, is_known: bool) -> bool {
    let mut line = text.to_owned();
    for skipped in 0..MAX_HEADINGS {
        let (parts, strange) = strange_words(&line, source);
        let may_be_title = strange > 0 || parts.is_empty();
        match may_be_title.then(|| source.glance(skipped)).flatten() {
            Some(next) if !matches!(Table::below(next.trim(), source, is_known), Ok(None)) => {
                return true;
            }
            Some(next) => line = next,
            None => break,
        }
    }
    false
}

/// Whether `text` is mostly words, and neither holds a position nor belongs to a board.
pub fn is_prose(text: &str, source: &mut Source<'_>) -> bool {
    let names_mover = Grid::mover_in(text).is_some();
    let below = (0..2)
        .map_while(|it| names_mover.then(|| source.glance(it))?)
        .find(|it| !it.trim().is_empty());
    let game = &source.game;
    let (parts, strange) = strange_words(text, source);
    // A shorter word may be a position by chance.
    let is_code =
        |it: &&str| it.len() > 3 && !it.chars().all(char::is_alphabetic) && game.is_position(it);
    let is_drawn = match below {
        Some(below) => game.may_draw(&below) && !below.contains('/'),
        None => !names_mover && game.may_draw(text),
    };
    strange > 1 && 2 * strange > parts.len() && !is_drawn && !parts.iter().any(is_code)
}
