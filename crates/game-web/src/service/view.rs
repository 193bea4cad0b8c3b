//! The menu and a position, as the page draws them.

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use game_host::erased::{AnyGame, AnyMove};
use game_host::host::Host;
use game_host::wording::capitalised;
use game_host::{Error, Item, Menu};
use game_play::Stage;
use serde_json::{Value, json};
use solvers::general::Points;

use super::board;
use super::masking::masked;

/// The outcomes that are looked at to tell dice from other chance.
const OUTCOMES_SAMPLED: usize = 50;

pub fn of_menu(menu: &Menu) -> Value {
    let describe = |item: &Item| {
        json!({
            "game": item.name,
            "title": item.title.clone().unwrap_or_else(|| capitalised(&item.name)),
            "size": item.size.map(|(width, height)| format!("{width}x{height}")),
            "players": item.start.players(),
        })
    };
    json!({ "games": menu.items().iter().map(describe).collect::<Value>() })
}

/// Each move and outcome so far. An outcome has no seat. A secret one has no text, but a `word` that
/// stands for it in the address.
pub fn of_history(host: &Host) -> Value {
    let describe = |(ply, (game, mv)): (usize, (&AnyGame, &AnyMove))| {
        let text = game.move_text(mv);
        if host.shows(game, mv) {
            let clicks = seat(game).map(|_| board::keys(game.clicks(mv)));
            // A note may tell more than the move does.
            let note = game.move_note(mv).filter(|_| host.viewer().is_none());
            json!({ "text": text, "seat": seat(game), "clicks": clicks, "note": note })
        } else {
            json!({ "word": masked(&text, host.setup().seed, ply), "seat": seat(game) })
        }
    };
    host.game.history().enumerate().map(describe).collect()
}

/// What stands in the address for the move that has just been made, with this `text`.
pub fn word_of_last(host: &Host, text: &str) -> String {
    if host.shows_last() {
        text.into()
    } else {
        masked(text, host.setup().seed, host.game.moves().len() - 1)
    }
}

/// `log` and `is_finished` speak of the whole game, which may go on past this position.
pub fn of_game(
    host: &mut Host,
    stage: &Stage,
    log: Value,
    is_finished: bool,
) -> Result<Value, Error> {
    let position = host.game.position().clone();
    let diagram = host.diagram();
    let is_hidden = position.is_hidden();
    let last_roll = host
        .game
        .history()
        .rfind(|(game, _)| seat(game).is_none() && !is_hidden);
    let scores: Value = match (diagram.scores(), host.points()) {
        ([], Some(points)) => points
            .into_iter()
            .map(|it| Points(it).to_string())
            .collect(),
        (scores, _) => scores.into(),
    };
    let has_board = host.has_clicks() || diagram.style() != game_core::BoardStyle::default();
    let mut view = json!({
        "seats": host.game.players(),
        "board": (has_board && !diagram.cells().is_empty()).then(|| board::of(&diagram)),
        "spans": diagram.spans().iter().map(|it| json!([it.text, it.seat, board::mark(it.mark)])).collect::<Value>(),
        "scores": scores,
        "dice": last_roll.map(|(game, outcome)| dice(game, outcome)),
        "position": position.position_text().filter(|_| !is_hidden),
        "isHidden": is_hidden,
        "viewer": host.viewer(),
        "rules": position.rules_text(),
        "undo": host.last_human_turn(),
        "isFinished": is_finished,
    });
    view["log"] = log;
    match *stage {
        Stage::Move(seat) => {
            let describe = |mv| json!({ "text": position.move_text(&mv), "clicks": board::keys(position.clicks(&mv)) });
            let is_shown = host.may_see_turn_of(seat);
            view["moves"] = position
                .moves()
                .take_while(|_| is_shown)
                .map(describe)
                .collect();
            view["mover"] = seat.into();
        }
        Stage::Roll => {
            view["roll"] = host
                .game
                .roll()?
                .map(|it| word_of_last(host, &position.move_text(&it)))
                .into()
        }
        Stage::Over(_) => {
            let result = capitalised(&host.result()) + ".";
            let result = match host.your_result() {
                Some(yours) if host.game.counts_points() => format!("{yours} {result}"),
                yours => yours.map_or(result, String::from),
            };
            view["result"] = match host.cause_of_end() {
                Some(cause) => format!("{result} {cause}").into(),
                None => result.into(),
            };
        }
    }
    Ok(view)
}

pub fn seat(game: &AnyGame) -> Option<usize> {
    match game.turn() {
        Turn::Player(seat) => Some(seat),
        _ => None,
    }
}

/// An outcome's text, and its faces if all outcomes are written as dice are: `5` or `3-5`.
fn dice(game: &AnyGame, outcome: &AnyMove) -> Value {
    let faces = |outcome: &AnyMove| -> Option<Vec<u8>> {
        let face = |part: &str| part.parse().ok().filter(|face| (1..=6).contains(face));
        game.move_text(outcome)
            .split(['-', '+'])
            .map(face)
            .collect()
    };
    let are_dice = game
        .moves()
        .take(OUTCOMES_SAMPLED)
        .all(|it| faces(&it).is_some());
    json!({ "text": game.move_text(outcome), "faces": faces(outcome).filter(|_| are_dice) })
}
