//! The file that a book is to be written to, and whether what it holds may be replaced.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use game_support::file::WriteLock;

use super::error::BookError;
use super::format::{Contents, ENVELOPE};

pub struct Destination {
    lock: WriteLock,
    /// The existing book, to check before it is replaced. `None` if there is none, or with `force`.
    pub kept: Option<Arc<Contents>>,
}

impl Destination {
    /// Fails before any long work if a book for `rules` cannot be written to `path`.
    ///
    /// Only a book for the same rules may be replaced, or by `force` a damaged one, whose rules are
    /// unknown.
    pub fn open(path: &Path, rules: &str, force: bool) -> Result<Self, BookError> {
        let lock = WriteLock::acquire(path)?;
        let bytes = match ENVELOPE.read_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let kept = match Contents::decode(&bytes, rules) {
            Ok(contents) => (!force).then_some(contents),
            Err(BookError::Truncated | BookError::Damaged) if force || bytes.is_empty() => None,
            Err(error) => return Err(error),
        };
        Ok(Self { lock, kept })
    }

    pub fn write(&self, book: &[u8]) -> Result<(), BookError> {
        Ok(self.lock.replace(book)?)
    }
}
