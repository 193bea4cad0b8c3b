//! Draws a layout in characters.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Layout, Spot};
use crate::general::{MAX_PLAYERS, ordinal};
use crate::{BoardStyle, DiagramCell, Mark, Span};

/// A character, the seat whose colour it has, and its mark.
type Glyph = (char, Option<usize>, Mark);

const BLANK: Glyph = (' ', None, Mark::Plain);

/// Lines of text that grow to wherever one writes.
#[derive(Default)]
struct Canvas(Vec<Vec<Glyph>>);

impl Canvas {
    fn at(&mut self, column: usize, row: usize) -> &mut Glyph {
        self.0.resize(self.0.len().max(row + 1), Vec::new());
        let line = &mut self.0[row];
        line.resize(line.len().max(column + 1), BLANK);
        &mut line[column]
    }

    fn write(&mut self, column: usize, row: usize, text: &str, seat: Option<usize>) {
        for (column, c) in (column..).zip(text.chars()) {
            *self.at(column, row) = (c, seat, Mark::Plain);
        }
    }

    /// Writes `text` so that its last character is in `column`.
    fn write_up_to(&mut self, column: usize, row: usize, text: &str) {
        let start = (column + 1).saturating_sub(text.chars().count());
        self.write(start, row, text, None);
    }

    /// Strokes the blanks between two points.
    fn line(&mut self, from: (usize, usize), to: (usize, usize)) {
        let (top, bottom) = if from.1 < to.1 {
            (from, to)
        } else {
            (to, from)
        };
        let mut stroke = |column, row, c| {
            let glyph = self.at(column, row);
            match (glyph.0, c) {
                (' ', _) => *glyph = (c, None, Mark::Plain),
                ('/', '\\') | ('\\', '/') => glyph.0 = '×',
                _ => {}
            }
        };
        if top.1 == bottom.1 {
            (top.0.min(bottom.0)..top.0.max(bottom.0)).for_each(|it| stroke(it, top.1, '-'));
        }
        let c = ['/', '|', '\\'][(bottom.0.cmp(&top.0) as i8 + 1) as usize];
        for row in top.1 + 1..bottom.1 {
            let sum = top.0 * (bottom.1 - row) + bottom.0 * (row - top.1);
            stroke(sum / (bottom.1 - top.1), row, c);
        }
    }

    fn spans(self) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        let ended = |line: Vec<Glyph>| line.into_iter().chain([('\n', None, Mark::Plain)]);
        for (c, seat, mark) in self.0.into_iter().flat_map(ended) {
            match spans.last_mut() {
                Some(last) if (last.seat, last.mark) == (seat, mark) => last.text.push(c),
                _ => spans.push(Span {
                    text: c.into(),
                    seat,
                    mark,
                }),
            }
        }
        spans
    }
}

/// A cell's pieces from the bottom up, with a count after each run of like ones: `X3O`.
fn content(cell: &DiagramCell) -> Vec<Glyph> {
    let top = match (&cell.symbol[..], &cell.label[..]) {
        ("", "") => ".",
        ("", text) | (text, _) => text,
    };
    let under = cell.under.iter().map(|(symbol, seat)| (&symbol[..], *seat));
    let stack: Vec<_> = under.chain([(top, cell.seat)]).collect();
    let mut glyphs = Vec::new();
    for run in stack.chunk_by(PartialEq::eq) {
        let (symbol, seat) = run[0];
        let text = match run.len() {
            1 => symbol.into(),
            count => format!("{symbol}{count}"),
        };
        glyphs.extend(text.chars().map(|c| (c, seat, cell.mark)));
    }
    glyphs
}

/// The distinct `values`, in order.
fn distinct(values: &mut dyn Iterator<Item = usize>) -> Vec<usize> {
    let mut sorted = Vec::new();
    for value in values {
        if let Err(place) = sorted.binary_search(&value) {
            sorted.insert(place, value);
        }
    }
    sorted
}

impl Layout {
    /// Each `x` that has a place gets one column of cells, and each `y` one row.
    pub(crate) fn spans(&self) -> Vec<Span> {
        let xs = distinct(&mut self.cells.iter().map(|it| it.x));
        let ys = distinct(&mut self.cells.iter().map(|it| it.y));
        let contents: Vec<_> = self.cells.iter().map(content).collect();
        let columns = &self.columns[..self.columns.len().min(xs.len())];
        let rows = &self.rows[..self.rows.len().min(ys.len())];
        let longest = |labels: &[String]| labels.iter().map(|it| it.chars().count()).max();

        let is_framed = self.style == BoardStyle::Drop;
        let is_slanted = self.style == BoardStyle::Hexagons;
        let has_gaps =
            self.style == BoardStyle::Walls || !self.walls.is_empty() || !self.lines.is_empty();
        // A cell has room for a bracket on either side.
        let width = 2 + contents.iter().map(Vec::len).max().unwrap_or(0);
        let width = width.max(longest(columns).map_or(0, |it| it + 1));
        let pitch = width + usize::from(has_gaps || is_slanted);
        let margin = longest(rows).map_or(0, |it| it.max(2) + 1);
        let top = usize::from(!columns.is_empty() && !is_framed);
        // The column of a cell's last character, before its bracket, and its row.
        let locate = |x: usize, y: usize| {
            let (across, down) = (xs.binary_search(&x).ok()?, ys.binary_search(&y).ok()?);
            let indent =
                margin + usize::from(is_framed) + usize::from(is_slanted) * down * pitch / 2;
            let row = top + down * (1 + usize::from(has_gaps));
            Some((indent + across * pitch + width - 2, row))
        };

        let mut canvas = Canvas::default();
        for (cell, glyphs) in self.cells.iter().zip(contents) {
            let (end, row) = locate(cell.x, cell.y).unwrap_or_default();
            let [open, close] = cell.mark.brackets().map(|c| (c, cell.seat, cell.mark));
            let start = end - glyphs.len();
            for (column, glyph) in (start..).zip([&[open], &glyphs[..], &[close]].concat()) {
                *canvas.at(column, row) = glyph;
            }
        }
        for &[from, to] in &self.lines {
            if let (Some(from), Some(to)) = (locate(from.0, from.1), locate(to.0, to.1)) {
                canvas.line(from, to);
            }
        }
        for &(gap, seat) in &self.walls {
            if let Spot::Below(x, y) | Spot::RightOf(x, y) = gap
                && let Some((end, row)) = locate(x, y)
            {
                match gap {
                    Spot::Below(..) => {
                        canvas.write(end + 2 - width, row + 1, &"=".repeat(width), seat)
                    }
                    _ => canvas.write(end + 2, row, "#", seat),
                }
            }
        }
        for (label, &y) in rows.iter().zip(&ys) {
            let (end, row) = locate(xs[0], y).unwrap_or_default();
            canvas.write_up_to(end - width - usize::from(is_framed), row, label);
        }
        if is_framed {
            let (inner, bottom) = (xs.len() * pitch, canvas.0.len());
            for row in 0..bottom {
                canvas.write(margin, row, "|", None);
                canvas.write(margin + inner + 1, row, "|", None);
            }
            canvas.write(margin, bottom, &format!("+{}+", "-".repeat(inner)), None);
        }
        let row = if is_framed { canvas.0.len() } else { 0 };
        for (label, &x) in columns.iter().zip(&xs) {
            let (end, _) = locate(x, ys[0]).unwrap_or_default();
            canvas.write_up_to(end, row, label);
            canvas.at(end + usize::from(!is_framed), row);
        }
        self.write_hands(&mut canvas);
        canvas.spans()
    }

    fn write_hands(&self, canvas: &mut Canvas) {
        for seat in (0..MAX_PLAYERS).filter(|&seat| self.hands.iter().any(|it| it.0 == seat)) {
            let row = canvas.0.len();
            let heading = format!("In the {} player's hand:", ordinal(seat));
            canvas.write(0, row, &heading, None);
            for (_, symbol, count) in self.hands.iter().filter(|it| it.0 == seat) {
                let end = canvas.0[row].len();
                canvas.write(end + 1, row, &format!("{symbol}×{count}"), Some(seat));
            }
        }
    }
}
