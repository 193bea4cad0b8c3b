//! Portable Game Notation: tags in brackets, and then the moves of one game. A tag may be repeated,
//! and a `FEN` tag gives the start. Numbered moves on several lines need no tags.

use game_host::text::MAX_RECORD_BYTES;

use super::{Format, fen};
use crate::facts::key;
use crate::label::Label;
use crate::record::{Found, Record};
use crate::source::{Source, too_long};

pub const FORMAT: Format = Format {
    extensions: &["pgn"],
    ..Format::new("pgn", begins, |line, source| vec![read(line, source)])
};

fn begins(line: &str, source: &mut Source<'_>) -> bool {
    let is_pair = line.starts_with("1.") && line[2..].split_whitespace().count() > 1;
    let goes_on = |next: String| {
        next.split_once('.')
            .is_some_and(|it| it.0.parse::<u8>().is_ok_and(|it| it > 1))
    };
    tag(line).is_some() || is_pair && source.glance(0).is_some_and(goes_on)
}

/// The name and the value of a line such as `[Result "21-43"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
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

/// Reads up to the next game's first tag.
fn read(first: &str, source: &mut Source<'_>) -> Found {
    let (mut facts, mut moves, mut bytes) = (Vec::<(String, String)>::new(), String::new(), 0);
    let mut line = first.to_owned();
    loop {
        bytes += line.len() + 1;
        match tag(&line) {
            // What is left of the game is passed over, in flat memory.
            _ if bytes > MAX_RECORD_BYTES => moves = "?".into(),
            Some((name, value)) => facts.push((key(name), value.into())),
            None if line.starts_with(['%', '`']) => {}
            None => moves = format!("{moves}\n{line}").trim().into(),
        }
        let Some(next) = source.peek(0) else { break };
        // A broken tag is the next game's fault, not this one's.
        let is_tag = next.trim_end().ends_with("\"]") || next.starts_with("[Event");
        let is_second_event = next.starts_with("[Event ") && facts.iter().any(|it| it.0 == "event");
        if is_tag && !moves.is_empty() || is_second_event {
            break;
        }
        source.lines.skip(1);
        line = next;
    }
    if bytes > MAX_RECORD_BYTES {
        return Err(too_long());
    }
    let value = |name: &str| {
        facts
            .iter()
            .rfind(|it| it.0 == name)
            .map(|it| it.1.as_str())
    };
    let start = match value("fen") {
        Some(text) if fen::is_fen(text, &source.game) => {
            Some(fen::read(text, &source.game)?.position)
        }
        text => text.map(String::from),
    };
    let record = Record::of_game(
        start,
        main_line(&moves, value("result"))?,
        value("result").and_then(result),
    );
    Ok(Record { facts, ..record })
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
    Ok(moves.join(" "))
}

/// `1-0` and its kin, or both players' points.
fn result(text: &str) -> Option<Label> {
    Label::parse(text).or_else(|| {
        let (first, second) = text.split_once('-')?;
        let [first, second] = [first, second].map(|it| it.parse::<u16>().map(i32::from).ok());
        Some(Label::FirstMargin(first? - second?))
    })
}
