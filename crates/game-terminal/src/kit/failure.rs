//! Why a program ends early, and its exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use game_host::Error;

/// Why a program ends early.
#[derive(Debug)]
pub enum Failure {
    /// `clap` refused the command line, or was asked for help. It knows the text and the status.
    Arguments(clap::Error),
    /// The command line is wrong: status 2.
    Usage(String),
    /// The data is bad, or a check failed: status 1.
    Data(String),
    /// The reader of the output closed it, as `head` does. That is no fault: status 0.
    ClosedPipe,
}

/// How a program has ended.
pub type Finished = Result<(), Failure>;

impl Failure {
    /// A fault in the file or value called `name`.
    pub fn about(name: impl Display, error: impl Display) -> Self {
        Self::Data(format!("{name}: {error}"))
    }

    /// Prints the message, and returns the status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Arguments(error) => match error.print().map_err(Self::from) {
                Err(unwritten @ Self::Data(_)) if !error.use_stderr() => unwritten.report(),
                _ => ExitCode::from(error.exit_code() as u8),
            },
            Self::Usage(message) => {
                note(format_args!("error: {message}"));
                ExitCode::from(2)
            }
            Self::Data(message) => {
                note(format_args!("error: {message}"));
                ExitCode::from(1)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Usage(message) => Self::Usage(message),
            Error::Data(message) => Self::Data(message),
        }
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Arguments(error)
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

impl From<solvers::general::SearchError> for Failure {
    fn from(error: solvers::general::SearchError) -> Self {
        Self::Data(error.to_string())
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
