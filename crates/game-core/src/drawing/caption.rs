//! The words around a board that say whose turn it is.

use alloc::vec::Vec;

use super::palette::player_named;
use crate::Player;

/// A clause about the turn has one of these words, a player's name, and else only [`FILLERS`].
const TURN_WORDS: &str = "turn move moves mover play plays next current active side go goes player";
const FILLERS: &str = "to s is it its the your now on of for whose cannot";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// The player whom a caption names as the one to move.
pub fn mover_in(caption: &str) -> Option<Player> {
    let is_alone = !caption.trim_end_matches(['.', '!']).contains([',', '.']);
    let mut clauses = caption.split([',', '.', ';', '!', '|']);
    clauses.find_map(|clause| mover_in_clause(clause, is_alone))
}

fn mover_in_clause(clause: &str, is_alone: bool) -> Option<Player> {
    let is_gap = |c: char| c.is_ascii_punctuation() && c != '-' || "’\u{FE0F}".contains(c);
    let mut words = Vec::new();
    for word in clause.split_whitespace() {
        // A lone `*` is a player's symbol; next to a word it is emphasis.
        words.extend(word.split(|c| is_gap(c) && word != "*"));
    }
    words.retain(|word| !word.trim_matches('-').is_empty());

    // These two phrases leave no doubt, whatever surrounds them.
    let is_plain =
        |it: &&[&str]| is_among("to s cannot", it[1]) && is_among("move play turn", it[2]);
    let plain = words
        .windows(3)
        .filter(is_plain)
        .find_map(|it| player_named(it[0]));
    let is_name = |word: &&&str| !is_among(TURN_WORDS, word) && !is_among(FILLERS, word);
    let mut names = words.iter().filter(is_name);
    let name = *names.next_back()?;
    let has = |wanted: &str| words.iter().any(|it| is_among(wanted, it));
    // `Turn 2` counts moves, and `the first player` may be any sentence's subject.
    let is_count = name.starts_with(char::is_numeric) && !has("player to next side mover");
    let is_about_turn = words
        .iter()
        .any(|it| is_among(TURN_WORDS, it) && (is_alone || *it != "player"));
    let is_only = names.all(|it| it.parse::<u32>().is_ok());
    plain.or(player_named(name).filter(|_| is_about_turn && is_only && !is_count))
}
