//! What one record gives: a position, or why it is none.

use game_core::Grid;
use game_core::general::{GeneralGame, GeneralNotation};
use game_host::erased::AnyGame;
use game_host::text::escaped;

use crate::fault::Fault;
use crate::game::GameReader;
use crate::label::Label;
use crate::record::Record;

/// How much of a record its row repeats.
const ECHOED: usize = 200;
/// Without a book, the start of a game on more cells than this is not solved in a moment.
const MAX_QUICK_CELLS: usize = 16;

/// One record of a file.
pub struct Row {
    /// Where the record begins.
    pub line: u64,
    /// The position as it was written, made safe to print.
    pub echo: String,
    /// The position, or why there is none.
    pub position: Result<AnyGame, Fault>,
    /// The result that the record claims.
    pub label: Option<Label>,
    /// The labels of a drawn board's columns and rows.
    labels: [Vec<String>; 2],
}

pub fn echo(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(ECHOED) {
        _ if text.is_empty() => "start".into(),
        Some((at, _)) => escaped(&text[..at]) + "...",
        None => escaped(text),
    }
}

/// The position in `text`, with one of `seats` to move unless there are none.
fn first_position(
    text: &str,
    seats: &[usize],
    game: &GameReader<'_>,
    line: u64,
) -> Result<AnyGame, Fault> {
    let readings: Vec<_> = seats
        .iter()
        .map(|&it| game.position_for(text, it))
        .collect();
    let error = match &readings[..] {
        [Ok(one), Ok(other)] if one.turn() != other.turn() => {
            let cause = "the mover's number may count the players from 1 or from 0";
            return Err(Fault::with_remedy(
                cause,
                "give --movers 1,2 or --movers 0,1",
            ));
        }
        [Ok(position), ..] | [_, Ok(position)] => return Ok(position.clone()),
        [Err(error), ..] => error.clone(),
        [] => match game.position(text) {
            Ok(position) => return Ok(position),
            Err(error) => error,
        },
    };
    let mut fault = Fault::in_text(&error, text, line);
    let mut later_fields = text.split([',', ' ']).skip(1);
    if game.is_position(text) {
        fault.remedy = Some("if that field names no player to move, give --movers no".into());
    } else if !text.contains('\n') && later_fields.any(|it| it.len() > 3 && game.is_position(it)) {
        fault.remedy = Some("for a table without a header, give --position-column".into());
    }
    Err(fault)
}

/// The record's last position.
fn read(
    record: &Record,
    seats: &[usize],
    game: &GameReader<'_>,
    line: u64,
) -> Result<AnyGame, Fault> {
    let mut position = first_position(&record.position, seats, game, line)?;
    let Some(moves) = &record.moves else {
        return Ok(position);
    };
    let is_start = || position.position_text() == game.item.start.position_text();
    let is_quick = game.item.book.is_some() || game.width * game.height <= MAX_QUICK_CELLS;
    if moves.trim().is_empty() && !is_quick && is_start() {
        return Err("the record has no moves; to solve the empty board, write start".into());
    }
    let fault = |error| Fault::in_text(&error, moves, line);
    // From the start, a game may read more than its legal moves, as Hex does a swap.
    if record.position == "start" {
        return game.position(moves).map_err(fault);
    }
    for mv in GameReader::moves(&position, moves).map_err(fault)? {
        position.play(mv);
    }
    Ok(position)
}

impl Row {
    pub(crate) fn refused(line: u64, text: &str, fault: Fault) -> Self {
        Self {
            line,
            echo: echo(text),
            position: Err(fault),
            label: None,
            labels: Default::default(),
        }
    }

    pub(crate) fn of(line: u64, record: &Record, seats: &[usize], game: &GameReader<'_>) -> Self {
        let position = read(record, seats, game, line);
        let text = match &record.moves {
            Some(moves) if record.position == "start" => moves,
            _ => &record.position,
        };
        let is_drawn = text.contains('\n');
        let is_plain = text
            .chars()
            .all(|c| c.is_whitespace() || "xXoO.-_:".contains(c));
        let is_partial = record.moves.is_some() && record.position != "start"
            || !seats.is_empty() && game.grid(text).is_some();
        let own = position
            .as_ref()
            .ok()
            .filter(|_| is_drawn && !is_plain || is_partial);
        let joined = || text.lines().map(str::trim).collect::<Vec<_>>().join("/");
        let grid = is_drawn.then(|| game.grid(text)).flatten();
        Self {
            line,
            echo: echo(&own.and_then(AnyGame::position_text).unwrap_or_else(joined)),
            label: record.label.clone(),
            labels: grid.map(|it| it.labels().clone()).unwrap_or_default(),
            position,
        }
    }

    /// A move of `start`'s game, whose own `text` is given, in the labels that the record had.
    /// Where columns and rows both have numbers, a cell is `r1c2`.
    pub fn respell(&self, text: String, start: &AnyGame) -> String {
        let [columns, rows] = &self.labels;
        if columns.is_empty() && rows.is_empty() {
            return text;
        }
        let diagram = start.diagram(None);
        if let Some(column) = diagram.layout().labels()[0]
            .iter()
            .position(|it| *it == text)
        {
            return columns.get(column).cloned().unwrap_or(text);
        }
        let chars: Vec<_> = text.chars().collect();
        let words = chars
            .chunk_by(|_, next| next.is_ascii_digit())
            .map(String::from_iter);
        let respelt = |word: String| {
            let (x, y) = Grid::parse_cell(&word).ok()?;
            let column = columns
                .get(x)
                .map_or(word[..1].into(), |it| it.to_lowercase());
            let row = rows.get(y).map_or(&word[1..], |it| it);
            Some(
                match [&column, row].map(|it| it.starts_with(char::is_numeric)) {
                    [false, true] => format!("{column}{row}"),
                    [true, false] => format!("{row}{column}"),
                    _ => format!("r{row}c{column}"),
                },
            )
        };
        words
            .map(|word| respelt(word.clone()).unwrap_or(word))
            .collect()
    }
}
