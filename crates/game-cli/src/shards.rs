//! `--shard` and `--merge`, and the JSON that passes between them for `arena` and `solve`.
//!
//! A shard prints one object: `results`, then `job`, `shard`, `shard_format` and `checksum`.

use std::fs;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use crc32fast::Hasher;
use encoding_rs_io::DecodeReaderBytesBuilder;
use game_core::general::{GeneralGame, GeneralNotation};
use game_host::Item;
use game_support::shard::{Job, ShardFile, sort_complete};
use serde_json::Value;
use solvers::Shard;

use crate::failure::Failure;
use crate::flags::{is_given, option};
use crate::json::Object;

const FORMAT: u64 = 1;
/// The flags that change no result, and those that stand in a job as its game.
const FREE_FLAGS: [&str; 5] = ["shard", "merge", "threads", "table-mb", "records"];
const GAME_FLAGS: [&str; 3] = ["game", "size", "players"];

pub fn flags() -> [Arg; 2] {
    [
        option("shard", "K/N", "Do only share K of N, for --merge")
            .value_parser(value_parser!(Shard)),
        option("merge", "FILE", "Join the files of all the shards")
            .value_parser(value_parser!(PathBuf))
            .num_args(1..)
            .conflicts_with("shard"),
    ]
}

/// The files of `--merge`, if it is given.
pub fn files_to_merge(matches: &ArgMatches) -> Option<Vec<PathBuf>> {
    Some(matches.get_many("merge")?.cloned().collect())
}

/// The game, and each argument but those that are `free` to differ between shards. Under `--merge`,
/// only those that are given.
pub fn job(matches: &ArgMatches, item: &Item, free: &[&str]) -> Job {
    let counts = |id: &str| !matches.contains_id("merge") || is_given(matches, id);
    let mut job = Job::new();
    for id in matches.ids().map(clap::Id::as_str).filter(|id| counts(id)) {
        if ![&FREE_FLAGS[..], &GAME_FLAGS, free].concat().contains(&id) {
            let words = matches.get_raw(id).into_iter().flatten();
            let words: Vec<_> = words.map(|it| it.to_string_lossy()).collect();
            let dashes = if id.starts_with(char::is_uppercase) {
                ""
            } else {
                "--"
            };
            job.insert(format!("{dashes}{id}"), words.join(","));
        }
    }
    let size = item.size.map(|(width, height)| format!("{width}x{height}"));
    // Every program with one game calls it the same, but few have the same picture.
    let picture = crc32fast::hash(item.start.diagram(None).to_string().as_bytes());
    for (id, value) in [
        ("game", item.name.clone()),
        ("size", size.unwrap_or_default()),
        ("players", item.start.players().to_string()),
        ("board", format!("{picture:08x}")),
    ] {
        job.extend(counts(id).then(|| (id.into(), value)));
    }
    job
}

/// Adds a file's contents to `job`, since machines may have different files of one name.
pub fn add_file(job: &mut Job, path: &Path) -> Result<(), Failure> {
    let bytes = fs::read(path).map_err(|error| Failure::about(path.display(), error))?;
    job.insert(
        format!("checksum of {}", path.display()),
        format!("{:08x}", crc32fast::hash(&bytes)),
    );
    Ok(())
}

/// Hashes what `value` means, however its numbers are spelt.
fn hash(value: &Value, hasher: &mut Hasher) {
    match value {
        Value::Array(items) => items.iter().for_each(|it| hash(it, hasher)),
        Value::Object(fields) => fields.values().for_each(|it| hash(it, hasher)),
        Value::Number(number) => hasher.update(&number.as_f64().unwrap_or_default().to_le_bytes()),
        other => hasher.update(other.to_string().as_bytes()),
    }
}

/// Prints a shard's results as they come. Without [`Self::finish`], the JSON is cut short.
pub struct ShardWriter {
    pub shard: Shard,
    hasher: Hasher,
    is_empty: bool,
}

impl ShardWriter {
    pub fn begin(shard: Shard) -> io::Result<Self> {
        write!(io::stdout(), r#"{{"results":["#)?;
        Ok(Self {
            shard,
            hasher: Hasher::new(),
            is_empty: true,
        })
    }

    pub fn add(&mut self, result: &Value) -> io::Result<()> {
        hash(result, &mut self.hasher);
        let comma = if std::mem::take(&mut self.is_empty) {
            ""
        } else {
            ","
        };
        write!(io::stdout(), "{comma}{result}")
    }

    /// Ends the object, with any other `fields` of the program's.
    pub fn finish(mut self, job: Job, mut fields: Object) -> io::Result<()> {
        for (key, value) in [
            ("job", Value::from_iter(job)),
            ("shard", self.shard.to_string().into()),
        ] {
            hash(&value, &mut self.hasher);
            fields.set(key, value);
        }
        fields.set("shard_format", FORMAT);
        fields.set("checksum", self.hasher.finalize());
        writeln!(io::stdout(), "],{}", &fields.into_text()[1..])
    }
}

fn read(path: &Path) -> Result<ShardFile<Vec<Value>>, String> {
    let file = fs::File::open(path).map_err(|error| error.to_string())?;
    let text = BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    let mut json: Value =
        serde_json::from_reader(text).map_err(|error| match error.classify() {
            serde_json::error::Category::Eof => "the shard is cut short; run it again".into(),
            _ => format!("this is not the output of one --shard: {error}"),
        })?;
    match json["shard_format"].as_u64() {
        Some(FORMAT) => {}
        Some(_) => return Err("a later release wrote this shard".into()),
        None => return Err("this is not the output of --shard".into()),
    }
    let mut hasher = Hasher::new();
    for key in ["results", "job", "shard"] {
        hash(&json[key], &mut hasher);
    }
    let is_whole = json["checksum"] == hasher.finalize();
    let shard = json["shard"].as_str().and_then(|it| it.parse().ok());
    match (
        shard,
        serde_json::from_value(json["job"].take()),
        json["results"].take(),
    ) {
        (Some(shard), Ok(job), Value::Array(results)) if is_whole => Ok(ShardFile {
            name: path.display().to_string(),
            shard,
            job,
            results,
        }),
        _ => Err("the shard is damaged; run it again".into()),
    }
}

/// The job of these shards, which must agree with what is `expected`, and all their results in order.
pub fn merge(paths: &[PathBuf], expected: &Job) -> Result<(Job, Vec<Value>), Failure> {
    let files = paths
        .iter()
        .map(|path| read(path).map_err(|cause| Failure::about(path.display(), cause)));
    let mut files = files.collect::<Result<Vec<_>, _>>()?;
    sort_complete(&mut files, expected).map_err(Failure::Data)?;

    let (count, total) = (files.len(), files.iter().map(|it| it.results.len()).sum());
    let mut results = Vec::new();
    for index in 0..total {
        let file = &mut files[index % count];
        let Some(result) = file.results.get_mut(index / count) else {
            return Err(Failure::about(
                &file.name,
                "the shard has too few results; run it again",
            ));
        };
        results.push(result.take());
    }
    Ok((files.swap_remove(0).job, results))
}
