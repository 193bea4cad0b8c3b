//! The file to which a match's games are added, each as a whole line or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use game_host::erased::AnyGame;
use game_play::general::GameInProgress;
use solvers::StopHandle;

use crate::failure::{Failure, Finished};

/// How much of each end of an existing file is looked at. It holds the longest game.
const SAMPLE_BYTES: u64 = 1 << 20;

pub struct Records {
    file: Option<(File, PathBuf)>,
    /// A newline to write first, if the file does not end with one.
    line_end: &'static str,
    written: io::Result<()>,
}

impl Records {
    /// Refuses a file if adding games would damage it, or if they could not be read back.
    pub fn open(path: Option<&Path>, start: &AnyGame) -> Result<Self, Failure> {
        let mut records = Self {
            file: None,
            line_end: "",
            written: Ok(()),
        };
        if let Some(path) = path {
            let about = |error| Failure::about(path.display(), error);
            if path.is_file() && check_contents(path, start).map_err(about)? {
                records.line_end = "\n";
            }
            let file = File::options().append(true).create(true).open(path);
            records.file = Some((file.map_err(about)?, path.into()));
        }
        Ok(records)
    }

    /// Adds the moves of a game. If that fails, it stops the match, whose games would be lost.
    pub fn add(&mut self, moves: impl FnOnce() -> String, stop: &StopHandle) {
        if let (Some((file, _)), Ok(())) = (&mut self.file, &self.written) {
            let moves = Some(moves()).filter(|it| !it.is_empty());
            let line = format!(
                "{}{}\n",
                std::mem::take(&mut self.line_end),
                moves.as_deref().unwrap_or("start")
            );
            self.written = append(file, line.as_bytes()).inspect_err(|_| stop.stop());
        }
    }

    pub fn close(&mut self) -> Finished {
        let Some((file, path)) = self.file.take() else {
            return Ok(());
        };
        // Some file systems report a full disk only now. A pipe has nothing to flush.
        let flushed = std::mem::replace(&mut self.written, Ok(())).and_then(|()| {
            if path.is_file() {
                file.sync_all()
            } else {
                Ok(())
            }
        });
        flushed.map_err(|error| Failure::about(path.display(), error))
    }
}

/// Adds all of `line` or none of it.
fn append(file: &mut File, line: &[u8]) -> io::Result<()> {
    if !file.metadata()?.is_file() {
        return file.write_all(line);
    }
    // Another match may be adding to the file too, and its lines must not be cut off with ours.
    let _ = file.lock();
    // One write, since past a limit on file sizes a second would kill the process.
    let appended = file.write(line).and_then(|written| {
        if written == line.len() {
            return Ok(());
        }
        file.set_len(file.metadata()?.len() - written as u64)?;
        let message = "No space left for another game";
        Err(io::Error::new(ErrorKind::StorageFull, message))
    });
    let _ = file.unlock();
    appended
}

/// Whether the file lacks a final newline. An error if games cannot safely be added to it.
fn check_contents(path: &Path, start: &AnyGame) -> io::Result<bool> {
    let mut file = File::open(path)?;
    // So that no other match is in the middle of a line.
    let _ = file.lock_shared();
    let tail_at = file.metadata()?.len().saturating_sub(SAMPLE_BYTES);
    let [mut head, mut tail] = [Vec::new(), Vec::new()];
    (&file).take(SAMPLE_BYTES).read_to_end(&mut head)?;
    file.seek(SeekFrom::Start(tail_at))?;
    file.read_to_end(&mut tail)?;

    // Our other binary files all hold a zero byte, but a book's journal may not.
    if head.contains(&0) || head.starts_with(b"GAMEBOOK") {
        return Err(io::Error::other(
            "this is not a file of games in UTF-8, and adding some would ruin it; name another",
        ));
    }
    let tail = String::from_utf8_lossy(&tail);
    let last_line = tail.rsplit(['\r', '\n']).next().unwrap_or_default();
    if is_torn(last_line, start) {
        return Err(io::Error::other(
            "its last line looks like a game that was cut short; delete that line, or end it",
        ));
    }
    Ok(!last_line.is_empty())
}

/// Whether `line` looks cut off: its moves are legal up to its last space, but the game goes on.
fn is_torn(line: &str, start: &AnyGame) -> bool {
    let mut game = GameInProgress::new(start.clone());
    let mut plays = |text: &str| game.replay(text.split_whitespace()).is_ok();
    let is_moves = line.rsplit_once(' ').is_some_and(|(whole, _)| plays(whole));
    is_moves && !(plays(line) && game.payoffs().is_some())
}
