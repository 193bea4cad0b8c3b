//! Which of a table's columns, or of an object's keys, hold the position and the score.

use crate::cell_columns;
use crate::facts::{is_among, key};
use crate::fault::Fault;
use crate::label::Label;
use crate::numbers::position_in_cell;
use crate::record::{Found, Record};
use crate::source::{Options, Source};

/// What a column holds, and its usual names: the sure ones, and then the likely ones.
type Role = (&'static str, [&'static str; 2]);

const POSITION: Role = (
    "position",
    [
        "position positions pos board boards moves sequence transcript fen",
        "move game games state actions history heaps",
    ],
);
const SCORE: Role = (
    "score",
    [
        "score scores value eval expected margin",
        "result outcome class",
    ],
);

/// A name with one of these words is about a position, but holds none.
const ABOUT: &str = "id no num number count index size length best next last to optimal over";
/// The words of other columns that stand beside a board's cells.
const BESIDE_CELLS: &str = "unnamed player turn side mover mark label target winner action ply \
                            name comment comments note notes remark remarks";

fn has_word(words: &str, name: &str) -> bool {
    name.split(|c: char| !c.is_alphabetic())
        .any(|word| is_among(words, word))
}

fn is_usual(name: &str) -> bool {
    [POSITION, SCORE]
        .iter()
        .flat_map(|it| it.1)
        .any(|words| has_word(words, name))
}

/// Whether `name` is one that a header would have.
pub fn is_heading(name: &str, options: &Options) -> bool {
    let mut asked = [&options.position_column, &options.score_column]
        .into_iter()
        .flatten();
    is_usual(name) && !has_word(ABOUT, name)
        || name.parse::<usize>().is_err()
            && asked.any(|it| it.split(':').any(|it| it.eq_ignore_ascii_case(name)))
}

/// The column that a flag asks for, by its name or its number from 1.
fn asked_for(asked: &str, names: &[String]) -> Result<usize, Fault> {
    let named = names.iter().position(|it| it.eq_ignore_ascii_case(asked));
    let numbered = asked.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
    let place = named.or(numbered.filter(|&it| it < names.len()));
    place.ok_or_else(|| format!("the column {asked} is none of {names:?}").into())
}

/// The only column with a sure name, or else with a usual word, as in `Score (Pons)`.
fn usual((what, words): Role, names: &[String], taken: &[usize]) -> Result<Option<usize>, Fault> {
    let is_sure = |name: &str| is_among(words[0], name);
    let is_likely =
        |name: &str| words.iter().any(|it| has_word(it, name)) && !has_word(ABOUT, name);
    for fits in [&is_sure as &dyn Fn(&str) -> bool, &is_likely] {
        let mut places = (0..names.len()).filter(|it| !taken.contains(it) && fits(&names[*it]));
        match (places.next(), places.next()) {
            (Some(one), Some(other)) => {
                let cause = format!("{:?} or {:?} may hold the {what}", names[one], names[other]);
                return Err(Fault::with_remedy(
                    cause,
                    format!("say which with --{what}-column"),
                ));
            }
            (Some(only), _) => return Ok(Some(only)),
            _ => {}
        }
    }
    Ok(None)
}

/// Where a record's parts are among its fields.
pub struct Places {
    /// One for each cell, or one for all.
    pub position: Vec<usize>,
    /// The error is why there is none to check against.
    pub score: Result<Option<usize>, Fault>,
    keys: Vec<String>,
    /// The name of the position's column, if it is one that may number the records instead.
    doubtful_name: Option<String>,
}

pub fn no_position(names: &[String]) -> Fault {
    let cause = format!("none of {names:?} is known to hold a position");
    Fault::with_remedy(
        cause,
        "name one with --position-column, or a range of cells as FIRST:LAST",
    )
}

impl Places {
    /// `is_ordered` says whether the order of the `names` is their writer's.
    pub fn of(names: &[String], source: &Source<'_>, is_ordered: bool) -> Result<Self, Fault> {
        let options = &source.options;
        // Beside the cells, `moves` counts them.
        let is_sure = |it: &String| is_among(POSITION.1[0], it) && key(it) != "moves";
        let is_used = |it: &str| {
            !is_ordered || is_usual(it) || has_word(ABOUT, it) || has_word(BESIDE_CELLS, it)
        };
        let position = if let Some(asked) = &options.position_column {
            let (first, last) = asked.split_once(':').unwrap_or((asked, asked));
            (asked_for(first, names)?..=asked_for(last, names)?).collect()
        } else if !names.iter().any(is_sure)
            && let Some(cells) = cell_columns::find(names, &source.game, &is_used)?
        {
            cells
        } else {
            Vec::from_iter(usual(POSITION, names, &[])?)
        };
        let score = match &options.score_column {
            Some(asked) => asked_for(asked, names).map(Some),
            None => usual(SCORE, names, &position),
        };
        let has_others = names.len() > 1 + usize::from(score != Ok(None));
        let is_doubtful = |it: &&String| {
            has_others && options.position_column.is_none() && is_among(POSITION.1[1], it)
        };
        let name = position.first().map(|&it| &names[it]);
        Ok(Self {
            doubtful_name: name.filter(is_doubtful).cloned(),
            keys: names.iter().map(|it| key(it)).collect(),
            position,
            score,
        })
    }

    pub fn record(&self, fields: &[String], source: &Source<'_>) -> Found {
        if let Some(place) = self.position.iter().find(|&&it| it >= fields.len()) {
            return Err(format!("the row has no field {}", place + 1).into());
        }
        let cells: Vec<_> = self.position.iter().map(|&it| &fields[it][..]).collect();
        let position = match cells[..] {
            [text] if source.options.cells.is_empty() => position_in_cell(text)?,
            [list] => cell_columns::board(list.replace(['[', ']'], "").split([',', '/']), source),
            _ => cell_columns::board(cells, source),
        };
        let is_count = position.len() <= 3 && position.parse::<u16>().is_ok();
        if let Some(name) = self.doubtful_name.as_ref().filter(|_| is_count) {
            let cause = format!("{name:?} may hold a count, not a position");
            return Err(Fault::with_remedy(
                cause,
                "name the right column with --position-column",
            ));
        }
        let label = match &self.score {
            Ok(place) => place.and_then(|it| Label::of_cell(fields.get(it)?)),
            Err(fault) => Some(Label::Unreadable(fault.to_string())),
        };
        let mut record = Record::new(position, label);
        for (place, (key, value)) in self.keys.iter().zip(fields).enumerate() {
            if !self.position.contains(&place) {
                record.facts.push((key.clone(), value.clone()));
            }
        }
        Ok(record)
    }
}
