//! Reads a move as a person might type it.

use game_core::Grid;
use game_core::general::{GeneralGame, GeneralNotation};

use crate::erased::{AnyGame, AnyMove};

/// The side of the only board whose cells can be named by one digit each.
const KEYPAD: usize = 3;

/// A move to show as an example: the middle one, which on a board is a sensible one.
pub fn example(game: &AnyGame) -> String {
    let middle = game.moves().nth(game.moves().count().saturating_sub(1) / 2);
    middle.map_or_else(String::new, |mv| game.move_text(&mv))
}

/// The move that `text` names, and whether it is written in another way than the game's own.
pub fn read_move(game: &AnyGame, text: &str) -> Result<(AnyMove, bool), String> {
    let error = match game.parse_move(text) {
        Ok(mv) => return Ok((mv, false)),
        Err(error) => error.kind().to_string(),
    };
    let runs = runs(text);
    let is_number = |run: &str| run.starts_with(|c: char| c.is_ascii_digit());
    let example = example(game);
    let names_cells = Grid::parse_cell(&example).is_ok();
    let is_keypad = names_cells && game.diagram(None).cells().len() == KEYPAD * KEYPAD;
    let respelt = match (&runs[..], text.parse::<usize>()) {
        (_, Ok(place @ 1..=9)) if is_keypad => {
            Grid::cell_name((place - 1) % KEYPAD, (place - 1) / KEYPAD)
        }
        ([number, letter], _) if is_number(number) && !is_number(letter) => {
            format!("{letter}{number}")
        }
        // Two numbers side by side must not become one.
        _ if runs
            .windows(2)
            .all(|pair| is_number(pair[0]) != is_number(pair[1])) =>
        {
            runs.concat()
        }
        ([_, number], _) if names_cells && is_number(number) => {
            return Err(format!(
                "two numbers could be in either order, so type a letter and a number, such as {example}"
            ));
        }
        _ => return Err(error),
    };
    // Without letters, what was left out may have mattered, as a minus sign does.
    let is_safe = respelt.contains(char::is_alphabetic);
    let mv = game.parse_move(&respelt).ok().filter(|_| is_safe);
    mv.map(|mv| (mv, true)).ok_or(error)
}

/// The stretches of letters and of digits.
fn runs(text: &str) -> Vec<&str> {
    let mut runs = Vec::new();
    for mut word in text.split([' ', '\t', ',', '-', '(', ')']) {
        while let Some(first) = word.chars().next() {
            let end = word.find(|c: char| c.is_ascii_digit() != first.is_ascii_digit());
            let (run, rest) = word.split_at(end.unwrap_or(word.len()));
            runs.push(run);
            word = rest;
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use sample_games::{Breakthrough, Kalah, Othello};
    use tictactoe::TicTacToe;

    use super::*;
    use crate::erased::Playable;

    fn read(start: impl Playable, text: &str) -> String {
        let game = AnyGame::new::<_, game_play::TwoPlayer>(start);
        read_move(&game, text).map_or_else(|error| error, |(mv, _)| game.move_text(&mv))
    }

    #[test]
    fn a_cell_may_be_typed_in_several_ways() {
        for text in ["c2", "C2", "2c", "c 2", "2 C", "c,2", "(c, 2)", "6"] {
            assert_eq!(read(TicTacToe::new(), text), "c2", "{text}");
        }
        assert_eq!(read(Breakthrough::<8, 8>::new(), "a2-b3"), "a2b3");
    }

    #[test]
    fn what_is_in_doubt_is_refused() {
        for text in ["1 2", "1,2", "(0, 2)"] {
            assert!(
                read(TicTacToe::new(), text).ends_with("such as b2"),
                "{text}"
            );
        }
        for text in ["0", "10", "", "é", "b 2 2", "-5"] {
            assert!(
                read(TicTacToe::new(), text).starts_with("expected a cell such as b2"),
                "{text}"
            );
        }
        assert!(read(Othello::new(), "5").starts_with("expected"));
        assert!(read(Kalah::new(), "-3").starts_with("expected"));
    }
}
