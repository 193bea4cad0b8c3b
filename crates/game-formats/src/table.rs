//! Tables with a header: CSV and its kin.

use game_host::text::{Lines, MAX_RECORD_BYTES};
use std::io::{self, Cursor, SeekFrom};

use crate::columns::{Columns, Places};
use crate::fields::without_comment;
use crate::row::Record;

/// From the least likely to stand inside a field. A space serves only where there is no other.
const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];
/// A header with this many columns and none for the position names the cells of a board.
const MIN_CELLS: usize = 9;

/// Splits lines into fields. Making a `csv` reader takes far longer than a line does.
struct Splitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    delimiter: char,
}

impl Splitter {
    fn suiting(line: &str) -> Self {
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

pub enum Header {
    /// It names columns, but the lines below read as they would without it.
    Plain {
        has_scores: bool,
    },
    Table(Box<Table>),
}

impl Header {
    pub fn of(line: &str, columns: &Columns) -> Result<Option<Self>, String> {
        let mut splitter = Splitter::suiting(line);
        let names = splitter.split(line);
        let is_prose = splitter.delimiter == ' '
            && columns.position.is_none()
            && !names
                .iter()
                .all(|it| columns.are_headings(std::slice::from_ref(it)));
        if is_prose || !columns.are_headings(&names) {
            return Ok(None);
        }
        let count = names.iter().filter(|name| !name.is_empty()).count();
        let position = columns.position_among(&names)?;
        let score = columns.score_among(&names, position);
        let has_scores = score != Ok(None);
        let is_plain = count == 1
            || splitter.delimiter == ' ' && position == Some(0) && count == 2 && has_scores;
        match position {
            Some(position) if !is_plain => Ok(Some(Self::Table(Box::new(Table {
                splitter,
                places: columns.places(&names, position),
                names,
            })))),
            None if (3..MIN_CELLS).contains(&count) || score == Ok(Some(0)) && count > 1 => {
                Err(Columns::no_position(&names))
            }
            _ => Ok(Some(Self::Plain { has_scores })),
        }
    }
}

impl Table {
    /// The table without a header that `line` begins, if a flag numbers the position's column.
    pub fn numbered(line: &str, columns: &Columns) -> Option<Self> {
        let position = columns.numbered_position()?;
        let mut splitter = Splitter::suiting(line);
        let names = vec![String::new(); splitter.split(line).len()];
        Some(Self {
            splitter,
            places: columns.places(&names, position),
            names,
        })
    }

    /// Whether `line` has no data: the header again, as in joined files, or a rule below it.
    pub fn is_idle(&mut self, line: &str) -> bool {
        let is_rule = ["---", ":-", "-:"].iter().any(|it| line.contains(it))
            && line.chars().all(|c| "-|: ".contains(c));
        is_rule || self.splitter.split(line) == self.names
    }

    /// Whether `line` is a row whose first field, such as `#1`, only looks like a comment.
    pub fn is_row_with_hash(&mut self, line: &str) -> bool {
        line.starts_with('#')
            && !line.starts_with("# ")
            && self.places.position > 0
            && self.splitter.split(line).len() == self.names.len()
    }

    /// Reads the record that begins with `first`. A quoted field may go on in the next `lines`.
    pub fn record(
        &mut self,
        first: &str,
        lines: &mut Lines<'_>,
    ) -> io::Result<Result<Record, String>> {
        let delimiter = self.splitter.delimiter;
        let is_open = |text: &str| {
            let has_quoted_field =
                text.starts_with('"') || text.contains(&format!("{delimiter}\""));
            text.matches('"').count() % 2 == 1 && has_quoted_field
        };
        // A quote that closes a field stands at its end. Any other opens one in a row of its own.
        let may_go_on = |line: &str| {
            let line = line.replace("\"\"", "");
            let after = line
                .split_once('"')
                .map_or("", |(_, after)| after.trim_end());
            after.is_empty() || after.starts_with(delimiter)
        };
        let mut text = first.to_owned();
        let mut taken = 0;
        while is_open(&text) {
            match lines.peek(taken)? {
                Some(line) if text.len() < MAX_RECORD_BYTES && may_go_on(&line.text) => {
                    text = format!("{text}\n{}", line.text)
                }
                // The lines after it are then rows of their own.
                _ => return Ok(Err("a quote is never closed".into())),
            }
            taken += 1;
        }
        lines.skip(taken);
        let fields = self.splitter.split(&text);
        Ok(self.pick(fields))
    }

    fn pick(&self, mut fields: Vec<String>) -> Result<Record, String> {
        let used = |fields: &[String]| {
            fields
                .iter()
                .rposition(|it| !without_comment(it).is_empty())
                .map_or(0, |last| last + 1)
        };
        let count = used(&fields);
        let is_pair =
            used(&self.names) == 2 && self.places.position == 0 && self.places.score == Ok(Some(1));
        if is_pair && count > 2 {
            // The commas of a list of moves need no quotes where only a score can follow.
            fields = vec![fields[..count - 1].join(","), fields[count - 1].clone()];
        } else if count > self.names.len() {
            return Err(format!(
                "the row has {count} fields, but the table {} columns",
                self.names.len()
            ));
        }
        self.places
            .record(|place| Some(without_comment(fields.get(place)?).trim().into()))
    }
}
