//! A position on a line, and perhaps its score. Quotes and a spreadsheet's separators may stand
//! around either, and a `#` begins a comment.

use super::Format;
use crate::fault::Fault;
use crate::game::GameReader;
use crate::label::Label;
use crate::numbers::position_in_cell;
use crate::record::Record;

pub const FORMAT: Format = Format::new(
    "line",
    |_, _| true,
    |line, source| vec![Ok(read(line, &source.game))],
);

/// How sure it is that a line's last word is a label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// It cannot be part of the position: `4455 1`.
    Labelled,
    /// It looks like the words before it, `4 4 5`, or can be no score.
    List,
    /// It may be either: `4 1`.
    Doubtful,
    /// Only a separator stands before it, and so perhaps the empty board: `,1`.
    Lone,
}

/// A last word that may be a label.
pub struct Ending {
    /// Where the position ends if it is one.
    end: usize,
    label: Label,
    form: Form,
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"'“”‘’".contains(c)
}

/// A spreadsheet's error, such as `#N/A`, is a bad cell and not a comment. Nor is part of a link.
pub fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["N/A", "VALUE!", "REF!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    let is_comment = |(before, after): &(&str, &str)| {
        !before.contains("://") && !ERRORS.iter().any(|error| after.starts_with(error))
    };
    line.split_once('#')
        .filter(is_comment)
        .map_or(line, |it| it.0)
}

/// The text before the last word, the separators between, and that word.
fn last_word(text: &str) -> [&str; 3] {
    let before = text.trim_end_matches(|c| !is_separator(c));
    let rest = before.trim_end_matches(is_separator);
    [rest, &before[rest.len()..], &text[before.len()..]]
}

/// Without a header to say so, only a small number or a result in a word is taken for a score.
pub fn split_off_label(line: &str) -> Option<(&str, Label)> {
    let [rest, gap, word] = last_word(line.trim_end_matches(is_separator));
    let label = Label::parse(word).filter(|label| match label {
        Label::Score(score) => i8::try_from(*score).is_ok() && !word.contains(['e', 'E']),
        _ => ["win", "loss", "draw", "positive", "negative"].contains(&&*word.to_lowercase()),
    })?;
    gap.contains(|c: char| c.is_whitespace() || ",;".contains(c))
        .then_some((rest, label))
}

fn form(line: &str, label: &Label, game: &GameReader<'_>) -> Form {
    let [rest, gap, word] = last_word(line);
    let [before, own_gap, previous] = last_word(rest);
    let is_number = |word: &str| word.bytes().all(|it| it.is_ascii_digit());
    let kind = |gap: &'_ str| (gap.trim().to_owned(), gap.contains('\t'));
    let is_scaled = game.item.has_margins() || game.item.start.plies_left().is_some();
    let is_short = before.trim_matches(is_separator).is_empty();
    let from_second = || {
        line.trim_start()
            .split_once(is_separator)
            .map_or("", |it| it.1)
    };
    let is_board = |text| game.grid(text).is_some() && game.is_position(text);
    match label {
        _ if rest.is_empty() => Form::Lone,
        Label::Score(_) if !is_short && is_board(line) => Form::List,
        // The cells may follow an index instead.
        Label::Score(_) if !is_short && is_board(rest) && is_board(from_second()) => Form::Doubtful,
        Label::Score(score) if is_number(previous) && is_number(word) && !is_board(rest) => {
            match is_short {
                // A score is set apart from a list by another separator than the list's own.
                false if kind(own_gap) == kind(gap) => Form::List,
                true if game.is_position(line) && *score > 1 && !is_scaled => Form::List,
                true if game.is_position(line) || previous.len() == 1 => Form::Doubtful,
                _ => Form::Labelled,
            }
        }
        _ => Form::Labelled,
    }
}

pub fn read(line: &str, game: &GameReader<'_>) -> Record {
    let line = without_comment(line).trim_end_matches(is_separator);
    // Separators become blanks, so that columns stay in place. In a list, quotes hold its items.
    let is_list = line.contains('[') && !line.trim_start().starts_with('"');
    let is_blanked = |c| c != ',' && is_separator(c) && !(is_list && c == '\'');
    let ending = |(rest, label): (&str, Label)| Ending {
        end: rest.replace(is_blanked, " ").len(),
        form: form(line, &label, game),
        label,
    };
    let position = line.replace(is_blanked, " ");
    Record {
        ending: split_off_label(line).map(ending),
        ..Record::new(position_in_cell(&position).unwrap_or(position), None)
    }
}

/// What the lines of a file show of whether they end with scores.
#[derive(Default)]
pub struct Scores {
    pub has_label: bool,
    has_list: bool,
}

impl Scores {
    /// Only a line that is valid in its form is evidence.
    pub fn survey(&mut self, record: &Record, game: &GameReader<'_>) {
        match &record.ending {
            Some(it) if it.form == Form::Labelled && !self.has_label => {
                self.has_label = game.is_position(&record.position[..it.end]);
            }
            Some(it) if it.form == Form::List && !self.has_list => {
                self.has_list = game.is_position(&record.position);
            }
            _ => {}
        }
    }

    /// Whether `record` is in a doubt that no line has spoken to.
    pub fn is_open(&self, record: &Record) -> bool {
        let form = record.ending.as_ref().map(|it| it.form);
        matches!(form, Some(Form::Doubtful | Form::Lone)) && !self.has_label && !self.has_list
    }

    /// Splits the label off, if it is one. `has_scores` is what a flag says.
    pub fn settle(&self, record: &mut Record, has_scores: Option<bool>) -> Result<(), Fault> {
        let Some(Ending { end, label, form }) = record.ending.take() else {
            return Ok(());
        };
        let shown = (self.has_label != self.has_list).then_some(self.has_label);
        let doubt = |cause: &str, remedy| Fault {
            column: end + 2,
            ..Fault::with_remedy(cause, remedy)
        };
        let is_label = match (form, shown) {
            _ if has_scores.is_some() => has_scores == Some(true),
            (Form::Doubtful, Some(shown)) => shown,
            (Form::Doubtful, None) => {
                let cause = "the last number may be a score, or part of the position";
                return Err(doubt(cause, "give --scores yes or --scores no"));
            }
            (Form::Lone, Some(true)) => {
                let cause = "this may be a move without a score, or the empty board's score";
                return Err(doubt(cause, "for that, give --scores yes"));
            }
            _ => form == Form::Labelled,
        };
        if is_label {
            record.position.truncate(end);
            record.label = Some(label);
        }
        Ok(())
    }
}
