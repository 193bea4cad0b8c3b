//! Why a program ends early, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Debug)]
pub enum Failure {
    /// The command line is wrong: status 2.
    Usage(String),
    /// The data is bad, or a check failed: status 1.
    Data(String),
    /// Whoever read the output has gone, which is no fault.
    ClosedPipe,
}

pub type Finished = Result<(), Failure>;

impl Failure {
    /// A fault in the file or value called `name`.
    pub fn about(name: impl Display, error: impl Display) -> Self {
        Self::Data(format!("{name}: {error}"))
    }

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Data(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Data(error.to_string())
        }
    }
}

impl From<solvers::MemoryError> for Failure {
    fn from(error: solvers::MemoryError) -> Self {
        Self::Data(error.to_string())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
