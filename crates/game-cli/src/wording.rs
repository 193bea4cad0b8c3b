//! Results in words.

use std::time::Duration;

use game_core::Outcome;
use solvers::Value;

/// A move's value in a few words, from the mover's view.
pub fn result_of_move(value: &Value) -> String {
    let Some(outcome) = value.outcome() else {
        return match value.guess {
            Some(guess) => format!("unproven, about {:+.2}", guess.expected()),
            None => "unknown".into(),
        };
    };
    let Outcome::Win(winner) = outcome else {
        return "draw".into();
    };
    let is_win = winner == value.player;
    let verb = if is_win { "wins" } else { "loses" };
    if let Some(margin) = value.margin {
        return format!("{verb} by {}", if is_win { margin } else { -margin });
    }
    let slowest = if is_win {
        value.bounds.lower()
    } else {
        value.bounds.upper()
    };
    match slowest.plies() {
        Some(plies) if value.score().is_some() => format!("{verb} in {plies}"),
        Some(plies) => format!("{verb} within {plies}"),
        None => verb.into(),
    }
}

/// Minutes, seconds and tenths, as in `4:07.5`.
pub fn time_on_clock(time: Duration) -> String {
    let seconds = time.as_secs();
    let tenths = time.subsec_millis() / 100;
    format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60)
}
