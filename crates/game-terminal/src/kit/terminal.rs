//! Shared helpers for the terminal and the system: colour, line width, seeds and cores.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::thread;

use anstyle::{AnsiColor, Style};
use game_core::{Diagram, Mark};

/// No line of a game or of a help is wider.
pub const COLUMNS: usize = 80;

const SEAT_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Red,
    AnsiColor::Cyan,
    AnsiColor::Yellow,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Blue,
];

/// `diagram` with colour codes, which `anstream` strips where they are not wanted.
pub fn paint(diagram: &Diagram) -> String {
    let mut text = String::new();
    for span in diagram.spans() {
        let colour = span
            .seat
            .map(|seat| SEAT_COLOURS[seat % SEAT_COLOURS.len()]);
        let style = colour.map_or(Style::new(), |colour| colour.on_default().bold());
        let style = if span.mark == Mark::Winning {
            style.invert()
        } else {
            style
        };
        let _ = write!(text, "{style}{}{style:#}", span.text);
    }
    text
}

/// A seed that differs from run to run, and is short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

/// The threads that this process can run at once.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
