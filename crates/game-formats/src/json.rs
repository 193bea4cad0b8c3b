//! JSON lines: an object on each.

use serde_json::{Map, Value};

use crate::columns::Columns;
use crate::numbers::position_in_cell;
use crate::row::Record;

/// Whether `line` begins JSON of another shape, of which no line would be a record.
pub fn is_document(line: &str) -> bool {
    let rest = line.strip_prefix('[').map(str::trim_start);
    line == "{" || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('{'))
}

pub fn record(line: &str, columns: &Columns) -> Result<Record, String> {
    let object: Map<String, Value> = serde_json::from_str(line.trim_end_matches(','))
        .map_err(|error| format!("the line is not JSON: {error}"))?;
    let (names, values): (Vec<_>, Vec<_>) = object.into_iter().unzip();
    let position = columns
        .position_among(&names)?
        .ok_or_else(|| Columns::no_position(&names))?;
    let mut record = columns
        .places(&names, position)
        .record(|place| values.get(place).map(text))?;
    if values[position].as_array().is_some_and(Vec::is_empty) {
        record.position = "start".into();
    }
    Ok(record)
}

/// A list holds moves or cells, and a list of lists the rows of a board.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Array(items) => {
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
        other => other.to_string(),
    }
}
