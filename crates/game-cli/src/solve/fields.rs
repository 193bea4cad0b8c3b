//! Splits one line of a file into a position and, perhaps, its expected score.

use game_core::{Outcome, Player};

const SCORE_HEADINGS: &[&str] = &[
    "score", "scores", "value", "result", "outcome", "class", "expected", "eval",
];
const POSITION_HEADINGS: &[&str] = &[
    "moves",
    "move",
    "position",
    "positions",
    "board",
    "sequence",
    "game",
    "games",
];

/// What a line says that its position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// For the player to move.
    Score(i32),
    /// `win`, `loss` or `draw`, which speak of the first player.
    Outcome(Outcome),
}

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

/// A spreadsheet's error, such as `#N/A`, is a bad cell and not a comment.
pub fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    match line.split_once('#') {
        Some((before, after)) if !ERRORS.iter().any(|error| after.starts_with(error)) => before,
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
        let label =
            parse_label(last).filter(|_| !position.is_empty() || before.contains(is_divider));

        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let gap = before[position.len()..].trim();
        let mut earlier = words(position);
        let form = match (label, earlier.next_back(), earlier.next_back()) {
            (None, ..) => Form::Bare,
            (_, None, _) => Form::Lone,
            (Some(Label::Outcome(_)), ..) => Form::Labelled,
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
        match self.split.filter(|_| has_label) {
            Some((end, label)) => (&self.text[..end], Some(label)),
            None => (&self.text, None),
        }
    }

    /// Whether a line that is no position reads like a title or a header.
    pub fn is_heading(&self) -> bool {
        let first = words(&self.text).next().unwrap_or_default();
        // Positions are spelt with other letters than these.
        let is_prose = self
            .text
            .to_lowercase()
            .contains(|c: char| c.is_alphabetic() && !"abcdefghxo".contains(c));
        let is_title = is_prose
            && first.chars().filter(|c| c.is_alphabetic()).count() >= 2
            && (words(&self.text).count() > 1 || first.starts_with("sep="));
        !first.starts_with(|c: char| c.is_ascii_digit())
            && (is_title || self.names_a_position() || self.names_a_score())
    }

    fn names_a_position(&self) -> bool {
        self.find(POSITION_HEADINGS).is_some()
    }

    pub fn names_a_score(&self) -> bool {
        self.find(SCORE_HEADINGS).is_some()
    }

    /// Whether the line names the two columns, and says nothing else.
    pub fn is_column_header(&self) -> bool {
        self.names_a_position() && self.names_a_score() && words(&self.text).count() == 2
    }

    /// Whether a header has the scores to the left of the positions.
    pub fn is_reversed(&self) -> bool {
        self.find(SCORE_HEADINGS) == Some(0) && self.find(POSITION_HEADINGS) == Some(1)
    }

    /// The place of the first word that is one of `headings`.
    fn find(&self, headings: &[&str]) -> Option<usize> {
        let mut words = self
            .text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty());
        words.position(|word| {
            headings
                .iter()
                .any(|heading| word.eq_ignore_ascii_case(heading))
        })
    }
}

fn parse_label(word: &str) -> Option<Label> {
    match word.to_lowercase().as_str() {
        "win" => Some(Label::Outcome(Outcome::Win(Player::First))),
        "loss" => Some(Label::Outcome(Outcome::Win(Player::Second))),
        "draw" => Some(Label::Outcome(Outcome::Draw)),
        number => {
            // Spreadsheets write 3.0 for 3, and word processors a longer minus sign.
            let whole = number
                .split_once('.')
                .filter(|(_, zeros)| zeros.bytes().all(|byte| byte == b'0'))
                .map_or(number, |(whole, _)| whole);
            whole
                .replace(['−', '–'], "-")
                .parse::<i8>()
                .ok()
                .map(|score| Label::Score(score.into()))
        }
    }
}
