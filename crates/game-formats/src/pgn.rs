//! Portable Game Notation: tags in brackets, and then the moves of one game.

use game_host::text::{Lines, MAX_RECORD_BYTES};
use std::io;

use crate::label::Label;
use crate::row::{Record, too_long};

/// The name and the value of a line such as `[Result "21-43"]`.
pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line
        .trim()
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split_once(' ')?;
    let value = value.trim().strip_prefix('"')?.strip_suffix('"')?;
    name.chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '_')
        .then_some((name, value))
}

/// Reads the game whose `first` tag has been read, up to the next game's.
pub fn record(first: &str, lines: &mut Lines<'_>) -> io::Result<Result<Record, String>> {
    let mut tags = vec![first.to_owned()];
    let mut moves = String::new();
    let mut bytes = first.len();
    while let Some(line) = lines.peek(0)? {
        let name = |line| tag(line).map(|(name, _)| name);
        let is_tag = tag(&line.text).is_some();
        let is_repeated = is_tag && tags.iter().any(|it| name(it) == name(&line.text));
        // A broken tag is the next game's fault, not this one's.
        let may_be_tag =
            is_tag || line.text.trim_end().ends_with("\"]") || line.text.starts_with("[Event");
        if may_be_tag && !moves.is_empty() || is_repeated {
            break;
        }
        bytes += line.text.len() + 1;
        if bytes > MAX_RECORD_BYTES {
            // What is left of the game is passed over, in flat memory.
            tags.truncate(1);
            moves = "?".into();
        } else if is_tag {
            tags.push(line.text.clone());
        } else if !line.text.trim().is_empty() && !line.text.starts_with(['%', '`']) {
            moves = format!("{moves}\n{}", line.text);
        }
        lines.skip(1);
    }

    let value = |wanted: &str| {
        tags.iter()
            .filter_map(|it| tag(it))
            .find(|it| it.0 == wanted)
            .map(|it| it.1)
    };
    Ok(if bytes > MAX_RECORD_BYTES {
        Err(too_long())
    } else if value("FEN").is_some() {
        Err("a game that begins from a FEN tag is not read; give its position instead".into())
    } else {
        main_line(&moves, value("Result"))
            .map(|position| Record::new(position, value("Result").and_then(result)))
    })
}

/// The text outside comments and variations.
fn outside_asides(text: &str) -> Result<String, String> {
    let mut depth = 0_usize;
    // What will end the comment that is open.
    let mut closer = None;
    let outside = |c| {
        match c {
            _ if closer.is_some() => closer = closer.filter(|&it| it != c),
            '{' => closer = Some('}'),
            ';' => closer = Some('\n'),
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth == 0 => return c,
            _ => {}
        }
        ' '
    };
    let text = text.chars().map(outside).collect();
    if closer == Some('}') || depth > 0 {
        return Err("a comment or a variation is never closed".into());
    }
    Ok(text)
}

/// The moves without their numbers, comments, variations and the result.
fn main_line(text: &str, result_tag: Option<&str>) -> Result<String, String> {
    let text = outside_asides(text)?;
    let is_result =
        |word: &str| Some(word) == result_tag || ["*", "1-0", "0-1", "1/2-1/2"].contains(&word);
    let mut words = text.split_whitespace().filter(|it| !it.starts_with('$'));
    let mut moves = Vec::new();
    let mut last_number = None;
    for word in words.by_ref().take_while(|it| !is_result(it)) {
        let numbered = word.split_once('.');
        let numbered = numbered.and_then(|(number, mv)| Some((number.parse::<u64>().ok()?, mv)));
        // Where moves are digits, only this tells a number from a move with a stray dot.
        if let Some((number, _)) = numbered
            && let Some(last) = last_number.replace(number)
            && !matches!(number.checked_sub(last), Some(0..=2))
        {
            return Err(format!("move number {number} follows {last}"));
        }
        let mv = numbered.map_or(word, |(_, mv)| mv);
        moves.push(mv.trim_matches(['.', '!', '?']));
    }
    if words.next().is_some() {
        return Err("more follows the result; begin each game with a tag".into());
    }
    moves.retain(|mv| !mv.is_empty());
    Ok(if moves.is_empty() {
        "start".into()
    } else {
        moves.join(" ")
    })
}

/// `1-0` and its kin, or both players' points.
fn result(text: &str) -> Option<Label> {
    Label::parse(text).or_else(|| {
        let (first, second) = text.split_once('-')?;
        let [first, second] = [first, second].map(|it| it.parse::<u16>().map(i32::from).ok());
        Some(Label::FirstMargin(first? - second?))
    })
}
