use alloc::string::String;
use alloc::vec::Vec;

use super::game::{GeneralGame, Turn};
use crate::notation::find_move;
use crate::{Diagram, ParseError, PlayError};

/// A [`GeneralGame`]'s moves and positions as text, like [`Notation`](crate::Notation) for a
/// `Game`.
///
/// Two methods are required. A list of moves includes the chance outcomes, in order.
pub trait GeneralNotation: GeneralGame {
    /// The text of `mv`, a legal move or outcome here: one word, without commas.
    fn move_text(&self, mv: &Self::Move) -> String;

    /// A picture of the position, which `last_move` led to.
    fn diagram(&self, last_move: Option<&Self::Move>) -> Diagram;

    /// Reads a move or an outcome, in an unfinished game. It need not be legal:
    /// [`GeneralGame::try_play`] checks that.
    ///
    /// # Errors
    /// If `text` names none.
    fn parse_move(&self, text: &str) -> Result<Self::Move, ParseError> {
        find_move(text, || self.moves(), |mv| self.move_text(mv))
    }

    /// The position as one line that [`parse_position`](Self::parse_position) reads back, if the
    /// game has such a format.
    fn position_text(&self) -> Option<String> {
        None
    }

    /// Reads a position of the game that starts at `self`.
    ///
    /// An override should fall back to [`play_moves`] for text that is not in its own format.
    ///
    /// # Errors
    /// If `text` is unreadable, or the position impossible.
    fn parse_position(&self, text: &str) -> Result<Self, ParseError> {
        play_moves(self, text)
    }

    /// The cells that a person clicks to make `mv`, as [in a `Game`](crate::Notation::clicks).
    fn clicks(&self, mv: &Self::Move) -> Vec<(usize, usize)> {
        let _ = mv;
        Vec::new()
    }

    /// The rules in a few sentences, for a person who is about to play.
    fn rules_text(&self) -> Option<String> {
        None
    }
}

/// Plays a list of moves and outcomes, split by spaces or commas, from `start`. The word `start`
/// means no moves.
///
/// # Errors
/// At the first that is unreadable or illegal.
pub fn play_moves<G: GeneralNotation>(start: &G, text: &str) -> Result<G, ParseError> {
    let mut game = start.clone();
    if text.trim().eq_ignore_ascii_case("start") {
        return Ok(game);
    }
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    for word in words.filter(|word| !word.is_empty()) {
        let played = match game.turn() {
            Turn::Over => Err(PlayError::GameOver.into()),
            _ => game.parse_move(word).and_then(|mv| Ok(game.try_play(mv)?)),
        };
        played.map_err(|error| error.within(text, word))?;
    }
    Ok(game)
}

/// The text of each move in `moves`, a legal sequence from `start`.
pub fn write_moves<G: GeneralNotation>(start: &G, moves: &[G::Move]) -> Vec<String> {
    let mut game = start.clone();
    let write = |mv: &G::Move| {
        let word = game.move_text(mv);
        game.play(mv.clone());
        word
    };
    moves.iter().map(write).collect()
}
