//! Moves that count from 0, for a game whose own count from 1.

use game_core::PlayError;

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
