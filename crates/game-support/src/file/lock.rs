//! An exclusive write lock on a file, and atomic replacement of its contents.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// The most symbolic links to follow, as on Linux.
const MAX_LINKS: usize = 40;

/// The sole right to replace a file, until it is dropped or the process ends.
///
/// Replacing renames another file over it, so the lock is on `.NAME.lock` beside it.
#[derive(Debug)]
pub struct WriteLock {
    /// With any symbolic link followed, so that the link stays.
    path: PathBuf,
    lock: File,
}

impl WriteLock {
    /// Takes the lock without waiting.
    ///
    /// # Errors
    /// If another writer has `path`, or its folder cannot be written.
    pub fn acquire(path: &Path) -> io::Result<Self> {
        let path = follow_links(path)?;
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(io::Error::other("this is not a regular file"));
        }
        let lock_path = path.with_file_name(hidden_name(&path, ".lock"));
        loop {
            let lock = File::options().append(true).create(true).open(&lock_path)?;
            // A file system without locks must still be usable, so only a refusal counts.
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                let message = "another run is writing this file; wait for it, or name another";
                return Err(io::Error::new(ErrorKind::ResourceBusy, message));
            }
            // The last writer may have removed it since it was opened.
            if is_linked(&lock)? {
                return Ok(Self { path, lock });
            }
        }
    }

    /// Gives the file these contents, and leaves its permissions.
    ///
    /// # Errors
    /// If writing fails. The file is then unchanged.
    pub fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let folder = self.path.with_file_name(".");
        // Unlike `tempfile_in`, this gives a new file the usual permissions.
        let mut draft = tempfile::Builder::new()
            .prefix(&hidden_name(&self.path, "."))
            .make_in(&folder, |path| File::create_new(path))?;
        if let Ok(old) = self.path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&self.path)?;
        // The rename is durable only once the folder is synced. Not every system can do that.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        // Only on Unix can the next writer tell that the file which it has opened is gone.
        if cfg!(unix) && self.lock.metadata().is_ok_and(|it| it.len() == 0) {
            let _ = fs::remove_file(self.path.with_file_name(hidden_name(&self.path, ".lock")));
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match path.read_link() {
            Ok(target) => path = path.with_file_name(target),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn hidden_name(path: &Path, suffix: &str) -> OsString {
    let name = path.file_name().unwrap_or_default();
    OsString::from_iter([".".as_ref(), name, suffix.as_ref()])
}

#[cfg(unix)]
fn is_linked(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) > 0)
}

#[cfg(not(unix))]
#[expect(clippy::unnecessary_wraps, reason = "it can fail on Unix")]
fn is_linked(_: &File) -> io::Result<bool> {
    Ok(true)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_and_the_permissions_stay_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        symlink("target", &link).unwrap();
        WriteLock::acquire(&link).unwrap().replace(b"old").unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o604)).unwrap();

        let lock = WriteLock::acquire(&link).unwrap();
        let refusal = WriteLock::acquire(&target).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::ResourceBusy);
        lock.replace(b"new").unwrap();
        drop(lock);

        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        let mode = target.metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o604);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        assert!(WriteLock::acquire(folder.path()).is_err());
    }

    #[test]
    fn no_two_writers_hold_a_file_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let [path, inside] = ["file", "inside"].map(|name| folder.path().join(name));
        let contend = || {
            for _lock in (0..2_000).filter_map(|_| WriteLock::acquire(&path).ok()) {
                File::create_new(&inside).unwrap();
                fs::remove_file(&inside).unwrap();
            }
        };
        std::thread::scope(|scope| _ = [(); 4].map(|()| scope.spawn(contend)));
    }
}
