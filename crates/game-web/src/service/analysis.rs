//! What each move is worth, and how a game went.

use game_core::general::{GeneralNotation, write_moves};
use game_host::Error;
use game_host::host::Host;
use serde_json::{Value, json};

pub fn of_moves(host: &mut Host, seat: usize) -> Result<Value, Error> {
    let hint = host.hint(seat, 1)?;
    let line = hint.lines.first().map_or(&[][..], |line| &line.moves);
    let moves = hint.moves.iter().map(|it| {
        json!({
            "text": host.game.position().move_text(&it.mv),
            "result": host.result_of_move(&it.verdict, seat),
            "label": host.label_of_move(&it.verdict, seat),
            "payoff": it.verdict.payoff(seat),
            "proven": it.verdict.is_proven(),
            "best": it.is_best,
        })
    });
    Ok(
        json!({ "moves": moves.collect::<Value>(), "line": write_moves(host.game.position(), line) }),
    )
}

pub fn of_game(host: &mut Host) -> Result<Value, Error> {
    let review = host.review(true)?;
    let points = review.verdicts.iter().map(|verdict| {
        let verdict = verdict.as_ref()?;
        let payoffs: Option<Vec<_>> = (0..host.game.players())
            .map(|seat| verdict.payoff(seat))
            .collect();
        Some(json!({ "payoffs": payoffs?, "proven": verdict.is_proven() }))
    });
    let mistakes = review
        .mistakes
        .iter()
        .map(|it| json!({ "ply": it.ply, "seat": it.seat, "text": host.describe_mistake(it) }));
    Ok(json!({ "points": points.collect::<Value>(), "mistakes": mistakes.collect::<Value>() }))
}
