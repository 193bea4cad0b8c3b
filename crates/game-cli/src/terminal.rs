//! What the programs share of the world outside: colour, progress bars, Ctrl-C and fresh seeds.

use std::fmt::Write;
use std::hash::{BuildHasher, RandomState};
use std::thread;

use anstyle::{AnsiColor, Style};
use game_core::{Diagram, Mark, Player};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use solvers::StopHandle;

/// `diagram` with colour codes, which `anstream` strips where they are not wanted.
pub fn paint(diagram: &Diagram) -> String {
    let mut text = String::new();
    for span in diagram.spans() {
        let style = match span.owner {
            Some(Player::First) => AnsiColor::Red.on_default().bold(),
            Some(Player::Second) => AnsiColor::Cyan.on_default().bold(),
            None => Style::new(),
        };
        let style = if span.mark == Mark::Winning {
            style.invert()
        } else {
            style
        };
        let _ = write!(text, "{style}{}{style:#}", span.text);
    }
    text
}

/// `text` with control and invisible characters written as escapes, so that input cannot drive the terminal.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_ascii_graphic() {
            safe.push(c)
        } else {
            safe.extend(c.escape_debug())
        }
    }
    safe
}

/// A bar on standard error if that is a terminal, or a spinner if the length is unknown. It clears itself when dropped.
pub fn progress_bar(length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() {
        "{bar:24} {percent:>3}% {elapsed} {wide_msg}"
    } else {
        "{spinner} {elapsed} {wide_msg}"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr()).with_style(style)
}

/// A handle that Ctrl-C stops. A second Ctrl-C ends the process.
pub fn interrupt_handle() -> StopHandle {
    const INTERRUPTED: i32 = 130;
    let handle = StopHandle::new();
    let for_signal = handle.clone();
    // If the caller has a handler of its own, that one stays in charge.
    let _ = ctrlc::set_handler(move || {
        if for_signal.is_stopped() {
            std::process::exit(INTERRUPTED)
        } else {
            for_signal.stop()
        }
    });
    handle
}

/// A seed that differs from run to run, and is short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000_000
}

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
