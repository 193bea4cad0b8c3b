//! A link to a web solver, with `pos=`, or to this project's page. Nothing is fetched.

use super::Format;
use super::line::split_off_label;
use crate::facts::key;
use crate::record::{Found, Record};

pub const FORMAT: Format = Format::new("link", |line, _| is_link(line), |line, _| vec![read(line)]);

pub fn is_link(text: &str) -> bool {
    text.contains("://")
}

pub fn read(line: &str) -> Found {
    // After a comma, a number may be the link's last move.
    let ending = split_off_label(line)
        .filter(|it| !line[it.0.len()..].starts_with(',') || !it.0.contains("moves="));
    let (line, label) = ending.map_or((line, None), |it| (it.0, Some(it.1)));
    let queries = line.trim().trim_matches('"').split(['?', '#']).skip(1);
    let facts: Vec<_> = queries
        .flat_map(|query| form_urlencoded::parse(query.as_bytes()))
        .map(|(name, value)| (key(&name), value.into_owned()))
        .collect();
    let value = |name: &str| facts.iter().find(|it| it.0 == name).map(|it| it.1.clone());
    let record = match (
        value("pos").or(value("position")),
        value("from"),
        value("moves"),
    ) {
        (Some(position), ..) => Record::new(position, label),
        (_, None, None) => return Err("the link has neither pos= nor moves=".into()),
        (_, from, moves) => {
            let at = value("at").map_or(Ok(usize::MAX), |it| it.parse());
            let at = at.map_err(|_| "the link's at= is no number")?;
            let moves: Vec<_> = moves
                .as_deref()
                .unwrap_or_default()
                .split(',')
                .take(at)
                .collect();
            Record::of_game(from, moves.join(","), label)
        }
    };
    Ok(Record { facts, ..record })
}
