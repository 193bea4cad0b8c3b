//! The laws of `Notation`.

use std::fmt::Debug;

use game_core::{Diagram, Dialect, Notation, ParseError};

use crate::failure::{CheckResult, Law, Violation, ensure};
use crate::rules::Snapshot;
use crate::search::legal_moves;

pub fn check_text<G: Notation>(start: &G, game: &G, last_move: Option<&G::Move>) -> CheckResult {
    check_moves(
        &legal_moves(game),
        |mv| game.move_text(mv),
        |text| game.parse_move(text),
    )?;
    check_diagram(&game.diagram(last_move), &legal_moves(game), |mv| {
        game.clicks(mv)
    })?;
    let Some(text) = game.position_text() else {
        return Ok(());
    };
    check_position(
        &text,
        start.parse_position(&text, Dialect::STANDARD),
        |read| {
            let is_same = read.key() == game.key() && read.position_text().as_ref() == Some(&text);
            (Snapshot::of(read).difference(&Snapshot::of(game)), is_same)
        },
    )
}

pub fn check_moves<M: Eq + Debug>(
    moves: &[M],
    write: impl Fn(&M) -> String,
    parse: impl Fn(&str) -> Result<M, ParseError>,
) -> CheckResult {
    // Parsing a move may format all the others, so a long list is only sampled.
    for mv in moves.iter().step_by(moves.len() / 16 + 1) {
        let text = write(mv);
        ensure!(
            !text.is_empty() && !text.contains(|c: char| c == ',' || c.is_whitespace()),
            Text,
            "{text:?} is not one word without commas"
        );
        let read = parse(&text);
        ensure!(
            read.as_ref() == Ok(mv),
            Text,
            "{mv:?} is written {text:?}, which reads as {read:?}"
        );
    }
    Ok(())
}

pub fn check_diagram<M: Debug>(
    diagram: &Diagram,
    moves: &[M],
    clicks: impl Fn(&M) -> Vec<(usize, usize)>,
) -> CheckResult {
    ensure!(!diagram.spans().is_empty(), Text, "the diagram is empty");
    for mv in moves {
        for click in clicks(mv) {
            let is_cell = diagram.cells().iter().any(|cell| (cell.x, cell.y) == click);
            ensure!(
                is_cell,
                Clicks,
                "{mv:?} clicks {click:?}, which is no cell of the diagram"
            );
        }
    }
    Ok(())
}

/// Checks the result `read` of parsing a position's `text`. `compare` returns how it differs from
/// the original in turn, moves or result, and whether it has the same key and text.
pub fn check_position<G>(
    text: &str,
    read: Result<G, ParseError>,
    compare: impl FnOnce(&G) -> (Option<String>, bool),
) -> CheckResult {
    let read = read
        .map_err(|error| Violation(Law::Text, format!("{text:?} does not read back: {error}")))?;
    let (difference, is_same) = compare(&read);
    ensure!(
        difference.is_none(),
        Text,
        "{text:?} reads back as another position: {}",
        difference.unwrap_or_default()
    );
    ensure!(
        is_same,
        Text,
        "{text:?} reads back with another key or text"
    );
    Ok(())
}
