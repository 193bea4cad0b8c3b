//! Replaces a book's file without risk to what it held.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::BookError;
use super::format::{self, Contents};

/// Fails before any long work if a book for `rules` cannot be written to `path`.
///
/// Only a book for the same rules, whole or not, may be replaced.
pub fn check_may_write(path: &Path, rules: &str) -> Result<(), BookError> {
    match format::read_file(path).and_then(|bytes| Contents::decode(&bytes, rules)) {
        Ok(_) | Err(BookError::Truncated | BookError::Damaged) => {}
        Err(BookError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    File::create(draft_of(path))?;
    Ok(fs::remove_file(draft_of(path))?)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), BookError> {
    let mut file = File::create(draft_of(path))?;
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(fs::rename(draft_of(path), path)?)
}

fn draft_of(path: &Path) -> PathBuf {
    with_suffix(path, ".partial")
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
