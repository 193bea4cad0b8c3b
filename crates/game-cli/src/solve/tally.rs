//! Prints the rows, and sums them up in an exit status.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::failure::{Failure, Finished, note};

/// What there is to say of one record.
pub struct Solved {
    pub row: String,
    /// Why it could not be read or solved, or failed the check.
    pub complaint: Option<String>,
    pub is_unsolvable: bool,
}

impl Solved {
    pub fn to_json(&self) -> Value {
        match &self.complaint {
            Some(complaint) => json!([self.row, complaint, self.is_unsolvable]),
            None => json!(self.row),
        }
    }

    pub fn from_json(json: Value) -> Option<Self> {
        let (row, complaint, is_unsolvable) = match json {
            Value::String(row) => (row, None, false),
            other => serde_json::from_value(other).ok()?,
        };
        Some(Self {
            row,
            complaint,
            is_unsolvable,
        })
    }
}

#[derive(Default)]
pub struct Tally {
    is_check: bool,
    rows: u64,
    faults: u64,
    has_unsolvable: bool,
    is_output_closed: bool,
}

impl Tally {
    pub fn new(is_check: bool) -> Self {
        Self {
            is_check,
            ..Self::default()
        }
    }

    /// `--check` goes on after the output is closed, since its exit status covers every row.
    pub fn wants_more(&self) -> bool {
        self.is_check || !self.is_output_closed
    }

    pub fn print(&mut self, solved: Solved) -> Finished {
        self.rows += 1;
        self.faults += u64::from(solved.complaint.is_some());
        self.has_unsolvable |= solved.is_unsolvable;
        solved.complaint.into_iter().for_each(note);
        // One write for each row, so that Ctrl-C leaves only whole rows behind.
        match io::stdout()
            .write_all((solved.row + "\n").as_bytes())
            .map_err(Failure::from)
        {
            Err(Failure::ClosedPipe) => self.is_output_closed = true,
            written => written?,
        }
        Ok(())
    }

    pub fn finish(self) -> Finished {
        let Self { rows, faults, .. } = self;
        let failure = match (self.is_check, faults) {
            (false, 0) => return Ok(()),
            (false, _) if self.has_unsolvable => {
                format!("{faults} of {rows} positions could not be solved")
            }
            (false, _) => format!("{faults} of {rows} positions could not be read"),
            (true, 0) if rows == 0 => "there were no positions to check".into(),
            (true, 0) => {
                note(format_args!("All {rows} positions match."));
                return Ok(());
            }
            (true, _) => format!("{faults} of {rows} positions failed the check"),
        };
        Err(Failure::Data(failure))
    }
}
