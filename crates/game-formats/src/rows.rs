//! Gives each line to its format, and settles by the other records what one leaves in doubt.

use std::collections::VecDeque;
use std::io::Read;

use game_core::general::GeneralGame;
use game_host::Item;
use game_host::text::{Line, Lines, MAX_RECORD_BYTES};

use crate::facts::{self, Movers};
use crate::fault::Fault;
use crate::formats::{FORMATS, Scores, Table, is_idle};
use crate::game::GameReader;
use crate::headings::{MAX_HEADINGS, is_prose, may_be_heading, precedes_header};
use crate::record::{Found, Record};
use crate::row::{Row, echo};
use crate::source::{MAX_DOCUMENT_BYTES, Options, Source, too_long};

/// How many records ahead a doubtful one looks.
const LOOK_AHEAD: usize = 1_000;

/// The rows of a file.
pub struct Rows<'a> {
    source: Source<'a>,
    /// Each record that has been found and not yet read, with its line and how that begins.
    ahead: VecDeque<(u64, String, Found)>,
    headings_left: usize,
    scores: Scores,
    movers: Movers,
    has_numbered_movers: bool,
    /// Whether any line was not blank.
    pub has_text: bool,
    /// What has been skipped, for the caller to take and show.
    pub notes: Vec<String>,
}

impl<'a> Rows<'a> {
    /// Reads positions of the game of `item`.
    pub fn new(input: &'a mut dyn Read, item: &'a Item, mut options: Options) -> Self {
        if !item.start.is_two_player() {
            options.has_scores = Some(false);
        }
        Self {
            source: Source {
                lines: Lines::new(input, MAX_DOCUMENT_BYTES + 1),
                game: GameReader::new(item, options.numbers_cells),
                options,
                table: None,
                failure: None,
            },
            ahead: VecDeque::new(),
            headings_left: MAX_HEADINGS,
            scores: Scores::default(),
            movers: Movers::default(),
            has_numbered_movers: false,
            has_text: false,
            notes: Vec::new(),
        }
    }

    /// How far it has come.
    pub fn bytes_read(&self) -> u64 {
        self.source.lines.bytes_read()
    }

    /// An error if the input cannot be read, or its form leaves no more of it readable.
    pub fn read(&mut self) -> Result<Option<Row>, Fault> {
        Ok(self.next()?.map(|(row, _)| row))
    }

    pub(crate) fn next(&mut self) -> Result<Option<(Row, Record)>, Fault> {
        while self.ahead.is_empty() && self.fetch() {}
        let Some((line, text, found)) = self.ahead.pop_front() else {
            return self.source.failure.take().map_or(Ok(None), Err);
        };
        Ok(Some(match found.and_then(|record| self.settle(record)) {
            Ok((record, seats)) => (Row::of(line, &record, &seats, &self.source.game), record),
            Err(fault) => (Row::refused(line, &text, fault), Record::default()),
        }))
    }

    /// The record without its doubts, and the seats that it may name as the mover.
    fn settle(&mut self, mut record: Record) -> Result<(Record, Vec<usize>), Fault> {
        while self.ahead.len() < LOOK_AHEAD && self.wants_more(&record) && self.fetch() {}
        let Source { game, options, .. } = &self.source;
        self.scores.settle(&mut record, options.has_scores)?;
        facts::check(&record, game)?;
        let seats = self.movers.seats(&record, game, &options.movers)?;
        Ok((record, seats))
    }

    fn wants_more(&self, record: &Record) -> bool {
        let Source { lines, options, .. } = &self.source;
        let is_open = options.has_scores.is_none() && self.scores.is_open(record);
        is_open && !options.is_typed
            || self.has_numbered_movers && (!options.is_live || lines.has_arrived(0))
    }

    /// Finds the records that the next line begins. Returns whether there was a line.
    fn fetch(&mut self) -> bool {
        if self.source.failure.is_some() {
            return false;
        }
        let line = self.source.lines.read();
        let Some(Line { number, text, .. }) = self.source.unless_failed(line) else {
            return false;
        };
        self.has_text |= !text.trim().is_empty();
        let records = self.records(number, &text).unwrap_or_else(|fault| {
            self.source.failure = Some(fault);
            Vec::new()
        });
        if let Some(failure) = &mut self.source.failure {
            failure.cause = format!("line {number}: {}", failure.cause);
        }
        let game = &self.source.game;
        for found in records {
            if let Ok(record) = &found {
                self.scores.survey(record, game);
                self.has_numbered_movers |= self.movers.survey(record, game.item.start.players());
            }
            self.headings_left = 0;
            self.ahead
                .push_back((number, format!("{text:.300}"), found));
        }
        true
    }

    fn records(&mut self, number: u64, line: &str) -> Result<Vec<Found>, Fault> {
        let text = line.trim();
        let is_short = text.len() <= MAX_RECORD_BYTES;
        if is_short && (self.is_heading(number, line)? || is_idle(text, &mut self.source)) {
            return Ok(Vec::new());
        }
        let source = &mut self.source;
        let forced = source.options.format;
        let format = forced.or_else(|| FORMATS.iter().find(|it| (it.begins)(text, source)));
        let format = format.expect("any line begins the last format");
        Ok(if 4 * text.matches('\0').count() > text.len() {
            vec![Err("the line has NUL bytes; if it is UTF-16, save it with a byte-order mark or as UTF-8".into())]
        } else if is_short || format.is_document {
            (format.read)(line, source)
        } else {
            vec![Err(too_long())]
        })
    }

    /// Takes in a header, or passes over a title.
    fn is_heading(&mut self, number: u64, line: &str) -> Result<bool, Fault> {
        let (source, text) = (&mut self.source, line.trim());
        if self.headings_left == 0 || !may_be_heading(text) {
            return Ok(false);
        }
        self.headings_left -= 1;
        let is_below = source.table.is_some();
        let header = Table::below(line, source, is_below);
        // Names that a flag asks for may happen to spell moves, and so may numbered columns.
        let is_sure = source.options.position_column.is_some()
            || matches!(&header, Ok(Some(it)) if it.has_cells());
        if !is_sure && source.game.is_position(text) {
            return Ok(false);
        }
        let is_table = is_below || matches!(&header, Ok(Some(it)) if !it.is_plain());
        if !precedes_header(text, source, is_table) {
            if let Some(table) = header? {
                self.scores.has_label |= table.has_scores();
                let is_asked_for = source.options.asks_for_table();
                source.table =
                    Some(table).filter(|it| !it.is_plain() || is_asked_for && it.has_position());
                return Ok(true);
            } else if is_below || !is_prose(text, source) {
                return Ok(false);
            }
        }
        self.notes
            .push(format!("line {number}: skipped as a title: {}", echo(text)));
        Ok(true)
    }
}
