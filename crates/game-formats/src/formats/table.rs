//! A table with a header, split by commas, semicolons, tabs or bars. A quoted field may have several
//! lines. Rules and repeated headers are skipped. If a flag numbers the position's column, it needs
//! no header.

use std::io::{Cursor, SeekFrom};

use game_host::text::MAX_RECORD_BYTES;

use super::{Format, fen, link, without_comment};
use crate::cell_columns::MIN_CELLS;
use crate::columns::{Places, is_heading, no_position};
use crate::fault::Fault;
use crate::record::{Found, Record};
use crate::source::Source;

pub const FORMAT: Format = Format::new("table", begins, read);

/// From the least likely to stand inside a field. A space serves only where there is no other.
const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];

/// Splits lines into fields. Making a `csv` reader takes far longer than a line does.
struct Splitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    delimiter: char,
}

impl Splitter {
    fn suiting(line: &str) -> Self {
        let line = line.trim();
        let commonest = DELIMITERS
            .into_iter()
            .filter(|&it| line.contains(it))
            .max_by_key(|&it| line.matches(it).count());
        let delimiter = commonest.unwrap_or(' ');
        let mut builder = csv::ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter as u8);
        Self {
            reader: builder.from_reader(Cursor::default()),
            delimiter,
        }
    }

    fn split(&mut self, text: &str) -> Vec<String> {
        *self.reader.get_mut().get_mut() = text.into();
        let mut record = csv::StringRecord::new();
        // Neither can fail on a string in memory.
        let _ = self
            .reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new());
        let _ = self.reader.read_record(&mut record);
        let fields = record
            .iter()
            .filter(|it| self.delimiter != ' ' || !it.is_empty());
        fields
            .map(|it| it.trim().trim_matches(['"', '\'', '“', '”']).into())
            .collect()
    }
}

pub struct Table {
    splitter: Splitter,
    names: Vec<String>,
    places: Places,
}

impl Table {
    /// The table below `line`, if that is a header. A row's remark may have a header's words, so
    /// where it `may_be_row` of an earlier header, any digit or position makes it one.
    pub fn below(line: &str, source: &Source<'_>, may_be_row: bool) -> Result<Option<Self>, Fault> {
        let Source { game, options, .. } = source;
        let mut splitter = Splitter::suiting(line);
        let names = splitter.split(line);
        let is_data = |it: &String| {
            it.parse::<f64>().is_ok()
                || may_be_row
                    && (it.contains(char::is_numeric) || it.len() > 1 && game.is_position(it))
        };
        // Pandas numbers the columns that have no names.
        let numbers = names.iter().filter(|it| is_data(it));
        let is_numbered = numbers.clone().count() >= (game.width * game.height).max(2);
        let is_counting = is_numbered && numbers.zip(0..).all(|(name, it)| *name == it.to_string());
        let is_distinct = |(place, name): (usize, &String)| !names[..place].contains(name);
        let has_cells = names.len() >= (game.width * game.height).max(MIN_CELLS)
            && names
                .iter()
                .take(2 * MIN_CELLS)
                .enumerate()
                .all(is_distinct);
        let is_named = |it: &String| is_heading(it, options);
        let is_header = if splitter.delimiter == ' ' && options.position_column.is_none() {
            names.iter().all(is_named)
        } else {
            has_cells && !game.is_position(line.trim()) || names.iter().any(is_named)
        };
        if names.is_empty() || !is_counting && (!is_header || names.iter().any(is_data)) {
            return Ok(None);
        }
        let table = Self {
            places: Places::of(&names, source, true)?,
            splitter,
            names,
        };
        if !table.has_position() && !table.is_plain() {
            return Err(no_position(&table.names));
        }
        Ok(Some(table))
    }

    pub fn has_position(&self) -> bool {
        !self.places.position.is_empty()
    }

    pub fn has_cells(&self) -> bool {
        self.places.position.len() > 1
    }

    pub fn has_scores(&self) -> bool {
        self.places.score != Ok(None)
    }

    /// Whether the lines below the header read as they would without it: a position and a score.
    pub fn is_plain(&self) -> bool {
        let is_loose = self.splitter.delimiter == ' ' || !self.has_position();
        let count = self.names.iter().filter(|it| !it.is_empty()).count();
        count == 1 || count == 2 && is_loose && self.places.score == Ok(Some(1))
    }

    /// Whether `line` has no data. One that `is_blank` but for a comment may begin with a field, `#1`.
    pub fn is_idle(&mut self, line: &str, is_blank: bool) -> bool {
        let is_rule = ["---", ":-", "-:"].iter().any(|it| line.contains(it))
            && line.chars().all(|c| "-|: ".contains(c));
        let fields = self.splitter.split(line);
        let has_hash =
            line.starts_with('#') && !line.starts_with("# ") && self.places.position[0] > 0;
        is_rule
            || fields == self.names
            || is_blank && !(has_hash && fields.len() == self.names.len())
    }

    /// Reads the record that begins with `first`. A quoted field may go on in the next lines.
    fn record(&mut self, first: &str, source: &mut Source<'_>) -> Found {
        let delimiter = self.splitter.delimiter;
        let is_open = |text: &str| {
            let has_quoted_field =
                text.starts_with('"') || text.contains(&format!("{delimiter}\""));
            text.matches('"').count() % 2 == 1 && has_quoted_field
        };
        // A quote that closes a field stands at its end. Any other opens one in a row of its own.
        let may_go_on = |line: &String| {
            let line = line.replace("\"\"", "");
            let after = line.split_once('"').map_or("", |it| it.1.trim_end());
            after.is_empty() || after.starts_with(delimiter)
        };
        let (mut text, mut taken) = (first.to_owned(), 0);
        while is_open(&text) {
            let next = source
                .peek(taken)
                .filter(|it| text.len() < MAX_RECORD_BYTES && may_go_on(it));
            // The lines after it are then rows of their own.
            text = format!("{text}\n{}", next.ok_or("a quote is never closed")?);
            taken += 1;
        }
        source.lines.skip(taken);

        let fields = self.splitter.split(&text);
        let bare = |it: &String| without_comment(it).trim().to_owned();
        let mut fields: Vec<_> = fields.iter().map(bare).collect();
        let used = |all: &[String]| {
            all.iter()
                .rposition(|it| !it.is_empty())
                .map_or(0, |it| it + 1)
        };
        let count = used(&fields);
        if used(&self.names) == 2
            && self.places.position == [0]
            && self.places.score == Ok(Some(1))
            && count > 2
        {
            // The commas of a list of moves need no quotes where only a score can follow.
            fields = vec![fields[..count - 1].join(","), fields[count - 1].clone()];
        } else if count > self.names.len() {
            return Err(format!(
                "the row has {count} fields, but the table {} columns",
                self.names.len()
            )
            .into());
        }
        complete(self.places.record(&fields, source)?, source)
    }
}

/// Reads a field that holds a link or FEN, and refuses an empty one.
pub fn complete(mut record: Record, source: &Source<'_>) -> Found {
    let text = &record.position;
    let mut inner = match text.as_str() {
        "" if source.options.has_scores != Some(true) => {
            let cause = "the position is missing; if it is the empty board, write start";
            return Err(Fault::with_remedy(cause, "or give --scores yes"));
        }
        _ if link::is_link(text) => link::read(text)?,
        _ if fen::is_fen(text, &source.game) => fen::read(text, &source.game)?,
        _ => return Ok(record),
    };
    inner.facts.append(&mut record.facts);
    Ok(Record {
        label: record.label,
        ..inner
    })
}

fn begins(line: &str, source: &mut Source<'_>) -> bool {
    source.table.is_some() || source.options.asks_for_table() && !line.starts_with(['{', '['])
}

fn read(line: &str, source: &mut Source<'_>) -> Vec<Found> {
    let without_header = |source: &Source<'_>| {
        let mut splitter = Splitter::suiting(line);
        let names = vec![String::new(); splitter.split(line).len()];
        let places = Places::of(&names, source, true)
            .ok()
            .filter(|it| !it.position.is_empty())?;
        Some(Table {
            splitter,
            names,
            places,
        })
    };
    let Some(mut table) = source.table.take().or_else(|| without_header(source)) else {
        let cause = "no header before this line has the column that is asked for";
        source.failure = Some(Fault::with_remedy(
            cause,
            "without one, give --position-column a number",
        ));
        return Vec::new();
    };
    let record = table.record(line, source);
    source.table = Some(table);
    vec![record]
}
