//! What a format finds, before the game has read it.

use crate::fault::Fault;
use crate::formats::Ending;
use crate::label::Label;

#[derive(Default)]
pub struct Record {
    /// A board or a list of moves; `start` if the game begins as usual.
    pub position: String,
    /// What is played from there, if the record has a place for that.
    pub moves: Option<String>,
    pub label: Option<Label>,
    /// A last word of the position that may be its label instead.
    pub ending: Option<Ending>,
    /// Its other fields, by their [keys](crate::facts::key). Some bear on the result.
    pub facts: Vec<(String, String)>,
}

pub type Found = Result<Record, Fault>;

impl Record {
    pub fn new(position: impl Into<String>, label: Option<Label>) -> Self {
        Self {
            position: position.into(),
            label,
            ..Self::default()
        }
    }

    /// A game that begins at `position`, or else as usual.
    pub fn of_game(position: Option<String>, moves: String, label: Option<Label>) -> Self {
        Self {
            moves: Some(moves),
            ..Self::new(position.unwrap_or("start".into()), label)
        }
    }
}
