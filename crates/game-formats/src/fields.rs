//! Splits a line without a header into a position and, perhaps, its expected score.

use crate::label::Label;

/// How sure it is that a line's last word is a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It cannot be one.
    Bare,
    /// It cannot be a move: `4455 1`.
    Labelled,
    /// It looks like the words before it: `4 4 5`.
    List,
    /// It may be either: `4 1`.
    Doubtful,
    /// Only a separator stands before it, and so perhaps the empty board: `,1`.
    Lone,
}

/// A line without its comment.
///
/// Quotes and spreadsheet separators are blanked out, so that columns stay in place.
#[derive(Clone, Debug)]
pub struct Fields {
    text: String,
    /// Where the position ends if the last word is a label, and that label.
    split: Option<(usize, Label)>,
    pub form: Form,
}

fn is_divider(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

fn is_separator(c: char) -> bool {
    is_divider(c) || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Without a header to say so, only a small number or a result in a word is taken for a score.
fn could_end_a_line(label: &Label, word: &str) -> bool {
    match label {
        Label::Score(score) => i8::try_from(*score).is_ok() && !word.contains(['e', 'E']),
        _ => ["win", "loss", "draw", "positive", "negative"].contains(&&*word.to_lowercase()),
    }
}

/// A spreadsheet's error, such as `#N/A`, is a bad cell and not a comment. Nor is part of a link.
pub fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    match line.split_once('#') {
        Some((before, after))
            if !before.contains("://") && !ERRORS.iter().any(|error| after.starts_with(error)) =>
        {
            before
        }
        _ => line,
    }
}

impl Fields {
    /// `None` for a line with nothing on it. `is_move` says whether a word is one opening move.
    pub fn new(line: &str, is_move: impl Fn(&str) -> bool) -> Option<Self> {
        let line = without_comment(line).trim_end_matches(is_separator);
        let last = words(line).next_back()?;
        let before = &line[..line.len() - last.len()];
        let position = before.trim_end_matches(is_separator);
        let label = Label::parse(last)
            .filter(|label| could_end_a_line(label, last))
            .filter(|_| !position.is_empty() || before.contains(is_divider));

        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let gap = before[position.len()..].trim();
        let mut earlier = words(position);
        let form = match (&label, earlier.next_back(), earlier.next_back()) {
            (None, ..) => Form::Bare,
            (_, None, _) => Form::Lone,
            (Some(Label::Outcome(_) | Label::FirstWins(_)), ..) => Form::Labelled,
            (_, Some(previous), _) if !is_number(previous) || !is_number(last) => Form::Labelled,
            (_, Some(only), None) if only.len() > 1 && !is_move(only) => Form::Labelled,
            (_, _, None) => Form::Doubtful,
            (_, Some(previous), _) => {
                // A score is set apart from a list by another separator than the list's own.
                let rest = &position[..position.len() - previous.len()];
                let own_gap = &rest[rest.trim_end_matches(is_separator).len()..];
                let is_tab = |gap: &str| gap.contains('\t');
                if own_gap.trim() == gap && is_tab(own_gap) == is_tab(&before[position.len()..]) {
                    Form::List
                } else {
                    Form::Labelled
                }
            }
        };
        let text = line
            .chars()
            .map(|c| if c != ',' && is_separator(c) { ' ' } else { c })
            .collect::<String>();
        let end = text
            .char_indices()
            .nth(position.chars().count())
            .map_or(text.len(), |(at, _)| at);
        Some(Self {
            text,
            split: label.map(|label| (end, label)),
            form,
        })
    }

    /// The position's text and the label, if the last word is to be taken as one.
    pub fn read(&self, has_label: bool) -> (&str, Option<Label>) {
        match self.split.clone().filter(|_| has_label) {
            Some((end, label)) => (&self.text[..end], Some(label)),
            None => (&self.text, None),
        }
    }
}
