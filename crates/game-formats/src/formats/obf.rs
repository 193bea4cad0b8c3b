//! Othello's OBF: 64 cells and the mover, and then margins: `; G5:+6; A2:-4;`. The best margin may
//! stand without its move, and a `%` begins a comment.

use super::{Format, without_comment};
use crate::label::Label;
use crate::record::Record;
use crate::source::Source;

pub const FORMAT: Format = Format::new("obf", begins, |line, _| vec![Ok(read(line))]);

fn split(line: &str) -> (&str, &str) {
    let line = without_comment(line.split('%').next().unwrap_or_default());
    line.split_once(';').unwrap_or((line, ""))
}

fn begins(line: &str, source: &mut Source<'_>) -> bool {
    let (position, notes) = split(line);
    let words: Vec<_> = position.split_whitespace().collect();
    let cells = source.game.width * source.game.height;
    let is_board = matches!(words[..], [board, mover] if board.len() == cells && mover.len() == 1);
    is_board && line.contains([';', '%'])
        || notes.contains(':') && source.game.grid(position).is_some()
}

fn read(line: &str) -> Record {
    let (position, notes) = split(line);
    let margin = |item: &str| {
        let (mv, margin) = item.split_once(':').unwrap_or(("", item));
        Some((mv.trim().into(), margin.trim().parse().ok()?))
    };
    let items = notes.split(';').filter(|item| !item.trim().is_empty());
    let label = match items.map(margin).collect::<Option<Vec<_>>>() {
        Some(margins) => (!margins.is_empty()).then_some(Label::Margins(margins)),
        None => Label::of_cell(notes.trim_matches([' ', ';'])),
    };
    Record::new(position, label)
}
