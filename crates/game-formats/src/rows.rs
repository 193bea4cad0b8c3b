//! Tells what kind of record each line begins, and has the game read its position.

use std::io::{self, Read};

use game_core::ParseError;
use game_core::general::{GeneralGame, GeneralNotation};
use game_host::Error;
use game_host::erased::{AnyGame, AnyMove};
use game_host::text::{Line, Lines};

use crate::board::BoardReader;
use crate::columns::Columns;
use crate::fields::{Fields, Form, without_comment};
use crate::headings::{Heading, Headings, MAX_HEADINGS, may_be_heading};
use crate::label::Label;
use crate::numbers::plain_digits;
use crate::row::{Fault, Record, Row, echo, too_long};
use crate::table::{Header, Table};
use crate::vocabulary::Vocabulary;
use crate::{json, pgn};

/// How many lines ahead a doubtful line looks for one that settles the form of the file.
const LOOK_AHEAD: usize = 1_000;

/// What flags, and the kind of input, say of a file.
#[derive(Clone, Default)]
pub struct Options {
    /// The columns that flags name.
    pub columns: Columns,
    /// What a flag says about whether lines end with a score.
    pub has_scores: Option<bool>,
    /// Whether the lines come from a pipe or a person, who may wait for each answer.
    pub is_live: bool,
    /// Whether a person types them.
    pub is_typed: bool,
}

/// The rows of a file.
pub struct Rows<'a> {
    lines: Lines<'a>,
    start: AnyGame,
    options: Options,
    vocabulary: Vocabulary,
    table: Option<Table>,
    headings_left: usize,
    has_seen_label: bool,
    has_seen_list: bool,
    /// The last line that has been looked at for those.
    surveyed: u64,
    /// Whether any line was not blank.
    pub has_text: bool,
    /// What has been skipped, for the caller to take and show.
    pub notes: Vec<String>,
}

/// The game in a text that holds just one: where it begins, unless at `start`, and its moves.
pub fn read_game(text: &str, start: &AnyGame) -> Result<(Option<AnyGame>, Vec<AnyMove>), String> {
    // A list of moves may have been wrapped, also within a word.
    let moves_in = |text: &str| start.parse_moves(text).map(|moves| (None, moves));
    let mut bytes = text.as_bytes();
    let mut rows = Rows::new(&mut bytes, start.clone(), Options::default());
    let mut only_row = || {
        let mut next = || rows.read().map_err(|error| error.to_string());
        let row = next()?.ok_or("there is no position in it")?;
        let game = row.position.map_err(|fault| fault.cause)?;
        match next()? {
            Some(next) => Err(format!(
                "line {} seems to begin a second position",
                next.line
            )),
            None => Ok(moves_in(&row.echo).unwrap_or((Some(game), Vec::new()))),
        }
    };
    let unwrapped: String = text.lines().map(str::trim).collect();
    let game = moves_in(text).or_else(|_| only_row());
    game.or_else(|cause: String| {
        let without_flags = cause.split("; ").filter(|it| !it.contains("--"));
        moves_in(&unwrapped).map_err(|_| without_flags.collect::<Vec<_>>().join("; "))
    })
}

impl<'a> Rows<'a> {
    /// Reads positions of the game that begins at `start`.
    pub fn new(input: &'a mut dyn Read, start: AnyGame, mut options: Options) -> Self {
        if !start.is_two_player() {
            options.has_scores = Some(false);
        }
        Self {
            lines: Lines::new(input),
            vocabulary: Vocabulary::of(&start),
            start,
            options,
            table: None,
            headings_left: MAX_HEADINGS,
            has_seen_label: false,
            has_seen_list: false,
            surveyed: 0,
            has_text: false,
            notes: Vec::new(),
        }
    }

    /// How far it has come.
    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    /// An error if the input cannot be read, or its form leaves no line readable.
    pub fn read(&mut self) -> Result<Option<Row>, Error> {
        while let Some(line) = self.lines.read()? {
            self.has_text |= !line.text.trim().is_empty();
            if let Some(row) = self.row(&line)? {
                self.headings_left = 0;
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// The row of the record that `line` begins, if it begins one.
    fn row(&mut self, line: &Line) -> Result<Option<Row>, Error> {
        let text = line.text.trim();
        let fatal = |cause: &str| Error::about(format_args!("line {}", line.number), cause);
        if self.headings_left > 0 && self.is_heading(line).map_err(|cause| fatal(&cause))?
            || self.is_idle(text)
        {
            return Ok(None);
        }
        let columns = &self.options.columns;
        if self.table.is_none() && !text.starts_with('{') {
            self.table = Table::numbered(text, columns);
        }
        let record = if 4 * text.matches('\0').count() > text.len() {
            Err("the line has NUL bytes; if it is UTF-16, save it with a byte-order mark or as UTF-8".into())
        } else if json::is_document(text) {
            return Err(fatal(
                "this is one JSON document; write an object on each line, as `jq -c '.[]'` does",
            ));
        } else if line.is_too_long {
            Err(too_long())
        } else if let Some(table) = &mut self.table {
            table.record(&line.text, &mut self.lines)?
        } else if text.starts_with('{') {
            json::record(text, columns)
        } else if let Some(name) = columns.position.as_ref().or(columns.score.as_ref()) {
            return Err(fatal(&format!(
                "no header before this line has the column {name:?}"
            )));
        } else if pgn::tag(text).is_some() {
            pgn::record(text, &mut self.lines)?
        } else if let Some((position, label)) = Label::split_off_margins(without_comment(text)) {
            Ok(Record::new(position, Some(label)))
        } else {
            return self.row_of_text(line).map(Some);
        };
        Ok(Some(match record {
            Ok(record) if record.position.is_empty() && self.options.has_scores != Some(true) => {
                Row::refused(
                    line.number,
                    text,
                    "the position is missing; if it is the empty board, write start or give --scores yes",
                )
            }
            Ok(record) => self.row_of(line.number, record),
            Err(cause) => Row::refused(line.number, text, cause),
        }))
    }

    /// Whether a line holds nothing: it is blank, a comment, a code fence or bare separators.
    fn is_idle(&mut self, text: &str) -> bool {
        let is_comment = text.starts_with("//")
            || text.starts_with('%')
            || text.starts_with("```") && !text[3..].contains(['`', ' ']);
        let is_blank = Fields::new(text, |_| false).is_none();
        is_comment
            || self.table.as_mut().map_or(is_blank, |table| {
                is_blank && !table.is_row_with_hash(text) || table.is_idle(text)
            })
    }

    /// Takes in a header, or passes over a title.
    fn is_heading(&mut self, line: &Line) -> Result<bool, String> {
        let text = line.text.trim();
        if line.is_too_long || !may_be_heading(text) {
            return Ok(false);
        }
        self.headings_left -= 1;
        let headings = Headings {
            vocabulary: &self.vocabulary,
            columns: &self.options.columns,
            is_position: &|text| position(&self.start, text).is_ok(),
            is_live: self.options.is_live,
            is_below_header: self.table.is_some(),
        };
        match headings.classify(text, &mut self.lines)? {
            None => return Ok(false),
            Some(Heading::Header(Header::Table(table))) => self.table = Some(*table),
            Some(Heading::Header(Header::Plain { has_scores })) => {
                self.has_seen_label |= has_scores
            }
            Some(Heading::Title) => self.notes.push(format!(
                "line {}: skipped as a title: {}",
                line.number,
                echo(text)
            )),
        }
        Ok(true)
    }

    fn position(&self, text: &str) -> Result<AnyGame, ParseError> {
        position(&self.start, text)
    }

    fn row_of(&self, line: u64, record: Record) -> Row {
        let Record {
            mut position,
            label,
            turn,
        } = record;
        if let Some(turn) = turn.filter(|_| self.vocabulary.lacks_turn(&position)) {
            position += [":x", ":o"][turn.index()];
        }
        Row {
            line,
            echo: echo(&position.replace('\n', "/")),
            position: self.position(&position).map_err(Fault::from),
            label,
        }
    }

    /// The row of a drawn board, or else of a position and perhaps a score.
    fn row_of_text(&mut self, line: &Line) -> Result<Row, Error> {
        let read = |text: &str| position(&self.start, text);
        let reader = BoardReader {
            vocabulary: &self.vocabulary,
            read: &read,
            is_live: self.options.is_live,
        };
        if let Some(board) = reader.take(&line.text, &mut self.lines)? {
            return Ok(board.into_row(line.number));
        }

        let fields = self.fields(&line.text).expect("the line is not idle");
        self.survey(line.number, &fields);
        let has_label = match (self.options.has_scores, fields.form) {
            (Some(has_scores), _) => Some(has_scores),
            (None, Form::Doubtful) => self.settle_form()?,
            (None, Form::Lone) => (self.settle_form()? != Some(true)).then_some(false),
            (None, form) => Some(form == Form::Labelled),
        };
        let (text, label) = fields.read(has_label.unwrap_or(false));
        let mut row = self.row_of(line.number, Record::new(text, label));
        if let Err(fault) = &mut row.position
            && line
                .text
                .split([',', ';', '\t'])
                .skip(1)
                .any(|it| it.len() > 3 && self.position(it).is_ok())
        {
            fault.cause += "; for a table without a header, give --position-column";
        }
        if has_label.is_none() {
            let cause = if fields.form == Form::Lone {
                "this may be a move without a score, or the empty board's score; for that, give --scores yes"
            } else {
                "this may be one move and its score, or two moves; give --scores yes or --scores no"
            };
            let column = fields.read(true).0.chars().count() + 2;
            row.position = Err(Fault {
                column,
                cause: cause.into(),
            });
        }
        Ok(row)
    }

    fn fields(&self, text: &str) -> Option<Fields> {
        Fields::new(text, |word| {
            self.start
                .parse_move(word)
                .is_ok_and(|mv| self.start.clone().try_play(mv).is_ok())
        })
    }

    /// Notes what a line shows of the file's form. Only one that is valid in its form is evidence.
    fn survey(&mut self, number: u64, fields: &Fields) {
        self.surveyed = self.surveyed.max(number);
        let is_valid = |has_label| self.position(fields.read(has_label).0).is_ok();
        let is_label = !self.has_seen_label && fields.form == Form::Labelled && is_valid(true);
        let is_list = !self.has_seen_list && fields.form == Form::List && is_valid(false);
        self.has_seen_label |= is_label;
        self.has_seen_list |= is_list;
    }

    /// Whether the file's lines have labels, if those that leave no doubt agree.
    fn settle_form(&mut self) -> io::Result<Option<bool>> {
        for skipped in 0..LOOK_AHEAD {
            if self.has_seen_label || self.has_seen_list || self.options.is_typed {
                break;
            }
            let Some(line) = self.lines.peek(skipped)? else {
                break;
            };
            if line.number > self.surveyed {
                let Line { number, text, .. } = line.clone();
                self.fields(&text)
                    .inspect(|fields| self.survey(number, fields));
            }
        }
        Ok((self.has_seen_label != self.has_seen_list).then_some(self.has_seen_label))
    }
}

/// Reads a position, which may stand in a web solver's link. Nothing is fetched.
fn position(start: &AnyGame, text: &str) -> Result<AnyGame, ParseError> {
    let Some((_, link)) = text.trim().split_once("://") else {
        let as_plain_digits = |error| {
            plain_digits(text)
                .and_then(|it| start.parse_position(&it).ok())
                .ok_or(error)
        };
        return start.parse_position(text).or_else(as_plain_digits);
    };
    let value = |names: &[&str]| {
        let mut fields = link
            .split(['?', '#', '&'])
            .filter_map(|field| field.split_once('='));
        fields
            .find(|(name, _)| names.contains(name))
            .map(|(_, value)| value)
    };
    // The moves of our own page's links may begin elsewhere, or go on past the position.
    match (value(&["pos", "position", "moves"]), value(&["from", "at"])) {
        (Some(moves), None) => start.parse_position(
            &moves
                .replace("%2C", ",")
                .replace("%20", " ")
                .replace('+', " "),
        ),
        _ => Err(ParseError::expected(
            "a link with pos= and the moves from the start",
            link,
        )),
    }
}
