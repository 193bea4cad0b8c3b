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
    /// Moves as text, each with the mover's margin after it.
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
            "positive" => Self::FirstWins(true),
            "negative" => Self::FirstWins(false),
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

    /// Splits the moves and margins off a line of Othello's OBF: `... X; G5:+6; A2:-4;`.
    pub fn split_off_margins(line: &str) -> Option<(&str, Self)> {
        let (position, rest) = line.split_once(';')?;
        let margin = |item: &str| {
            let (mv, margin) = item.split_once(':')?;
            Some((mv.trim().into(), margin.trim().parse().ok()?))
        };
        let items = || rest.split(';').filter(|item| !item.trim().is_empty());
        let margins = items().map(margin).collect::<Option<_>>();
        let label = margins.map_or_else(|| Self::unreadable(rest.trim()), Self::Margins);
        items()
            .any(|item| item.contains(':'))
            .then_some((position, label))
    }
}
