//! Which of a table's columns, or of an object's keys, hold the position, the score and the turn.

use game_core::Grid;

use crate::label::Label;
use crate::numbers::position_in_cell;
use crate::row::Record;

/// A role's usual names, from the surest down.
struct Role {
    what: &'static str,
    flag: &'static str,
    names: [&'static str; 2],
}

const POSITION: Role = Role {
    what: "position",
    flag: "--position-column",
    names: [
        "position positions pos board boards moves sequence transcript",
        "move game games state actions",
    ],
};
const SCORE: Role = Role {
    what: "score",
    flag: "--score-column",
    names: [
        "score scores value eval expected margin",
        "result outcome class",
    ],
};

const COUNTS: &str = "id no num number count index size length";
/// The names of a column for the player to move, without what is not a letter.
const TURN: &str = "turn tomove toplay side sidetomove mover next nextplayer currentplayer";

/// Where a record's parts are among its cells.
pub struct Places {
    pub position: usize,
    /// The error is why there is none to check against.
    pub score: Result<Option<usize>, String>,
    turn: Option<usize>,
    /// The name of the position's column, if it is one that may number the records instead.
    doubtful_name: Option<String>,
}

impl Places {
    pub(crate) fn record(&self, cell: impl Fn(usize) -> Option<String>) -> Result<Record, String> {
        let position = cell(self.position)
            .ok_or_else(|| format!("the row has no field {}", self.position + 1))?;
        let is_count = position.len() <= 3 && position.parse::<u16>().is_ok();
        if let Some(name) = self.doubtful_name.as_ref().filter(|_| is_count) {
            let flag = POSITION.flag;
            return Err(format!(
                "{name:?} may hold a count, not a position; name the right column with {flag}"
            ));
        }
        let label = match &self.score {
            Ok(place) => place.and_then(&cell).and_then(|it| Label::of_cell(&it)),
            Err(cause) => Some(Label::Unreadable(cause.clone())),
        };
        let mover = |name| Grid::mover_in(&format!("turn {name}"));
        Ok(Record {
            position: position_in_cell(&position)?,
            label,
            turn: self.turn.and_then(&cell).and_then(mover),
        })
    }
}

/// What the flags say: a name, or a number from 1.
#[derive(Clone, Default)]
pub struct Columns {
    /// That of the positions.
    pub position: Option<String>,
    /// That of the scores.
    pub score: Option<String>,
}

/// The place among some names, if any fits. The error says how to settle a doubt.
type Found = Result<Option<usize>, String>;

impl Columns {
    pub(crate) fn position_among(&self, names: &[String]) -> Found {
        POSITION.find(self.position.as_deref(), names, None)
    }

    pub(crate) fn score_among(&self, names: &[String], position: Option<usize>) -> Found {
        SCORE.find(self.score.as_deref(), names, position)
    }

    pub(crate) fn places(&self, names: &[String], position: usize) -> Places {
        let score = self.score_among(names, Some(position));
        let is_turn = |name: &String| is_among(TURN, &name.replace(['_', '-', ' '], ""));
        let others = names
            .len()
            .saturating_sub(1 + usize::from(score != Ok(None)));
        let is_doubtful = |name: &&String| {
            self.position.is_none() && others > 0 && is_among(POSITION.names[1], name)
        };
        Places {
            position,
            turn: names.iter().position(is_turn),
            doubtful_name: names.get(position).filter(is_doubtful).cloned(),
            score,
        }
    }

    /// The place of the position, if its flag gives a number. Then a table needs no header.
    pub(crate) fn numbered_position(&self) -> Option<usize> {
        number(self.position.as_deref()?)
    }

    /// Whether any of `names` is one that a header would have.
    pub(crate) fn are_headings(&self, names: &[String]) -> bool {
        let is_asked = |name: &String| {
            [&self.position, &self.score]
                .into_iter()
                .flatten()
                .any(|it| number(it).is_none() && it.eq_ignore_ascii_case(name))
        };
        names.iter().any(is_asked)
            || [POSITION, SCORE]
                .iter()
                .any(|role| role.find(None, names, None) != Ok(None))
    }

    pub(crate) fn no_position(names: &[String]) -> String {
        format!(
            "none of {names:?} is known to hold a position; name one with {}",
            POSITION.flag
        )
    }
}

fn number(flag: &str) -> Option<usize> {
    flag.parse::<usize>().ok()?.checked_sub(1)
}

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it.eq_ignore_ascii_case(name))
}

fn has_word(names: &str, name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| is_among(names, word))
}

impl Role {
    fn find(&self, asked: Option<&str>, names: &[String], taken: Option<usize>) -> Found {
        if let Some(asked) = asked {
            let named = names
                .iter()
                .position(|name| name.eq_ignore_ascii_case(asked));
            let place = named.or(number(asked).filter(|&place| place < names.len()));
            return place
                .map(Some)
                .ok_or_else(|| format!("{} {asked} is none of {names:?}", self.flag));
        }
        // A sure name counts alone. Failing one, so does any with a usual word, as `Score (Pons)`.
        let is_sure = |name: &str| is_among(self.names[0], name);
        let is_likely = |name: &str| {
            // `game_id` and `num_moves` are about a position, but hold none.
            self.names.iter().any(|usual| has_word(usual, name)) && !has_word(COUNTS, name)
        };
        for fits in [&is_sure as &dyn Fn(&str) -> bool, &is_likely] {
            let mut places = (0..names.len()).filter(|&it| Some(it) != taken && fits(&names[it]));
            match (places.next(), places.next()) {
                (Some(one), Some(other)) => {
                    let Self { what, flag, .. } = self;
                    return Err(format!(
                        "{:?} or {:?} may hold the {what}; say which with {flag}",
                        names[one], names[other]
                    ));
                }
                (Some(only), _) => return Ok(Some(only)),
                _ => {}
            }
        }
        Ok(None)
    }
}
