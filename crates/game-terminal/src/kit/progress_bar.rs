//! One line of progress on standard error.
//!
//! `console` does the terminal's part. `indicatif` would draw the line too, but it adds several
//! seconds to the first build of every program that uses this crate.

use std::time::{Duration, Instant};

use console::Term;

const REDRAW_INTERVAL: Duration = Duration::from_millis(50);
const BAR_WIDTH: usize = 24;
const SPINNER: [char; 4] = ['|', '/', '-', '\\'];

/// It shows only on a terminal, and clears itself when dropped.
pub struct ProgressBar {
    terminal: Option<Term>,
    began: Instant,
    /// `None` while the line is not on the screen.
    drawn_at: Option<Instant>,
    frames: usize,
    line: String,
}

impl Default for ProgressBar {
    fn default() -> Self {
        let terminal = Term::stderr();
        Self {
            terminal: (terminal.is_term() && !console::is_dumb()).then_some(terminal),
            began: Instant::now(),
            drawn_at: None,
            frames: 0,
            line: String::new(),
        }
    }
}

impl ProgressBar {
    /// Shows a bar that is filled to `done` of `total`, or a spinner if the total is unknown.
    pub fn show(&mut self, done: u64, total: Option<u64>, message: &str) {
        let is_due = self
            .drawn_at
            .is_none_or(|at| at.elapsed() >= REDRAW_INTERVAL);
        if self.terminal.is_none() || !is_due {
            return;
        }
        self.frames += 1;
        let gauge = match total {
            Some(total) => bar(done, total),
            None => SPINNER[self.frames % SPINNER.len()].into(),
        };
        self.line = format!("{gauge} {} {message}", whole_seconds(self.began.elapsed()));
        self.drawn_at = Some(Instant::now());
        self.draw();
    }

    /// Takes the line off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.clear();
        let result = print();
        self.draw();
        result
    }

    fn draw(&self) {
        if let Some(terminal) = self.screen() {
            // A line that wraps could not be cleared.
            let (_, columns) = terminal.size();
            let width = usize::from(columns).saturating_sub(1);
            let _ = terminal.write_str(&format!("\r{:width$.width$}", self.line));
        }
    }

    fn clear(&self) {
        if let Some(terminal) = self.screen() {
            let _ = terminal.clear_line();
        }
    }

    /// The terminal, if the line has been drawn on it.
    fn screen(&self) -> Option<&Term> {
        self.terminal.as_ref().filter(|_| self.drawn_at.is_some())
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.clear();
    }
}

fn bar(done: u64, total: u64) -> String {
    let share = (done as f64 / total.max(1) as f64).min(1.0);
    let filled = "█".repeat((share * BAR_WIDTH as f64) as usize);
    format!("{filled:░<BAR_WIDTH$} {:>3.0}%", share * 100.0)
}

/// A time such as `3m 12s`.
pub fn whole_seconds(time: Duration) -> String {
    humantime::format_duration(Duration::from_secs(time.as_secs())).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_keeps_its_width() {
        assert_eq!(bar(1, 4), "██████░░░░░░░░░░░░░░░░░░  25%");
        assert_eq!(bar(0, 0), "░░░░░░░░░░░░░░░░░░░░░░░░   0%");
        assert_eq!(bar(u64::MAX, 4), "████████████████████████ 100%");
    }

    #[test]
    fn any_time_can_be_shown() {
        assert_eq!(whole_seconds(Duration::from_millis(192_500)), "3m 12s");
        assert!(whole_seconds(Duration::MAX).contains("years"));
    }
}
