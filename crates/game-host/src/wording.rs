//! Puts results and numbers into words, and wraps text.

use std::time::Duration;

use game_core::general::ordinal;

/// A payoff as a chance, as in `52.31%` or `about 52%`.
pub fn chance(payoff: f64, is_exact: bool) -> String {
    if is_exact {
        format!("{:.2}%", 100.0 * payoff)
    } else {
        format!("about {:.0}%", 100.0 * payoff)
    }
}

/// How a game with these payoffs has ended.
pub fn result_of_game(payoffs: &[f64]) -> String {
    let best = payoffs.iter().copied().fold(0.0, f64::max);
    let winners = (0..payoffs.len()).filter(|&seat| payoffs[seat] >= best);
    let winners: Vec<_> = winners.map(ordinal).collect();
    let is_for_all = winners.len() == payoffs.len();
    match (payoffs, &winners[..]) {
        ([1.0], _) => "the player wins".into(),
        ([0.0], _) => "the player loses".into(),
        ([payoff], _) => format!("the player's payoff is {payoff:.3}"),
        ([1.0, ..], _) if is_for_all => "all win".into(),
        ([0.0, ..], _) if is_for_all => "all lose".into(),
        (_, [others @ .., last]) if !is_for_all => match others {
            [] => format!("the {last} player wins"),
            _ => format!("the {} and {last} players share the win", others.join(", ")),
        },
        _ => "draw".into(),
    }
}

/// Minutes, seconds and tenths, as in `4:07.5`.
pub fn time_on_clock(time: Duration) -> String {
    let seconds = time.as_secs();
    let tenths = time.subsec_millis() / 100;
    format!("{}:{:02}.{tenths}", seconds / 60, seconds % 60)
}

/// As in `1 move` or `2 moves`.
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}

/// What to call a game that was given no name: its type's, without paths and parameters.
pub fn name_of<G>() -> &'static str {
    let path = std::any::type_name::<G>().split('<').next();
    path.and_then(|path| path.rsplit("::").next())
        .unwrap_or("game")
}

/// `text` with its lines broken at spaces, to be at most `columns` wide unless a word is wider.
pub fn wrapped(text: &str, columns: usize) -> String {
    let wrap = |line: &str| {
        let mut lines: Vec<String> = Vec::new();
        for word in line.split(' ') {
            match lines.last_mut() {
                Some(last) if last.chars().count() + word.chars().count() < columns => {
                    last.push(' ');
                    last.push_str(word);
                }
                _ => lines.push(word.into()),
            }
        }
        lines.join("\n")
    };
    text.split('\n').map(wrap).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_keep_their_indents() {
        assert_eq!(
            wrapped("  aé bb cc\n\ndddddddd e", 7),
            "  aé bb\ncc\n\ndddddddd\ne"
        );
    }

    #[test]
    fn the_highest_payoffs_win() {
        for (payoffs, words) in [
            (&[0.25][..], "the player's payoff is 0.250"),
            (&[0.0], "the player loses"),
            (&[0.5, 0.5], "draw"),
            (&[1.0, 1.0], "all win"),
            (&[0.2, 0.3, 0.5], "the third player wins"),
            (
                &[0.5, 0.0, 0.5],
                "the first and third players share the win",
            ),
        ] {
            assert_eq!(result_of_game(payoffs), words);
        }
    }
}
