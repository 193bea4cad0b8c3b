//! The laws of `Notation`.

use game_core::{Dialect, Notation};

use crate::failure::{CheckResult, Law, Violation, ensure};
use crate::rules::Snapshot;
use crate::search::legal_moves;

pub fn check_text<G: Notation>(start: &G, game: &G, last_move: Option<&G::Move>) -> CheckResult {
    let moves = legal_moves(game);
    // Reading a move may write all the others, so a long list gets a sample.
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
    ensure!(
        !game.diagram(last_move).spans().is_empty(),
        Text,
        "the diagram is empty"
    );

    let Some(text) = game.position_text() else {
        return Ok(());
    };
    let read = start
        .parse_position(&text, Dialect::STANDARD)
        .map_err(|error| Violation(Law::Text, format!("{text:?} does not read back: {error}")))?;
    let difference = Snapshot::of(&read).difference(&Snapshot::of(game));
    ensure!(
        difference.is_none(),
        Text,
        "{text:?} reads back as another position: {}",
        difference.unwrap_or_default()
    );
    ensure!(
        read.key() == game.key() && read.position_text().as_ref() == Some(&text),
        Text,
        "{text:?} reads back with another key or text"
    );
    Ok(())
}
