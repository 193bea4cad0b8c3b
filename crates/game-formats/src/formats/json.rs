//! JSON: an object, or an array of objects or of positions. A position may be a list of moves, of
//! cells or of rows. An inner object's keys count as the outer one's, and a Kaggle episode gives its
//! last step. An array that is no JSON may be a board as Python prints it.

use serde_json::{Map, Value};

use super::{Format, table};
use crate::columns::{Places, no_position};
use crate::numbers::position_in_cell;
use crate::record::{Found, Record};
use crate::source::Source;

pub const FORMAT: Format = Format::new("json", begins, read).of_documents(&[]);

/// The keys whose objects describe the position or its game.
const INNER: [&str; 6] = [
    "observation",
    "obs",
    "state",
    "configuration",
    "config",
    "game",
];

/// A flat list of numbers, and a board whose first row is on the first line, are other formats'.
fn begins(line: &str, source: &mut Source<'_>) -> bool {
    let inner = line.strip_prefix('[').map(str::trim_start);
    let is_whole = || {
        line.len() > 2
            && line.ends_with("]]")
            && line.contains(',')
            && !source.game.is_position(line)
    };
    line.starts_with('{')
        || inner.is_some_and(|it| {
            it.is_empty() || it.starts_with('{') || it.starts_with('[') && is_whole()
        })
        || inner.is_some_and(|it| it.starts_with('"')) && !source.game.may_draw(line)
}

fn read(first: &str, source: &mut Source<'_>) -> Vec<Found> {
    // A line of JSON that is cut short must not take the next with it.
    let begins_next =
        |line: &str| first.starts_with("{\"") && !line.starts_with([' ', '\t', '"', '}', ']']);
    let mut records = Vec::new();
    for text in source.documents(first, ["[{", "]}"], ['"'; 2], &begins_next) {
        let text = text.trim_start_matches([',', ' ', '\t']);
        match serde_json::from_str(text) {
            Ok(Value::Array(items)) if are_records(&items, source) => {
                records.extend(items.into_iter().map(|it| record(it, source)));
            }
            Ok(value) => records.push(record(value, source)),
            Err(_) if source.game.is_position(text) => records.push(Ok(Record::new(text, None))),
            Err(error) => records.push(Err(format!("this is not JSON: {error}").into())),
        }
    }
    records
}

/// Whether the items are a position each, and not the parts of one.
fn are_records(items: &[Value], source: &Source<'_>) -> bool {
    let game = &source.game;
    let is_one = || {
        [list(items)]
            .iter()
            .any(|it| game.is_position(it) || game.grid(it).is_some())
    };
    items
        .first()
        .is_some_and(|it| it.is_object() || game.is_position(&text(it)) && !is_one())
}

fn record(value: Value, source: &Source<'_>) -> Found {
    let mut fields = Vec::new();
    match value {
        Value::Object(object) => flatten(object, &mut fields),
        other => fields.push(("position".into(), other)),
    }
    let (names, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let places = Places::of(&names, source, false)?;
    let &place = places.position.first().ok_or_else(|| no_position(&names))?;
    let mut record = places.record(&values.iter().map(text).collect::<Vec<_>>(), source)?;
    if values[place].as_array().is_some_and(Vec::is_empty) {
        (record.position, record.moves) = ("start".into(), Some(String::new()));
    }
    table::complete(record, source)
}

fn flatten(object: Map<String, Value>, fields: &mut Vec<(String, Value)>) {
    for (name, value) in object {
        match value {
            Value::Object(inner) if INNER.contains(&name.as_str()) => flatten(inner, fields),
            // Only the first agent is shown the board, and the active one is to move.
            Value::Array(mut steps)
                if name == "steps" && steps.last().is_some_and(Value::is_array) =>
            {
                let mut agents = steps.pop().unwrap_or_default();
                let active = agents
                    .as_array()
                    .into_iter()
                    .flatten()
                    .find(|it| it["status"] == "ACTIVE");
                fields.extend(active.map(|it| ("mark".into(), it["observation"]["mark"].clone())));
                let board = agents.pointer_mut("/0/observation/board");
                fields.extend(board.map(|it| ("board".into(), it.take())));
            }
            value => fields.push((name, value)),
        }
    }
}

/// A list holds moves or cells, and a list of lists the rows of a board.
fn list(items: &[Value]) -> String {
    let item = |it| match text(it) {
        // An empty cell must not vanish between its commas.
        text if text.is_empty() => ".".into(),
        text => position_in_cell(&text).unwrap_or(text),
    };
    let separator = if items.iter().any(Value::is_array) {
        "/"
    } else {
        ","
    };
    items.iter().map(item).collect::<Vec<_>>().join(separator)
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        Value::Array(items) => list(items),
        other => other.to_string(),
    }
}
