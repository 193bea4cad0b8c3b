//! Compares a result with the score on its line.

use solvers::Value;

use super::fields::Label;
use super::output::Scale;

/// Why `value` fails the check against `label`, if it does.
pub fn mismatch(label: Option<Label>, value: &Value, scale: Scale) -> Option<String> {
    match (label, value.outcome(), scale.number(value)) {
        (None, ..) => Some("there is no score to check".into()),
        (Some(Label::Outcome(expected)), Some(found), _) => (expected != found)
            .then(|| format!("the line says {expected}, but the result is {found}")),
        (Some(Label::Score(expected)), _, Some(found)) if value.margin.is_some() => (expected
            != found)
            .then(|| format!("the line says {expected}, but the margin is {found}")),
        (Some(Label::Score(expected)), _, Some(found)) => {
            let has_distance = scale.plies_left.is_some();
            let wanted = if has_distance {
                expected
            } else {
                expected.signum()
            };
            let advice = if expected == found.signum() {
                "; if the file has only 1, 0 and -1, give --outcome"
            } else {
                ""
            };
            (found != wanted)
                .then(|| format!("the line says {expected}, but the score is {found}{advice}"))
        }
        _ => Some("the search ended without a proof".into()),
    }
}
