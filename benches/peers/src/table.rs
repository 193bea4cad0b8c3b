//! Markdown tables, and the form of the figures in them.

use std::fmt::{self, Display};

/// The cell of a peer or a data set that is missing.
pub const NOT_RUN: &str = "not run";

pub struct Table {
    columns: usize,
    text: String,
}

impl Table {
    pub fn new(header: &[&str]) -> Self {
        let columns = header.len();
        let text = format!("| {} |\n|{}", header.join(" | "), "---|".repeat(columns));
        Self { columns, text }
    }

    /// Adds a row, with empty cells for any that are left off its end.
    pub fn row(&mut self, cells: &[&dyn Display]) {
        let mut cells: Vec<_> = cells.iter().map(ToString::to_string).collect();
        cells.resize(self.columns, String::new());
        self.text += &format!("\n| {} |", cells.join(" | "));
    }
}

impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A number rounded to so many significant digits, or to a whole number if it has more.
pub fn significant(number: f64, digits: i32) -> String {
    let whole_digits = number.max(0.001).log10().floor() as i32 + 1;
    format!("{number:.*}", (digits - whole_digits).max(0) as usize)
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", significant(seconds, 3)),
        0.001.. => format!("{} ms", significant(1e3 * seconds, 3)),
        _ => format!("{:.0} µs", 1e6 * seconds),
    }
}

/// A share and its interval, all from 0 to 1.
pub fn percentage(share: f64, (low, high): (f64, f64)) -> String {
    let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
    format!("{share:.1}% ({low:.1} to {high:.1})")
}

/// The share of successes, with its 95% Wilson interval.
pub fn proportion(successes: usize, trials: usize) -> String {
    let [z, n] = [1.96, trials as f64];
    let share = successes as f64 / n;
    let spread = z * (n * share * (1.0 - share) + z * z / 4.0).sqrt();
    let [low, high] = [-spread, spread].map(|it| (n * share + z * z / 2.0 + it) / (n + z * z));
    percentage(share, (low, high))
}

/// A number with commas between its thousands.
pub fn count(number: u64) -> String {
    match number {
        ..1_000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1_000), number % 1_000),
    }
}
