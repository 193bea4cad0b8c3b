//! The symbols that stand for each player's pieces, and for none.

use alloc::vec::Vec;

use crate::{ParseError, Player};

/// Symbols that mean an empty cell in every palette, as a blank does.
const EMPTY: &str = ". - _ · • + □ ⬜ ⬛ 🟩 🟦 ➖";
/// What programs print for an empty cell.
const NOTHING: &str = "none null";

/// Each palette has the first player's symbols, the second's, and further symbols for an empty
/// cell, which count only if the board uses no other. The first palette that has all of a board's
/// symbols is used.
const PALETTES: [[&str; 3]; 8] = [
    // `b` is a blank in the UCI data sets.
    ["x", "o", "b * 0"],
    ["1", "2", "0"],
    ["1", "-1", "0"],
    ["🔴 r", "🟡 y", "⚪ ⚫ 🔵 0"],
    ["⚫ ● b", "⚪ ○ w", "* 0"],
    ["🔴 r", "🔵 b", "⚪ ⚫ 0"],
    ["❌ ✕ ×", "⭕ ○ ◯", ""],
    ["*", "o", ""],
];

fn has(symbols: &str, symbol: &str) -> bool {
    // Programs that keep a board in floats print `1.`, `1.0` or `-0.`.
    let whole = symbol.strip_suffix(".0").or(symbol.strip_suffix('.'));
    let symbol = whole
        .filter(|it| it.parse::<i8>().is_ok())
        .map_or(symbol, |it| if it == "-0" { "0" } else { it });
    symbols.split(' ').any(|it| it.eq_ignore_ascii_case(symbol))
}

pub fn is_known(symbol: &str) -> bool {
    let mut all = PALETTES.as_flattened().iter().chain([&EMPTY]);
    // This runs for every line of a long file, so the common cases come first.
    match *symbol.as_bytes() {
        [byte] => return all.any(|it| it.as_bytes().contains(&byte.to_ascii_lowercase())),
        [_, _, _, _, _, ..] => return false,
        _ => {}
    }
    all.any(|symbols| has(symbols, symbol)) || is_empty(symbol)
}

pub fn is_empty(symbol: &str) -> bool {
    symbol.is_empty() || has(EMPTY, symbol) || has(NOTHING, symbol)
}

/// Who holds each of the cells with these `symbols`, which are slices of `text`, and whether
/// the pieces are black and white.
pub fn owners(text: &str, symbols: &[&str]) -> Result<(Vec<Option<Player>>, bool), ParseError> {
    let read = |[first, second, blanks]: [&str; 3]| {
        let blank = symbols.iter().find(|it| is_empty(it));
        let blank = blank.or_else(|| symbols.iter().find(|it| has(blanks, it)));
        let is_blank = |it: &str| blank.is_some_and(|blank| blank.eq_ignore_ascii_case(it));
        // A star marks a legal move, unless it is the first player's piece.
        let has_marks = has(blanks, "*") && symbols.iter().any(|it| has(first, it));
        let is_keypad = first == "x" && !is_blank("0");
        let owner = |(cell, symbol): (usize, &&str)| match *symbol {
            it if is_empty(it) || is_blank(it) || has_marks && it == "*" => Some(None),
            it if has(first, it) => Some(Some(Player::First)),
            it if has(second, it) => Some(Some(Player::Second)),
            // An empty cell may show its move number, as on a keypad.
            it => (is_keypad && it.parse() == Ok(cell + 1)).then_some(None),
        };
        symbols
            .iter()
            .enumerate()
            .map_while(owner)
            .collect::<Vec<_>>()
    };
    let mut longest = Vec::new();
    for (palette, owners) in PALETTES.into_iter().map(|it| (it, read(it))) {
        if owners.len() == symbols.len() {
            return Ok((owners, has(palette[1], "w")));
        } else if owners.len() > longest.len() {
            longest = owners;
        }
    }
    let found = symbols[longest.len()];
    Err(
        ParseError::expected("x, o or a dot, or a symbol like the others", found)
            .within(text, found),
    )
}

/// The player whom a word such as `X`, `black` or `second` names.
pub fn player_named(word: &str) -> Option<Player> {
    let names = [
        "x * 1 first black b red r 🔴 ⚫ ● ❌",
        "o 2 -1 second white w yellow y 🟡 🔵 ⚪ ○ ⭕",
    ];
    let mut players = [Player::First, Player::Second].into_iter();
    players.find(|player| has(names[player.index()], word))
}
