//! The words around a board that say whose turn it is.

use alloc::vec::Vec;

use super::palette::player_named;
use crate::Player;

/// What follows the mover's name, as in `X to move` and `White's turn`.
const AFTER_NAME: [&str; 7] = [
    "to move",
    "to play",
    "cannot move",
    "s move",
    "s turn",
    "moves next",
    "is next",
];
/// What comes before it, as in `Turn: O`.
const BEFORE_NAME: [&str; 8] = [
    "turn",
    "turn player",
    "to move",
    "to play",
    "next",
    "next player",
    "current player",
    "your move",
];

fn begins_with<'a>(
    mut words: impl Iterator<Item = &'a &'a str>,
    mut phrase: impl Iterator<Item = &'static str>,
) -> bool {
    phrase.all(|it| {
        words
            .next()
            .is_some_and(|word| it.eq_ignore_ascii_case(word))
    })
}

/// The player whom a caption names as the one to move.
pub fn mover_in(caption: &str) -> Option<Player> {
    let is_gap = |c: char| c.is_ascii_punctuation() || "’\u{FE0F}".contains(c);
    let mut words = Vec::new();
    for word in caption.split_whitespace() {
        // A lone `*` is a player's symbol; next to a word it is emphasis.
        words.extend(word.split(|c| is_gap(c) && word != "*"));
    }
    words.retain(|word| !word.is_empty());

    let names = || (0..words.len()).filter_map(|at| Some((at, player_named(words[at])?)));
    let is_subject = |&(at, _): &(usize, Player)| {
        let mut phrases = AFTER_NAME.iter();
        phrases.any(|it| begins_with(words[at + 1..].iter(), it.split(' ')))
    };
    let is_object = |&(at, _): &(usize, Player)| {
        // `Turn 2` counts moves.
        let is_count = words[at].starts_with(char::is_numeric);
        let mut phrases = BEFORE_NAME.iter().filter(|it| !is_count || **it != "turn");
        phrases.any(|it| begins_with(words[..at].iter().rev(), it.rsplit(' ')))
    };
    let (_, mover) = names().find(is_subject).or(names().find(is_object))?;
    Some(mover)
}
