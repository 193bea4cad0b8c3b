//! The file beside a book under construction that holds every finished result.
//!
//! It is a header, then records that each carry a checksum. Killing the process can only truncate
//! the last record. After a damaged one, the reader resynchronises on the next valid checksum.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use game_core::Score;
use game_support::file::{WriteLock, put_number, put_text, take_number, take_text};

use crate::machinery::book::format::{Rules, put_score, take_score};
use crate::machinery::book::{BookError, Fingerprint};

const MAGIC: &[u8] = b"GAMEBOOK JOURNAL 2\n";
/// Version 1 has no fingerprint after the rules' name.
const MAGIC_1: &[u8] = b"GAMEBOOK JOURNAL 1\n";
/// A length, the nodes, and two ids with their scores.
const MAX_RECORD_BYTES: u8 = 1 + 10 + 2 * (19 + 3);

/// A position that has been solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub id: u128,
    pub score: Score,
    pub nodes: u64,
    /// The id and score of the position after a best move, unless that ends the game.
    pub best_child: Option<(u128, Score)>,
}

/// What a journal's file holds.
#[derive(Default)]
pub struct Stored {
    /// `None` in version 1, or if it is damaged.
    pub fingerprint: Option<Fingerprint>,
    pub records: Vec<Solved>,
    /// The stretches that were passed over.
    pub damaged_records: usize,
}

impl Stored {
    /// Reads the journal of the book at `book`, if it has one.
    pub fn read(book: &Path, rules: &Rules) -> Result<Self, BookError> {
        let path = path_for(book);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        // A killed process could leave a version 1 header incomplete.
        if header(MAGIC_1, rules).starts_with(&bytes) {
            return Ok(Self::default());
        }
        let mut rest = &bytes[..];
        let Some((found, fingerprint)) = take_header(&mut rest) else {
            let message = format!("{} is not a journal; move it away", path.display());
            return Err(io::Error::other(message).into());
        };
        if found != rules.name {
            let expected = rules.name.clone();
            return Err(BookError::WrongGame { expected, found });
        }

        let mut stored = Self {
            fingerprint,
            ..Self::default()
        };
        let next_in =
            |bytes: &[u8]| (0..bytes.len()).find(|&at| take_record(&mut &bytes[at..]).is_some());
        while let Some(skipped) = next_in(rest) {
            stored.damaged_records += usize::from(skipped > 0);
            rest = &rest[skipped..];
            stored.records.extend(take_record(&mut rest));
        }
        let is_torn = |&length: &u8| {
            length <= MAX_RECORD_BYTES && rest.len() < usize::from(length) + size_of::<u32>()
        };
        stored.damaged_records += usize::from(!rest.first().is_none_or(is_torn));
        Ok(stored)
    }
}

/// A journal that is being added to.
pub struct Journal {
    file: File,
    _lock: WriteLock,
}

impl Journal {
    /// Writes the journal of the book at `book` anew, with these `records`.
    pub fn begin(book: &Path, rules: &Rules, records: &[Solved]) -> io::Result<Self> {
        let path = path_for(book);
        let lock = WriteLock::acquire(&path)?;
        let mut bytes = header(MAGIC, rules);
        let fingerprint_at = bytes.len();
        rules.fingerprint.put(&mut bytes);
        bytes.extend(crc32fast::hash(&bytes[fingerprint_at..]).to_le_bytes());
        bytes.extend(records.iter().flat_map(record));
        lock.replace(&bytes)?;
        let file = File::options().append(true).open(path)?;
        Ok(Self { file, _lock: lock })
    }

    pub fn append(&mut self, solved: &Solved) -> io::Result<()> {
        self.file.write_all(&record(solved))
    }
}

fn path_for(book: &Path) -> PathBuf {
    let mut name = book.as_os_str().to_owned();
    name.push(".journal");
    name.into()
}

fn header(magic: &[u8], rules: &Rules) -> Vec<u8> {
    let mut header = magic.to_vec();
    put_text(&mut header, &rules.name);
    header
}

/// The rules' name and fingerprint.
fn take_header(bytes: &mut &[u8]) -> Option<(String, Option<Fingerprint>)> {
    match bytes.split_off(..MAGIC.len())? {
        MAGIC => Some((take_text(bytes)?, take_fingerprint(bytes))),
        MAGIC_1 => Some((take_text(bytes)?, None)),
        _ => None,
    }
}

/// Advances `bytes` only past an undamaged fingerprint.
fn take_fingerprint(bytes: &mut &[u8]) -> Option<Fingerprint> {
    let mut rest = *bytes;
    let fingerprint = Fingerprint::take(&mut rest)?;
    let checksum = crc32fast::hash(&bytes[..bytes.len() - rest.len()]);
    *bytes = rest.strip_prefix(&checksum.to_le_bytes())?;
    Some(fingerprint)
}

pub fn record(solved: &Solved) -> Vec<u8> {
    let mut record = vec![0];
    put_number(&mut record, solved.nodes.into());
    for (id, score) in [(solved.id, solved.score)]
        .into_iter()
        .chain(solved.best_child)
    {
        put_number(&mut record, id);
        put_score(&mut record, score);
    }
    record[0] = record.len() as u8;
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record
}

/// Advances `bytes` only past a whole, undamaged record.
pub fn take_record(bytes: &mut &[u8]) -> Option<Solved> {
    let (record, rest) = bytes.split_at_checked(usize::from(*bytes.first()?))?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let mut fields = record
        .get(1..)
        .filter(|_| crc32fast::hash(record) == u32::from_le_bytes(*checksum))?;
    let nodes = take_number(&mut fields)?.try_into().ok()?;
    let mut entry = || Some((take_number(&mut fields)?, take_score(&mut fields)?));
    let (id, score) = entry()?;
    let best_child = entry();
    *bytes = rest;
    Some(Solved {
        id,
        score,
        nodes,
        best_child,
    })
}
