//! Chooses a book's positions, has them solved, and writes the file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use game_core::Score;
use game_support::file::WriteLock;
use game_support::pool::{self, Task};
use game_support::shard::Shard;
use web_time::Instant;

use super::audit::contradicts;
use super::journal::{Journal, Solved, Stored};
use super::listing::Listing;
use super::options::Options;
use super::parameters::{CHUNKS_PER_THREAD, MAX_CHUNK};
use super::positions::{Listed, Positions};
use super::shard;
use crate::machinery::book::format::{self, Contents, Rules};
use crate::machinery::book::{BookError, Destination};
use crate::machinery::table::Table;

/// How far a build has got with the positions of one ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookProgress {
    /// The ply. The book's last comes first, then the quick earlier ones, then any extensions.
    pub ply: u32,
    /// The positions solved, in this run or an earlier one.
    pub done: usize,
    /// The positions in all.
    pub total: usize,
    /// The time left for this ply at the pace so far.
    pub time_left: Duration,
    /// The damaged stretches of the journal, whose positions are solved again. If there are any,
    /// the first report comes before any work.
    pub damaged_records: usize,
}

pub fn build(
    options: &Options,
    rules: &Rules,
    positions: &mut dyn Positions,
    path: &Path,
    on_progress: &mut dyn FnMut(&BookProgress),
) -> Result<Arc<Contents>, BookError> {
    // 1. Lock the file, and refuse to replace a book that is deeper or for other rules.
    let destination = Destination::open(path, &rules.name, options.force)?;
    if let Some(old) = &destination.kept {
        if old.fingerprint.is_some_and(|it| it != rules.fingerprint) {
            return Err(BookError::OtherRules);
        } else if old.plies > options.plies {
            return Err(BookError::Deeper);
        }
    }
    let merged = shard::read_all(options, rules)?;

    // 2. Solve the last ply first, which makes the earlier ones quick.
    let (mut build, mut levels) =
        Build::resume(options, rules, positions, path, merged, on_progress)?;
    let mut required = Vec::new();
    for (ply, level) in levels.iter().enumerate().rev() {
        required.extend(build.solve_level(ply, level)?);
    }

    // 3. Go deeper below the positions that were costly.
    let level = levels.pop().unwrap_or_default();
    // The largest size without extensions: only a last-ply position can add an entry, its best
    // child.
    let max_unextended = required.len() + level.len();
    let extensions = build.extend(levels.len(), level)?;

    // 4. Write what fits, unless the old book has more extensions.
    let bytes = pack(options, rules, &required, extensions)?;
    let book = Contents::decode(&bytes, &rules.name)?;
    let kept = destination.kept.as_ref();
    if kept.is_some_and(|old| old.plies == book.plies && old.len > book.len.max(max_unextended)) {
        return Err(BookError::Deeper);
    }
    destination.write(&bytes)?;
    Ok(book)
}

/// Solves a share of the last ply with its extensions, which is nearly all the work of a build.
pub fn build_shard(
    options: &Options,
    rules: &Rules,
    positions: &mut dyn Positions,
    book: &Path,
    own: Shard,
    on_progress: &mut dyn FnMut(&BookProgress),
) -> Result<PathBuf, BookError> {
    let path = shard::path_for(book, own);
    let lock = WriteLock::acquire(&path)?;
    shard::check_replaceable(&path, options, rules)?;
    let merged = shard::read_all(options, rules)?;
    let (mut build, mut levels) =
        Build::resume(options, rules, positions, &path, merged, on_progress)?;
    let level = shard::share_of(&levels.pop().unwrap_or_default(), own);
    let mut results = build.solve_level(levels.len(), &level)?;
    results.extend(build.extend(levels.len(), level)?);
    lock.replace(&shard::encode(options, rules, own, &results))?;
    Ok(path)
}

struct Build<'a> {
    options: &'a Options,
    rules: &'a Rules,
    listing: Listing<'a>,
    on_progress: &'a mut dyn FnMut(&BookProgress),
    journal: Journal,
    damaged_records: usize,
    /// Each thread's view of the one table.
    tables: Vec<Mutex<Table>>,
    solved: HashMap<u128, Solved>,
}

impl<'a> Build<'a> {
    /// Lists the positions of each ply. It starts from the `merged` results, and from those in the
    /// journal of `path` that hold under these rules.
    fn resume(
        options: &'a Options,
        rules: &'a Rules,
        positions: &'a mut dyn Positions,
        path: &Path,
        merged: Vec<Solved>,
        on_progress: &'a mut dyn FnMut(&BookProgress),
    ) -> Result<(Self, Vec<Vec<Listed>>), BookError> {
        let mut stored = Stored::read(path, rules)?;
        let mut tables =
            Table::shared(options.table_bytes, positions.exact_key(), options.threads)?;
        let mut listing = Listing::new(positions, &options.limits);
        let levels = listing.levels(options.plies)?;
        // A fingerprint can miss a change of rules, and `force` is a sign that there may have been one.
        let is_stale = match stored.fingerprint {
            Some(fingerprint) if fingerprint != rules.fingerprint => !stored.records.is_empty(),
            Some(_) if !options.force => false,
            _ => contradicts(&stored.records, &levels, &listing, &mut tables[0])?,
        };
        if is_stale && !options.force {
            return Err(BookError::OtherRules);
        } else if is_stale {
            stored = Stored::default();
        }
        if stored.damaged_records > 0 {
            on_progress(&BookProgress {
                ply: options.plies.into(),
                done: 0,
                total: 0,
                time_left: Duration::ZERO,
                damaged_records: stored.damaged_records,
            });
        }
        let mut records = stored.records;
        let mut solved: HashMap<_, _> = records.iter().map(|&it| (it.id, it)).collect();
        for result in merged {
            solved.entry(result.id).or_insert_with(|| {
                records.push(result);
                result
            });
        }
        let build = Self {
            options,
            rules,
            listing,
            on_progress,
            journal: Journal::begin(path, rules, &records)?,
            damaged_records: stored.damaged_records,
            tables: tables.into_iter().map(Mutex::new).collect(),
            solved,
        };
        Ok((build, levels))
    }

    /// Solves the children of the costly positions in the solved `level` at `ply`, recursively.
    fn extend(&mut self, mut ply: usize, mut level: Vec<Listed>) -> Result<Vec<Solved>, BookError> {
        let threshold = self.options.extend_above.unwrap_or(u64::MAX);
        let mut extensions = Vec::new();
        while !level.is_empty() {
            level.retain(|position| self.solved[&position.id].nodes > threshold);
            level = self.listing.unseen_children(&level)?;
            ply += 1;
            extensions.extend(self.solve_level(ply, &level)?);
        }
        Ok(extensions)
    }

    /// The results of all of `level`, from the journal or from solving.
    fn solve_level(&mut self, ply: usize, level: &[Listed]) -> Result<Vec<Solved>, BookError> {
        let mut unsolved = level.to_vec();
        unsolved.retain(|position| !self.solved.contains_key(&position.id));
        if !unsolved.is_empty() {
            self.solve(&unsolved, ply as u32, level.len())?;
        }
        // Only a stop leaves a position without a result.
        let result = |position: &Listed| self.solved.get(&position.id).copied();
        let results: Option<_> = level.iter().map(result).collect();
        results.ok_or(BookError::Stopped)
    }

    /// Solves positions on every thread, and records each result as it comes.
    fn solve(&mut self, unsolved: &[Listed], ply: u32, total: usize) -> Result<(), BookError> {
        let so_far = format::encode(self.rules, 0, entries(self.solved.values()));
        let so_far = Contents::decode(&so_far, &self.rules.name)?;
        let positions = &*self.listing.positions;
        let limits = &self.options.limits;
        let threads = self.options.threads;
        let chunk_len = (unsolved.len() / (CHUNKS_PER_THREAD * threads)).clamp(1, MAX_CHUNK);
        let mut chunks = unsolved
            .chunks(chunk_len)
            .take_while(|_| !limits.is_stopped());

        let solve_chunk = |chunk: &[Listed], task: &mut Task<'_, _>| {
            let table = self.tables[task.thread()].lock();
            let mut table = table.unwrap_or_else(PoisonError::into_inner);
            let limits = task.cancellable()(limits);
            for &position in chunk {
                let result = positions.solve(position, &mut table, Some(&so_far), &limits);
                if result.is_none() && limits.is_stopped() {
                    break;
                }
                task.send(result);
            }
        };

        let began = Instant::now();
        let mut left = unsolved.len();
        let mut record = |result: Option<Solved>| -> Result<(), BookError> {
            let solved = result.ok_or(BookError::Unsolvable)?;
            self.journal.append(&solved)?;
            self.solved.insert(solved.id, solved);
            left -= 1;
            let share_left = left as f64 / (unsolved.len() - left) as f64;
            (self.on_progress)(&BookProgress {
                ply,
                done: total - left,
                total,
                time_left: began.elapsed().mul_f64(share_left),
                damaged_records: self.damaged_records,
            });
            Ok(())
        };

        let mut status = Ok(());
        pool::run(threads, &mut chunks, &solve_chunk, &mut |result| {
            status = record(result);
            match status {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        status
    }
}

/// Encodes `required`, and as many of the costliest `extensions` as fit.
fn pack(
    options: &Options,
    rules: &Rules,
    required: &[Solved],
    mut extensions: Vec<Solved>,
) -> Result<Vec<u8>, BookError> {
    extensions.sort_unstable_by_key(|solved| (Reverse(solved.nodes), solved.id));
    let encode = |count: usize| {
        let kept = required.iter().chain(&extensions[..count]);
        format::encode(rules, options.plies, entries(kept))
    };
    let counts: Vec<_> = (0..=extensions.len()).collect();
    let fitting = counts.partition_point(|&count| encode(count).len() <= options.max_bytes);
    let most = fitting.checked_sub(1).ok_or(BookError::TooLarge)?;
    Ok(encode(most))
}

/// The score of each solved position, and of the one after its best move.
fn entries<'a>(results: impl Iterator<Item = &'a Solved>) -> BTreeMap<u128, Score> {
    let mut entries = BTreeMap::new();
    for solved in results {
        entries.insert(solved.id, solved.score);
        entries.extend(solved.best_child);
    }
    entries
}
