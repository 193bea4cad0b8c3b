//! Splits one line of a file into a position and, perhaps, its expected score.

use game_core::{Outcome, Player};

/// Words that mark a header row. The first few name a score.
const HEADINGS: [&str; 17] = [
    "score",
    "scores",
    "value",
    "result",
    "outcome",
    "class",
    "expected",
    "eval",
    "moves",
    "move",
    "position",
    "positions",
    "board",
    "sequence",
    "game",
    "games",
    "sep",
];
const SCORE_HEADINGS: usize = 8;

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
}

/// A line without its comment. Quotes and spreadsheet separators are blanked out, so that columns stay in place.
#[derive(Clone, Debug)]
pub struct Fields {
    text: String,
    /// Where the position ends if the last word is a label, and that label.
    split: Option<(usize, Label)>,
    pub form: Form,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '“' | '”' | '‘' | '’')
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

impl Fields {
    /// `None` for a line with nothing on it. `is_move` says whether a word is one opening move.
    pub fn new(line: &str, is_move: impl Fn(&str) -> bool) -> Option<Self> {
        let line = line.split('#').next().unwrap_or_default().trim_end_matches(is_separator);
        let last = words(line).next_back()?;
        let before = &line[..line.len() - last.len()];
        let position = before.trim_end_matches(is_separator);
        let label = parse_label(last).filter(|_| !position.is_empty());

        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        let gap = before[position.len()..].trim();
        let mut earlier = words(position);
        let form = match (label, earlier.next_back(), earlier.next_back()) {
            (None, ..) | (_, None, _) => Form::Bare,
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
        let text =
            line.chars().map(|c| if c != ',' && is_separator(c) { ' ' } else { c }).collect::<String>();
        let end = text.char_indices().nth(position.chars().count()).map_or(text.len(), |(at, _)| at);
        Some(Self { text, split: label.map(|label| (end, label)), form })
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
        let is_prose = |word: &str| {
            word.chars().filter(|c| c.is_alphabetic()).count() >= 3 && parse_label(word).is_none()
        };
        let first = words(&self.text).next().unwrap_or_default();
        let is_sentence = words(&self.text).count() > 1
            && is_prose(first)
            && !first.starts_with(|c: char| c.is_ascii_digit());
        !first.starts_with(|c: char| c.is_ascii_digit())
            && (self.names_any(&HEADINGS)
                || is_sentence && self.text.contains(|c: char| ('p'..='w').contains(&c.to_ascii_lowercase())))
    }

    /// Whether a header names a column of scores.
    pub fn names_a_score(&self) -> bool {
        self.names_any(&HEADINGS[..SCORE_HEADINGS])
    }

    fn names_any(&self, headings: &[&str]) -> bool {
        self.text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| headings.iter().any(|heading| word.eq_ignore_ascii_case(heading)))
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
            whole.replace(['−', '–'], "-").parse().ok().map(Label::Score)
        }
    }
}
