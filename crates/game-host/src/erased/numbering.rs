//! Moves that count from 0, for a game whose own count from 1.

use game_core::{Diagram, Mark, PlayError};

/// `text` with `by` added to each number, or `None` if one would be negative or huge.
pub fn shifted(text: &str, by: i64) -> Option<String> {
    let mut result = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &rest[start..rest.len() - after.len()];
        let number = digits.parse::<u64>().ok()?.checked_add_signed(by)?;
        result = format!("{result}{}{number}", &rest[..start]);
        rest = after;
    }
    Some(result + rest)
}

pub fn lowered(text: String) -> String {
    shifted(&text, -1).unwrap_or(text)
}

pub fn lowered_error(error: PlayError) -> PlayError {
    match error {
        PlayError::Taken(place) => PlayError::Taken(lowered(place)),
        PlayError::Full(place) => PlayError::Full(lowered(place)),
        PlayError::Empty(place) => PlayError::Empty(lowered(place)),
        PlayError::Missing(place) => PlayError::Missing(lowered(place)),
        other => other,
    }
}

/// The text of `diagram`, with each span that is only a number, and so a label, one lower.
pub fn lowered_diagram(diagram: &Diagram) -> Diagram {
    diagram.spans().iter().fold(Diagram::new(), |so_far, span| {
        let text = &span.text;
        match (span.seat, text.trim_start().parse::<u64>()) {
            (None, Ok(label @ 1..)) => so_far.text(format_args!("{:1$}", label - 1, text.len())),
            _ if span.mark != Mark::Plain => {
                so_far.cell_of(&text[1..text.len() - 1], span.seat, span.mark)
            }
            (Some(seat), _) => so_far.piece(text, seat),
            _ => so_far.text(text),
        }
    })
}
