//! Reads a board as people and programs draw it, whatever its frame, labels and marks.
//!
//! `line` cuts a line into cells, `layout` finds the rows among the lines, `palette` says whose
//! piece each symbol is, and `caption` whose turn it is.

mod caption;
mod layout;
mod line;
mod palette;

pub use self::caption::mover_in;
pub use self::layout::{Drawing, Form, flip, has_drawn_lines, is_long_list};
pub use self::line::is_drawn;
pub use self::palette::owners;
