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

    /// What a move or an outcome does, as [in a `Game`](crate::Notation::move_note).
    fn move_note(&self, mv: &Self::Move) -> Option<String> {
        let _ = mv;
        None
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
    replay(start, text).map(|(game, _)| game)
}

/// The moves that [`play_moves`] plays.
///
/// # Errors
/// At the first that is unreadable or illegal.
pub fn parse_moves<G: GeneralNotation>(start: &G, text: &str) -> Result<Vec<G::Move>, ParseError> {
    replay(start, text).map(|(_, moves)| moves)
}

fn replay<G: GeneralNotation>(start: &G, text: &str) -> Result<(G, Vec<G::Move>), ParseError> {
    let (mut game, mut moves) = (start.clone(), Vec::new());
    if text.trim().eq_ignore_ascii_case("start") {
        return Ok((game, moves));
    }
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    for word in words.filter(|word| !word.is_empty()) {
        let mut play = || -> Result<_, ParseError> {
            if game.turn() == Turn::Over {
                return Err(PlayError::GameOver.into());
            }
            let mv = game.parse_move(word)?;
            game.try_play(mv.clone())?;
            Ok(mv)
        };
        moves.push(play().map_err(|error| error.within(text, word))?);
    }
    Ok((game, moves))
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
