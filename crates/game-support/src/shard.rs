//! One machine's share of a job, and the check that the shares make up the whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// How many missing shards an error lists.
const MISSING_SHOWN: usize = 10;

/// Share `K` of `N` of a job, with `K` from 1. It is read and printed as `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// `None` unless `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count)
            .contains(&number)
            .then_some(Self { number, count })
    }

    /// `K`.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// `N`.
    pub const fn count(self) -> u32 {
        self.count
    }

    /// Whether the piece of work with this `index`, from 0, is its own. The shards take turns.
    pub fn owns(self, index: u64) -> bool {
        index % u64::from(self.count) + 1 == u64::from(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let halves = text.split_once('/');
        let shard = halves.and_then(|(k, n)| Self::new(k.parse().ok()?, n.parse().ok()?));
        shard.ok_or("expected K/N with K from 1 to N, such as 3/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// All that bears on a job's results, by name. Its shards must agree on it.
pub type Job = BTreeMap<String, String>;

/// What one shard has written.
#[derive(Debug)]
pub struct ShardFile<T> {
    /// The file's name, for messages.
    pub name: String,
    /// Which share it is.
    pub shard: Shard,
    /// What it is a share of.
    pub job: Job,
    /// What the shard found.
    pub results: T,
}

impl<T> ShardFile<T> {
    /// Compares these `keys` with the `job` of `other`.
    fn check_job<'a>(
        &self,
        job: &Job,
        mut keys: impl Iterator<Item = &'a String>,
        other: &str,
    ) -> Result<(), String> {
        let Some(key) = keys.find(|&key| self.job.get(key) != job.get(key)) else {
            return Ok(());
        };
        let [found, wanted] = [&self.job, job].map(|it| it.get(key).map_or("none", String::as_str));
        let key = key.replace(char::is_control, " ");
        Err(self.stranger(other, &format!("its {key} is {found:?}, not {wanted:?}")))
    }

    fn stranger(&self, other: &str, how: &str) -> String {
        let Self { name, shard, .. } = self;
        format!("{name} (shard {shard}) is from another job than {other}: {how}")
    }
}

/// Sorts `files` by their shards.
///
/// # Errors
/// A message that names the shard, unless `files` are each shard of one job once, and that job
/// agrees with all that is `expected`.
pub fn sort_complete<T>(files: &mut [ShardFile<T>], expected: &Job) -> Result<(), String> {
    files.sort_by_key(|it| it.shard.number);
    for file in &*files {
        file.check_job(expected, expected.keys(), "this one")?;
    }
    // The job of most files is the standard, so that an error blames the odd one out.
    let mut votes = BTreeMap::new();
    for (place, file) in files.iter().enumerate() {
        let key = (&file.job, file.shard.count);
        votes.entry(key).or_insert((0, Reverse(place))).0 += 1;
    }
    let (_, Reverse(place)) = votes
        .into_values()
        .max()
        .ok_or("there are no shards to merge")?;
    let (usual, count) = (&files[place], files[place].shard.count);
    for file in &*files {
        file.check_job(
            &usual.job,
            file.job.keys().chain(usual.job.keys()),
            &usual.name,
        )?;
        if file.shard.count != count {
            return Err(file.stranger(&usual.name, &format!("that has {count} shards")));
        }
    }
    if let Some([one, other]) = files.windows(2).find(|it| it[0].shard == it[1].shard) {
        let (shard, one, other) = (one.shard, &one.name, &other.name);
        return Err(format!("shard {shard} is repeated, in {one} and {other}"));
    }

    let is_missing = |number: &u32| {
        files
            .binary_search_by_key(number, |it| it.shard.number)
            .is_err()
    };
    let missing = (1..=count).filter(is_missing).take(MISSING_SHOWN);
    let missing: Vec<_> = missing.map(|number| format!("{number}/{count}")).collect();
    match (missing.join(", "), count as usize - files.len()) {
        (_, 0) => Ok(()),
        (shard, 1) => Err(format!("shard {shard} is missing")),
        (shards, all @ ..=MISSING_SHOWN) => Err(format!("{all} shards are missing: {shards}")),
        (shards, all) => Err(format!("{all} shards are missing: {shards}, ...")),
    }
}
