//! A shard of a build: which positions are its own, and the file of its results.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use game_support::file::{Envelope, EnvelopeError, put_number, put_text, take_number, take_text};
use game_support::shard::{Job, Shard, ShardFile, sort_complete};

use super::journal::{Solved, record, take_record};
use super::options::Options;
use super::parameters::CHUNKS_PER_SHARD;
use super::positions::Listed;
use crate::machinery::book::BookError;
use crate::machinery::book::format::Rules;

const ENVELOPE: Envelope = Envelope {
    magic: *b"BOOKPART",
    version: 1,
};

pub fn path_for(book: &Path, shard: Shard) -> PathBuf {
    let mut name = book.as_os_str().to_owned();
    name.push(format!(".{}-of-{}", shard.number(), shard.count()));
    name.into()
}

/// The positions of `level` that `shard` solves.
pub fn share_of(level: &[Listed], shard: Shard) -> Vec<Listed> {
    let chunk_len = (level.len() / CHUNKS_PER_SHARD / shard.count() as usize).max(1);
    let chunks = (0..).zip(level.chunks(chunk_len));
    let own = chunks.filter(|it| shard.owns(it.0));
    own.flat_map(|it| it.1).copied().collect()
}

fn job(options: &Options, rules: &Rules) -> Job {
    let mut fingerprint = Vec::new();
    rules.fingerprint.put(&mut fingerprint);
    let extension = options.extend_above.map(|nodes| nodes.to_string());
    let terms = [
        ("game", rules.name.clone()),
        (
            "rules' fingerprint",
            format!("{:08x}", crc32fast::hash(&fingerprint)),
        ),
        ("number of plies", options.plies.to_string()),
        (
            "threshold for extensions",
            extension.unwrap_or("none".into()),
        ),
    ];
    terms
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

pub fn encode(options: &Options, rules: &Rules, shard: Shard, results: &[Solved]) -> Vec<u8> {
    let (mut bytes, job) = (Vec::new(), job(options, rules));
    put_text(&mut bytes, &shard.to_string());
    put_number(&mut bytes, job.len() as u128);
    for text in job.iter().flat_map(<[_; 2]>::from) {
        put_text(&mut bytes, text);
    }
    bytes.extend(results.iter().flat_map(record));
    ENVELOPE.seal(&bytes)
}

fn decode(path: &Path, mut body: &[u8]) -> Option<ShardFile<Vec<Solved>>> {
    let shard = take_text(&mut body)?.parse().ok()?;
    let terms =
        (0..take_number(&mut body)?).map(|_| take_text(&mut body).zip(take_text(&mut body)));
    let job = terms.collect::<Option<_>>()?;
    let results = std::iter::from_fn(|| take_record(&mut body)).collect();
    let name = path.display().to_string();
    body.is_empty().then_some(ShardFile {
        name,
        shard,
        job,
        results,
    })
}

fn read(path: &Path) -> io::Result<ShardFile<Vec<Solved>>> {
    let bytes = ENVELOPE.read_file(path)?;
    let (kind, cause) = match ENVELOPE.open(&bytes).map(|(_, body)| decode(path, body)) {
        Ok(Some(file)) => return Ok(file),
        Err(EnvelopeError::Foreign) => (ErrorKind::Other, "this is not a shard of a book"),
        Err(EnvelopeError::Newer(_)) => (ErrorKind::Other, "a later release wrote this shard"),
        Err(EnvelopeError::Truncated) => (
            ErrorKind::InvalidData,
            "the shard is cut short; run it again",
        ),
        _ => (ErrorKind::InvalidData, "the shard is damaged; run it again"),
    };
    Err(io::Error::new(kind, cause))
}

fn about(path: &Path, error: &io::Error) -> BookError {
    BookError::Shard(format!("{}: {error}", path.display()))
}

/// Refuses to replace a file that is no shard, or without `force` a whole shard of another job.
pub fn check_replaceable(path: &Path, options: &Options, rules: &Rules) -> Result<(), BookError> {
    match read(path) {
        Ok(old) if old.job == job(options, rules) || options.force => Ok(()),
        Ok(_) => Err(about(
            path,
            &io::Error::other("this is a shard of another job; move it away, or force the build"),
        )),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidData) => {
            Ok(())
        }
        Err(error) => Err(about(path, &error)),
    }
}

/// The results of the shards that `options` names, if any. They must be all of this build's.
pub fn read_all(options: &Options, rules: &Rules) -> Result<Vec<Solved>, BookError> {
    let Some(paths) = &options.shards else {
        return Ok(Vec::new());
    };
    let files = paths
        .iter()
        .map(|path| read(path).map_err(|error| about(path, &error)));
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    sort_complete(&mut files, &job(options, rules)).map_err(BookError::Shard)?;
    Ok(files.into_iter().flat_map(|it| it.results).collect())
}
