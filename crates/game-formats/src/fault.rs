//! Why a record is no position.

use std::fmt;

use game_core::{ParseError, ParseErrorKind};

/// Why a record is no position. It prints as its cause and its remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// From 1, in the text of the position.
    pub column: usize,
    /// In words that name no flag.
    pub cause: String,
    /// The flags that settle it, as in `give --scores yes`.
    pub remedy: Option<String>,
}

impl Fault {
    pub(crate) fn with_remedy(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self {
            remedy: Some(remedy.into()),
            ..Self::from(cause.into())
        }
    }

    /// The `error` in a `text` that begins in `line`.
    pub(crate) fn in_text(error: &ParseError, text: &str, line: u64) -> Self {
        let before: String = text.chars().take(error.offset()).collect();
        let is_zero = *error.kind() == ParseErrorKind::Zero;
        Self {
            column: 1 + before.chars().rev().take_while(|&c| c != '\n').count(),
            cause: match before.matches('\n').count() as u64 {
                0 => error.kind().to_string(),
                below => format!("in line {}, {}", line + below, error.kind()),
            },
            remedy: is_zero.then(|| "if they count from 0, give --zero-based".into()),
        }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self {
            column: 1,
            cause,
            remedy: None,
        }
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.remedy.iter().try_for_each(|it| write!(f, "; {it}"))
    }
}
