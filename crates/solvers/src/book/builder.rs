//! Chooses a book's positions, solves them and writes the file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use game_core::{Score, StableId};

use super::journal::{Journal, Solved};
use super::{Book, BookError, format};
use crate::exact::Exact;
use crate::limits::{Limits, StopHandle};
use crate::strategy::Strategy;
use crate::table::DEFAULT_BYTES;
use crate::threads::MOST_THREADS;

/// A thread takes up to this many neighbouring positions at a time, since they share much of their proofs.
const LONGEST_RUN: usize = 64;
/// More positions than this could be neither held nor solved.
const MOST_POSITIONS: usize = 20_000_000;

/// Builds a [`Book`] of every position up to a number of plies, each with a best move.
///
/// Results go to `<path>.journal` as they are found, so a build that is stopped
/// or killed loses nothing, and a deeper build reuses them. The book itself appears at once, whole.
///
/// ```
/// use solvers::BookBuilder;
///
/// let folder = tempfile::tempdir()?;
/// let start = connect4::Board::<5, 4>::new();
/// let book = BookBuilder::new(2).build(&start, folder.path().join("5x4.book"), |_| {})?;
/// assert_eq!(book.get(&start), Some(solvers::game_core::Score::DRAW));
/// # Ok::<(), solvers::BookError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BookBuilder {
    plies: u16,
    threads: usize,
    table_bytes: usize,
    extend_above: Option<u64>,
    max_bytes: usize,
    limits: Limits,
}

/// How far a build has got with the positions of one ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookProgress {
    /// The ply. The book's last comes first, then the earlier ones, which are quick, then any extensions.
    pub ply: u32,
    /// The positions solved, in this run or an earlier one.
    pub done: usize,
    /// The positions in all.
    pub total: usize,
    /// The time left for this ply at the pace so far.
    pub time_left: Duration,
}

impl BookBuilder {
    /// A builder for all positions up to `plies` moves from the start, on one thread.
    pub fn new(plies: u16) -> Self {
        Self {
            plies,
            threads: 1,
            table_bytes: DEFAULT_BYTES,
            extend_above: None,
            max_bytes: usize::MAX,
            limits: Limits::new(),
        }
    }

    /// Solves `count` positions at a time, from 1 to 256.
    pub fn threads(self, count: usize) -> Self {
        Self {
            threads: count.clamp(1, MOST_THREADS),
            ..self
        }
    }

    /// Gives the threads a shared table of this size, instead of 64 MiB. A long build gains from gigabytes.
    pub fn table_bytes(self, bytes: usize) -> Self {
        Self {
            table_bytes: bytes,
            ..self
        }
    }

    /// Goes a ply deeper wherever a position took more than `nodes` nodes, again and again.
    pub fn extend_above(self, nodes: u64) -> Self {
        Self {
            extend_above: Some(nodes),
            ..self
        }
    }

    /// Leaves out the extensions that save the least search, until the file fits.
    pub fn max_bytes(self, bytes: usize) -> Self {
        Self {
            max_bytes: bytes,
            ..self
        }
    }

    /// Ends the build with [`BookError::Stopped`] if `handle` is stopped.
    pub fn stop(self, handle: &StopHandle) -> Self {
        Self {
            limits: self.limits.stop(handle),
            ..self
        }
    }

    /// Builds or resumes the book at `path`, from the position `start`.
    ///
    /// # Errors
    /// If the build is stopped or too large, a file cannot be written, or `path` holds anything but a book for this game.
    pub fn build<G: StableId + Send + Sync>(
        &self,
        start: &G,
        path: impl AsRef<Path>,
        mut on_progress: impl FnMut(&BookProgress),
    ) -> Result<Book<G>, BookError> {
        let path = path.as_ref();
        match Book::open(start, path) {
            Ok(_) | Err(BookError::Truncated | BookError::Damaged) => {}
            Err(BookError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let (journal, earlier) = Journal::open(&with_suffix(path, ".journal"), &start.rules_id())?;
        let solvers = Exact::team(start, self.threads, self.table_bytes)?;
        let solved = earlier
            .into_iter()
            .map(|solved| (solved.id, solved))
            .collect();
        let mut build = Build {
            options: self,
            start,
            journal,
            solved,
            solvers,
            seen: HashSet::new(),
        };

        let mut levels = vec![build.unseen([start.clone()].into_iter())?];
        while let Some(last) = levels
            .last()
            .filter(|last| levels.len() <= self.plies.into() && !last.is_empty())
        {
            levels.push(build.unseen(last.iter().flat_map(|(_, game)| children(game)))?);
        }
        for (ply, level) in levels.iter().enumerate().rev() {
            build.solve_level(ply, level, &mut on_progress)?;
        }
        let required: Vec<_> = levels
            .iter()
            .flatten()
            .map(|(id, _)| build.solved[id])
            .collect();

        let mut extensions = Vec::new();
        let mut level = levels.pop().unwrap_or_default();
        for ply in levels.len() + 1.. {
            level.retain(|(id, _)| {
                self.extend_above
                    .is_some_and(|nodes| build.solved[id].nodes > nodes)
            });
            if level.is_empty() {
                break;
            }
            level = build.unseen(level.iter().flat_map(|(_, game)| children(game)))?;
            build.solve_level(ply, &level, &mut on_progress)?;
            extensions.extend(level.iter().map(|(id, _)| build.solved[id]));
        }

        let bytes = self.pack(&start.rules_id(), &required, extensions)?;
        write_atomically(path, &bytes)?;
        Book::from_bytes(start, &bytes)
    }

    /// Encodes `required`, and as many of the costliest `extensions` as fit.
    fn pack(
        &self,
        rules: &str,
        required: &[Solved],
        mut extensions: Vec<Solved>,
    ) -> Result<Vec<u8>, BookError> {
        extensions.sort_by_key(|solved| (Reverse(solved.nodes), solved.id));
        let encode = |count: usize| {
            format::encode(
                rules,
                self.plies,
                &entries(required.iter().chain(&extensions[..count])),
            )
        };
        let counts: Vec<_> = (0..=extensions.len()).collect();
        let fitting = counts.partition_point(|&count| encode(count).len() <= self.max_bytes);
        fitting
            .checked_sub(1)
            .map(encode)
            .ok_or(BookError::TooLarge)
    }
}

struct Build<'a, G> {
    options: &'a BookBuilder,
    start: &'a G,
    journal: Journal,
    solved: HashMap<u128, Solved>,
    solvers: Vec<Exact<G>>,
    seen: HashSet<u128>,
}

impl<G: StableId + Send + Sync> Build<'_, G> {
    /// The unfinished positions among `games` that no earlier call returned, with their ids.
    fn unseen(&mut self, games: impl Iterator<Item = G>) -> Result<Vec<(u128, G)>, BookError> {
        let mut level = Vec::new();
        for game in games.filter(|game| game.outcome().is_none()) {
            if self.options.limits.is_stopped() {
                return Err(BookError::Stopped);
            } else if self.seen.len() >= MOST_POSITIONS {
                return Err(BookError::TooLarge);
            }
            level.extend(
                game.position_id()
                    .filter(|&id| self.seen.insert(id))
                    .map(|id| (id, game)),
            );
        }
        Ok(level)
    }

    fn solve_level(
        &mut self,
        ply: usize,
        level: &[(u128, G)],
        on_progress: &mut impl FnMut(&BookProgress),
    ) -> Result<(), BookError> {
        let jobs: Vec<_> = level
            .iter()
            .filter(|(id, _)| !self.solved.contains_key(id))
            .collect();
        if jobs.is_empty() {
            return Ok(());
        }
        let so_far = Book::from_bytes(
            self.start,
            &format::encode(&self.start.rules_id(), 0, &entries(self.solved.values())),
        )?;
        self.solvers = self
            .solvers
            .drain(..)
            .map(|solver| solver.book(so_far.clone()))
            .collect();
        let runs =
            Mutex::new(jobs.chunks((jobs.len() / (8 * self.solvers.len())).clamp(1, LONGEST_RUN)));
        let next_run = || runs.lock().ok()?.next();
        let (limits, began) = (&self.options.limits, Instant::now());

        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for solver in &mut self.solvers {
                let sender = sender.clone();
                scope.spawn(move || {
                    for (id, game) in std::iter::from_fn(next_run).flatten() {
                        let result = solve(solver, *id, game, limits);
                        let has_failed = result.is_err();
                        if sender.send(result).is_err() || has_failed {
                            return;
                        }
                    }
                });
            }
            drop(sender);
            // A stop ends every thread, and what they finish meanwhile is still worth keeping.
            let mut status = Ok(());
            for (result, done) in results.into_iter().zip(1..) {
                let solved = match result {
                    Err(BookError::Stopped) => {
                        status = Err(BookError::Stopped);
                        continue;
                    }
                    other => other?,
                };
                self.journal.append(&solved)?;
                self.solved.insert(solved.id, solved);
                let left = jobs.len() - done;
                let time_left = began.elapsed().mul_f64(left as f64 / done as f64);
                on_progress(&BookProgress {
                    ply: ply as u32,
                    done: level.len() - left,
                    total: level.len(),
                    time_left,
                });
            }
            status
        })
    }
}

fn solve<G: StableId>(
    solver: &mut Exact<G>,
    id: u128,
    game: &G,
    limits: &Limits,
) -> Result<Solved, BookError> {
    let report = solver.search(game, limits);
    // A stop may have come between the proof of the score and that of the move.
    if limits.is_stopped() {
        return Err(BookError::Stopped);
    }
    let (score, mv) = report
        .value
        .score()
        .zip(report.best_move)
        .ok_or(BookError::Unsolvable)?;
    let mut child = game.clone();
    child.play(mv);
    let child_score = crate::walk::seen_by(child.turn(), game.turn(), crate::exact::sooner(score));
    let best_child = child
        .position_id()
        .filter(|_| child.outcome().is_none())
        .map(|id| (id, child_score));
    Ok(Solved {
        id,
        score,
        nodes: report.nodes,
        best_child,
    })
}

fn children<G: StableId>(game: &G) -> impl Iterator<Item = G> {
    game.moves().map(|mv| {
        let mut child = game.clone();
        child.play(mv);
        child
    })
}

fn entries<'a>(solved: impl Iterator<Item = &'a Solved>) -> BTreeMap<u128, Score> {
    solved
        .flat_map(|solved| {
            [(solved.id, solved.score)]
                .into_iter()
                .chain(solved.best_child)
        })
        .collect()
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = with_suffix(path, ".partial");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)
}
