//! Counts the rows, and shows a progress bar once a run is long.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use crate::progress_bar::ProgressBar;

/// A shorter run shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: Option<ProgressBar>,
    is_on_terminal: bool,
    /// The input's length in bytes, if it is known.
    length: Option<u64>,
    began: Instant,
    pub rows: u64,
    bytes: u64,
}

impl Progress {
    pub fn new(length: Option<u64>) -> Self {
        Self {
            bar: None,
            is_on_terminal: io::stderr().is_terminal(),
            length,
            began: Instant::now(),
            rows: 0,
            bytes: 0,
        }
    }

    /// Shows that the search for the next row has taken `nodes` nodes so far.
    pub fn show(&mut self, nodes: u64) {
        if !self.is_on_terminal || self.began.elapsed() < LONG_RUN {
            return;
        }
        let message = match nodes {
            0 => format!("{} solved", self.rows),
            _ => format!("{} solved; {nodes} nodes into the next", self.rows),
        };
        let bar = self.bar.get_or_insert_with(ProgressBar::default);
        bar.show(self.bytes, self.length, &message);
    }

    /// Takes the bar off the terminal while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn finish_row(&mut self, bytes_read: u64, is_typed: bool) {
        self.rows += 1;
        self.bytes = bytes_read;
        if is_typed {
            // The bar would stand where the next position is typed.
            self.bar = None;
        } else {
            self.show(0);
        }
    }
}
