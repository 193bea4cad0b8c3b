//! Why something that a person asked for cannot be done.

use std::fmt;

/// A message for people, and whose fault it is.
#[derive(Debug)]
pub enum Error {
    /// What was asked for makes no sense.
    Usage(String),
    /// The data is bad, or the work failed.
    Data(String),
}

impl Error {
    /// A fault in the file or value called `name`.
    pub fn about(name: impl fmt::Display, error: impl fmt::Display) -> Self {
        Self::Data(format!("{name}: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Usage(message) | Self::Data(message)) = self;
        f.write_str(message)
    }
}

impl From<solvers::MemoryError> for Error {
    fn from(error: solvers::MemoryError) -> Self {
        Self::Data(error.to_string())
    }
}

impl From<solvers::general::SearchError> for Error {
    fn from(error: solvers::general::SearchError) -> Self {
        Self::Data(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Data(error.to_string())
    }
}
