//! A game as its players write it: `f5d6c3`, or `1. F5 D6 2. C3`, with the passes left out.

use game_core::{Game, Notation, ParseError, PlayError};

use super::{OthelloBoard, OthelloMove};

/// The ways to write a pass, the longest first.
const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];

/// Plays the moves of `text` on `board`, and returns them with the passes.
pub fn play<const N: usize>(
    board: &mut OthelloBoard<N>,
    text: &str,
) -> Result<Vec<OthelloMove>, ParseError> {
    let mut moves = Vec::new();
    for word in words(text) {
        play_word(board, word, &mut moves).map_err(|error| error.within(text, word))?;
    }
    Ok(moves)
}

/// The text of each move, as slices of `text`.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    if text.trim().eq_ignore_ascii_case("start") {
        return words;
    }
    for run in text.split(|c: char| c == ',' || c.is_whitespace()) {
        let numbered = run
            .split_once('.')
            .filter(|(number, _)| number.parse::<u8>().is_ok());
        let mut rest = numbered.map_or(run, |(_, moves)| moves.trim_start_matches('.'));
        while let Some(letter) = rest.chars().next() {
            let digits = rest[letter.len_utf8()..]
                .bytes()
                .take_while(u8::is_ascii_digit);
            let length = pass_length(rest).unwrap_or(letter.len_utf8() + digits.count());
            words.push(&rest[..length]);
            rest = &rest[length..];
        }
    }
    words
}

/// The length of the pass that `text` begins with, if it does.
fn pass_length(text: &str) -> Option<usize> {
    let begins = |pass: &&str| {
        text.get(..pass.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(pass))
    };
    PASSES.into_iter().find(begins).map(str::len)
}

fn play_word<const N: usize>(
    board: &mut OthelloBoard<N>,
    word: &str,
    moves: &mut Vec<OthelloMove>,
) -> Result<(), ParseError> {
    if board.outcome().is_some() {
        return Err(PlayError::GameOver.into());
    }
    let mv = match pass_length(word) {
        Some(_) => OthelloMove::PASS,
        None => board.parse_move(word)?,
    };
    if mv != OthelloMove::PASS && board.is_legal(&OthelloMove::PASS) {
        board.try_play(OthelloMove::PASS)?;
        moves.push(OthelloMove::PASS);
    }
    board.try_play(mv)?;
    moves.push(mv);
    Ok(())
}
