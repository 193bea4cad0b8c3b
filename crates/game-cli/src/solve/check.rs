//! Compares a result with what its record says.

use game_core::general::{GeneralGame, GeneralNotation};
use game_core::{Outcome, Player};
use game_formats::Label;
use game_host::erased::{AnyGame, AnyReport};
use solvers::Value;

use super::output::Scale;

const NO_PROOF: &str = "the search ended without a proof";

/// An error that says why, if `answer` fails the check against `label`.
pub fn check(
    label: Option<&Label>,
    game: &AnyGame,
    answer: &AnyReport,
    scale: Scale,
) -> Result<(), String> {
    let value = &answer.value.value().ok_or(NO_PROOF)?;
    match label.ok_or("there is no score to check")? {
        Label::Unreadable(cause) => Err(cause.clone()),
        &Label::Score(expected) => check_number(expected, value, scale),
        &Label::FirstMargin(lead) => {
            let expected = lead * i32::from(value.player.sign());
            check_number(
                expected,
                value,
                Scale {
                    plies_left: None,
                    ..scale
                },
            )
        }
        &Label::Outcome(expected) => match value.outcome().ok_or(NO_PROOF)? {
            found if found == expected => Ok(()),
            found => Err(format!(
                "the line says {expected}, but the result is {found}"
            )),
        },
        &Label::FirstWins(does) => match value.outcome().ok_or(NO_PROOF)? {
            found if does == (found == Outcome::Win(Player::First)) => Ok(()),
            found => Err(format!(
                "the line says {}, but the result is {found}",
                if does { "positive" } else { "negative" }
            )),
        },
        Label::Margins(margins) => {
            let best = margins.iter().map(|&(_, margin)| margin).max();
            check_number(best.unwrap_or_default(), value, scale)?;
            margins
                .iter()
                .filter(|it| !it.0.is_empty())
                .try_for_each(|(text, margin)| check_move(text, *margin, game, answer, scale))
        }
    }
}

fn check_number(expected: i32, value: &Value, scale: Scale) -> Result<(), String> {
    let found = scale.number(value).ok_or(NO_PROOF)?;
    if found == expected || scale.is_outcome_only && found == expected.signum() {
        Ok(())
    } else if value.margin.is_some() {
        Err(format!(
            "the line says {expected}, but the margin is {found}"
        ))
    } else {
        let advice = if expected == found.signum() {
            "; if the file has only 1, 0 and -1, give --outcome"
        } else if found == expected.signum() && scale.plies_left.is_none() {
            "; this game's scores are 1, 0 and -1, so to compare only the sign give --outcome"
        } else {
            ""
        };
        Err(format!(
            "the line says {expected}, but the score is {found}{advice}"
        ))
    }
}

/// A move must be legal, and have its margin if the search has found that.
fn check_move(
    text: &str,
    margin: i32,
    game: &AnyGame,
    answer: &AnyReport,
    scale: Scale,
) -> Result<(), String> {
    let legal = game
        .parse_move(text)
        .ok()
        .filter(|mv| game.clone().try_play(mv.clone()).is_ok());
    let mv = legal.ok_or_else(|| format!("{text:?} is not a legal move"))?;
    let listed = answer.moves.iter().find(|it| it.0 == mv).map(|it| &it.1);
    let best = (answer.best_move.as_ref() == Some(&mv)).then_some(&answer.value);
    let checked = listed
        .or(best)
        .and_then(game_play::Verdict::value)
        .map_or(Ok(()), |value| check_number(margin, &value, scale));
    checked.map_err(|cause| format!("after {}, {cause}", game.move_text(&mv)))
}
