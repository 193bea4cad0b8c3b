//! One line of a drawn board.

use alloc::vec::Vec;

use super::palette::{is_empty, is_known};

const BARS: [char; 5] = ['|', '│', '┃', '║', '¦'];

/// Whether `c` separates or highlights cells. The last two characters are emoji modifiers.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || BARS.contains(&c) || ",;()[]{}<>\"'\u{FE0F}\u{20E3}".contains(c)
}

pub fn words(line: &str) -> Vec<&str> {
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

pub fn characters<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words
        .iter()
        .flat_map(|word| word.split_inclusive(|_| true))
        .collect()
}

/// Whether a word could be one cell: `x`, `-1`, `0.` or `X3`, but not `to` or `---`.
fn is_short(word: &str) -> bool {
    word.chars().count() <= 1
        || word.len() <= 4 && (word.contains(|c: char| c.is_ascii_digit()) || is_empty(word))
}

fn is_label(word: &str) -> bool {
    let name = word.trim_end_matches([':', '.']);
    name.parse::<u8>().is_ok() || name.len() == 1 && !is_known(name) || matches!(name, "b" | "B")
}

fn are_mostly_known(symbols: &[&str]) -> bool {
    2 * symbols.iter().filter(|it| is_known(it)).count() > symbols.len()
}

/// Whether `word` has two different letters that are not cell symbols: too many for a mistyped row.
fn is_prose(word: &str) -> bool {
    let is_strange = |it: &&str| it.starts_with(char::is_alphabetic) && !is_known(it);
    let mut strange = word.split_inclusive(|_| true).filter(is_strange);
    let first = strange.next();
    strange.any(|it| Some(it) != first)
}

/// The items of a list as programs print it: `['X', ' ', None]`, or without commas `['X' ' ']`.
/// An item may be blank.
pub fn items(line: &str) -> Option<Vec<&str>> {
    let (before, rest) = line.split_once('[')?;
    let list = rest.rsplit_once(']')?.0.trim_end();
    let items: Vec<_> = if list.contains(',') {
        list.split_terminator(',').collect()
    } else {
        list.split('\'').skip(1).step_by(2).collect()
    };
    let items: Vec<_> = items.iter().map(|it| it.trim_matches(is_gap)).collect();
    let is_cell = |it: &&str| is_short(it) && !it.contains(is_gap);
    let is_code = before.trim_end().ends_with(['(', '=']);
    let is_list = !items.is_empty() && items.iter().all(is_cell);
    (is_list && (is_code || before.trim().is_empty() || is_label(before.trim()))).then_some(items)
}

/// Whether the line is part of a frame, such as `+---+` or `|---|---|`.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=_~".contains(c) || ('─'..='╿').contains(&c) && !BARS.contains(&c);
    line.contains(is_stroke)
        && line
            .chars()
            .all(|c| is_stroke(c) || is_gap(c) || "+:".contains(c))
}

/// What a label counts as: `b` is 2.
pub fn label_value(label: &str) -> Option<i32> {
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((letter & 31).into()),
        _ => label.parse::<u8>().ok().map(i32::from),
    }
}

/// 1 if the labels count up, and -1 if they count down.
pub fn direction(labels: &[&str]) -> Option<i32> {
    let step = |pair: &[&str]| Some(label_value(pair[1])? - label_value(pair[0])?);
    let counts_by = |by: &i32| labels.windows(2).all(|pair| step(pair) == Some(*by));
    [1, -1].into_iter().find(counts_by)
}

/// The labels of the columns, in a line such as `a b c`, `0123` or `h g f`.
pub fn ruler(line: &str) -> Option<Vec<&str>> {
    let is_ruler = |labels: &Vec<&str>| match (&labels[..], direction(labels)) {
        ([first, _, ..], Some(1)) => label_value(first) <= Some(1),
        // `2 1 0` is a row of cells.
        ([first, .., last], Some(_)) => {
            label_value(last) <= Some(1) && *first != "2" && *first != "1"
        }
        (labels, _) => labels == ["a"],
    };
    let words = words(line);
    [characters(&words), words].into_iter().rfind(is_ruler)
}

pub fn is_ruler(line: &str) -> bool {
    ruler(line).is_some()
}

pub struct Row<'a> {
    pub line: &'a str,
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Reads a line as a row of `width` cells.
    pub fn read(line: &'a str, width: usize) -> Option<Self> {
        let listed = || items(line).filter(|it| it.len() == width);
        let framed = within_frame(line, width).or_else(|| between_bars(line, width));
        if let Some(cells) = framed.or_else(listed) {
            return Some(Self { line, cells });
        }
        let mut words = words(line);
        // Edax writes notes after a row's second label.
        let is_number = |word: &&str| word.starts_with(char::is_numeric);
        if let Some([first, cells @ .., last]) = words.get(..width + 2)
            && first == last
            && is_number(first)
            && !cells.iter().any(is_number)
        {
            words.truncate(width + 2);
        }
        let without_labels = |(before, after): (usize, usize)| {
            let (labelled, last) = words.split_at_checked(words.len().checked_sub(after)?)?;
            let (first, cells) = labelled.split_at_checked(before)?;
            first
                .iter()
                .chain(last)
                .all(|it| is_label(it))
                .then_some(cells)
        };
        // A row's label may stand before it, after it, or both.
        let choices = || {
            [(0, 0), (1, 0), (0, 1), (1, 1)]
                .into_iter()
                .filter_map(without_labels)
        };
        let spaced = choices().find(|it| it.len() == width && it.iter().all(|it| is_short(it)));
        let joined = || {
            choices()
                .map(characters)
                .find(|cells| cells.len() == width && are_mostly_known(cells))
                .filter(|_| !words.iter().any(|it| is_prose(it)))
        };
        let cells = spaced.map(Vec::from).or_else(joined)?;
        Some(Self { line, cells })
    }

    /// What stands before the cells, and what after them.
    pub fn margins(&self) -> [&'a str; 2] {
        let offset = |part: &str| part.as_ptr().addr() - self.line.as_ptr().addr();
        let start = self.cells.first().map_or(0, |it| offset(it));
        let end = self.cells.last().map_or(0, |it| offset(it) + it.len());
        [&self.line[..start], &self.line[end..]]
    }

    /// The label before the cells, or else the one after them.
    pub fn label(&self) -> Option<&'a str> {
        let mut firsts = self
            .margins()
            .into_iter()
            .filter_map(|it| words(it).first().copied());
        Some(firsts.find(|it| is_label(it))?.trim_end_matches([':', '.']))
    }
}

/// The cells of a row with bars between its cells. An empty cell may be blank.
fn between_bars(line: &str, width: usize) -> Option<Vec<&str>> {
    let mut parts: Vec<_> = line
        .split(BARS)
        .map(|part| part.trim_matches(is_gap))
        .collect();
    match parts.len().checked_sub(width).filter(|_| parts.len() > 1)? {
        // Without outer bars, a row's label shares a part with its first cell.
        0 => {
            let cell = parts[0]
                .split_once(' ')
                .filter(|(label, _)| is_label(label));
            parts[0] = cell.map_or(parts[0], |(_, cell)| cell.trim_matches(is_gap));
        }
        1 if line.starts_with(BARS) || is_label(parts[0]) => drop(parts.remove(0)),
        1 if line.trim_end().ends_with(BARS) => drop(parts.pop()),
        2 if [parts[0], parts[width + 1]]
            .iter()
            .all(|it| it.is_empty() || is_label(it)) =>
        {
            parts = parts[1..=width].into();
        }
        // In a table the label has a cell of its own.
        3 if parts[0].is_empty()
            && parts[width + 2].is_empty()
            && (parts[1].is_empty() && is_ruler(line)
                || is_label(parts[1]) && !parts[2].starts_with(char::is_numeric)) =>
        {
            parts = parts[2..width + 2].into();
        }
        _ => return None,
    }
    parts
        .iter()
        .all(|part| is_short(part) && !part.contains(is_gap))
        .then_some(parts)
}

/// The cells of a row such as `| X   O |`, where an empty cell is a blank, found by its column.
fn within_frame(line: &str, width: usize) -> Option<Vec<&str>> {
    let inner = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let characters = characters(&[inner]);
    let cells = characters.iter().skip(1).step_by(2).map(|it| it.trim());
    let is_spaced = characters.iter().step_by(2).all(|&it| it == " ");
    (is_spaced && characters.len() == 2 * width + 1 && cells.clone().all(is_known))
        .then(|| cells.collect())
}

/// The cells of a line that looks like a row of any width.
pub fn row_of_any_width(line: &str) -> Option<Vec<&str>> {
    let mut words = words(line);
    if words.len() > 1
        && words[0].parse::<u8>().is_ok_and(|label| label > 0)
        && !words[1].starts_with(char::is_numeric)
    {
        words.remove(0);
    }
    let cells = if words.iter().all(|it| is_known(it)) {
        words
    } else {
        characters(&words)
    };
    let has_blanks = line.matches(BARS).count() > 1 && cells.iter().all(|it| is_known(it));
    (has_blanks
        || cells.len() > 1 && 4 * cells.iter().filter(|it| is_known(it)).count() >= 3 * cells.len())
    .then_some(cells)
}

/// Whether the line may belong to a drawn board of `width` columns; 0 means any width.
pub fn is_drawn(line: &str, width: usize) -> bool {
    // A row of digits looks like a list of moves, so it must at least have the right length.
    let fits = Row::read(line, width).is_some_and(|Row { cells, .. }| {
        line.contains(BARS) || cells.iter().any(|it| it.contains('.')) || are_mostly_known(&cells)
    });
    let is_numbers = !line.contains(|c: char| !is_gap(c) && !c.is_ascii_digit() && c != '-')
        && line.contains(char::is_numeric);
    let is_near_miss = |cells: Vec<&str>| {
        (width == 0 || cells.len() < 2 * width) && (!is_numbers || line.contains(BARS))
    };
    let labels_columns = ruler(line).is_some_and(|it| it.len() == width);
    fits || is_rule(line) || labels_columns || row_of_any_width(line).is_some_and(is_near_miss)
}
