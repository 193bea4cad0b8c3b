//! What each move is worth, and how a game went.

use game_core::general::{GeneralGame, GeneralNotation};
use game_host::Error;
use game_host::erased::AnyMove;
use game_host::host::Host;
use serde_json::{Value, json};
use solvers::general::Points;

use super::view;

pub fn of_moves(host: &mut Host, seat: usize) -> Result<Value, Error> {
    let hint = host.hint(seat, 1)?;
    if hint.moves.is_empty() {
        return Err(Error::Data(game_host::host::NO_HINT.into()));
    }
    let line = hint.lines.first().map_or(&[][..], |line| &line.moves);
    // The page colours and orders moves by a number from 0 to 1.
    let (low, high) = range(
        host,
        hint.moves.iter().filter_map(|it| it.verdict.payoff(seat)),
    );
    let moves = hint.moves.iter().map(|it| {
        json!({
            "text": host.game.position().move_text(&it.mv),
            "result": host.result_of_move(&it.verdict, seat),
            "label": host.label_of_move(&it.verdict, seat),
            "payoff": it.verdict.payoff(seat).map(|it| (it - low) / (high - low)),
            "proven": it.verdict.is_proven(),
            "best": it.is_best,
        })
    });
    let mut game = host.game.position().clone();
    let step = |mv: &AnyMove| {
        let step = json!({ "text": game.move_text(mv), "seat": view::seat(&game) });
        game.play(mv.clone());
        step
    };
    let line: Value = line.iter().map(step).collect();
    Ok(json!({ "moves": moves.collect::<Value>(), "line": line }))
}

pub fn of_game(host: &mut Host) -> Result<Value, Error> {
    let review = host.review(true)?;
    let totals = review.prospects.iter().flatten().flat_map(|it| &it.totals);
    let (low, high) = range(host, totals.copied());
    let points = review.prospects.iter().map(|it| {
        let payoffs = it
            .as_ref()?
            .totals
            .iter()
            .map(|it| (it - low) / (high - low));
        Some(json!({ "payoffs": payoffs.collect::<Value>(), "proven": it.as_ref()?.is_proven }))
    });
    let tick = |share: f64| {
        if host.game.counts_points() {
            format!("{:.0}", Points(low + share * (high - low)))
        } else {
            format!("{}%", 100.0 * share)
        }
    };
    let mistakes = review.mistakes.iter().map(|it| {
        json!({ "ply": it.ply, "seat": it.seat, "proven": it.is_proven, "text": host.describe_mistake(it) })
    });
    Ok(json!({
        "points": points.collect::<Value>(),
        "mistakes": mistakes.collect::<Value>(),
        "loss": review.lost_by.map(|ply| json!({ "ply": ply, "text": host.describe_loss(ply) })),
        "ticks": ([0.0, 0.5, 1.0].map(tick)),
    }))
}

/// 0 and 1 for chances. For points, the least and the greatest of `results`, with room between.
fn range(host: &Host, results: impl Iterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), it: f64| (low.min(it), high.max(it));
    match results
        .filter(|it| it.is_finite())
        .fold((f64::MAX, f64::MIN), widen)
    {
        (low, high) if !host.game.counts_points() || low > high => (0.0, 1.0),
        (low, high) if low < high => (low, high),
        (low, high) => (low - 1.0, high + 1.0),
    }
}
