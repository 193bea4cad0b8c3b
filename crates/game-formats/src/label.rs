//! What a record says that its position is worth.

use game_core::{Outcome, Player};

use crate::numbers::whole_number;

/// What a record says of its position's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    /// For the player to move.
    Score(i32),
    /// How perfect play ends.
    Outcome(Outcome),
    /// Whether the first player wins, where a draw and a loss are not told apart.
    FirstWins(bool),
    /// The first player's final lead.
    FirstMargin(i32),
    /// Moves as text, each with the mover's margin after it. The best margin may have no move.
    Margins(Vec<(String, i32)>),
    /// Why there is none, where one should be.
    Unreadable(String),
}

impl Label {
    /// A number, or a word that speaks of the first player.
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word.to_lowercase().as_str() {
            "win" | "first" | "1-0" => Self::Outcome(Outcome::Win(Player::First)),
            "loss" | "second" | "0-1" => Self::Outcome(Outcome::Win(Player::Second)),
            "draw" | "1/2-1/2" => Self::Outcome(Outcome::Draw),
            "positive" | "true" => Self::FirstWins(true),
            "negative" | "false" => Self::FirstWins(false),
            number => Self::Score(
                whole_number(&number.replace(['−', '–'], "-"))?
                    .parse()
                    .ok()?,
            ),
        })
    }

    fn unreadable(text: &str) -> Self {
        Self::Unreadable(format!("{:?} is no score", format!("{text:.40}")))
    }

    /// The content of a cell that is meant to hold one.
    pub fn of_cell(text: &str) -> Option<Self> {
        let unreadable = || Self::unreadable(text);
        (!text.is_empty()).then(|| Self::parse(text).unwrap_or_else(unreadable))
    }
}
