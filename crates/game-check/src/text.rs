//! The laws of `Notation` and `GeneralNotation`.

use game_core::general::{GeneralNotation, Turn};
use game_core::{Key, Spot};

use crate::failure::{CheckResult, Law, Violation, ensure, forbid};

/// Checks the text of `game`. What its position reads back as must have no `difference` from it,
/// and the same `key`.
pub fn check<G: GeneralNotation>(
    start: &G,
    game: &G,
    moves: &[G::Move],
    last_move: Option<&G::Move>,
    difference: fn(&G, &G) -> Option<String>,
    key: fn(&G) -> Option<Key>,
) -> CheckResult {
    // Parsing a move may format all the others, so a long list is only sampled.
    for mv in moves.iter().step_by(moves.len() / 16 + 1) {
        let text = game.move_text(mv);
        ensure!(
            !text.is_empty() && !text.contains(|c: char| c == ',' || c.is_whitespace()),
            Text,
            "{text:?} is not one word without commas"
        );
        let read = game.parse_move(&text);
        ensure!(
            read.as_ref() == Ok(mv),
            Text,
            "{mv:?} is written {text:?}, which reads as {read:?}"
        );
    }

    let diagram = game.diagram(last_move);
    ensure!(!diagram.spans().is_empty(), Text, "the diagram is empty");
    for mv in moves.iter().filter(|_| game.turn() != Turn::Chance) {
        for click in game.clicks(mv) {
            let spot = Spot::from(click);
            ensure!(
                diagram.layout().has(spot),
                Clicks,
                "{mv:?} clicks {spot:?}, which the diagram lacks"
            );
        }
    }

    let Some(text) = game.position_text() else {
        return Ok(());
    };
    let read = start
        .parse_position(&text)
        .map_err(|error| Violation(Law::Text, format!("{text:?} does not read back: {error}")))?;
    let context = format_args!("{text:?} reads back as another position:");
    forbid(Law::Text, context, difference(&read, game))?;
    ensure!(
        key(&read) == key(game) && read.position_text().as_ref() == Some(&text),
        Text,
        "{text:?} reads back with another key or text"
    );
    Ok(())
}
