//! The folder of an export, in which only what an earlier export wrote is replaced.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Lists the checksum and the name of each file that was written.
const MANIFEST: &str = ".game-web";
/// What `wasm-bindgen` writes. Nobody edits these, or has a module of this name by chance.
const GENERATED: [&str; 2] = ["solvers_bg.wasm", "solvers.js"];

/// A file's path within the folder, and its contents.
pub type File = (PathBuf, Vec<u8>);

pub struct Site<'a> {
    folder: &'a Path,
    manifest: String,
}

impl<'a> Site<'a> {
    /// Fails if any of `files` would replace what somebody else has written or changed.
    pub fn open(folder: &'a Path, files: &[File]) -> io::Result<Self> {
        let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        let has_module = folder.join(GENERATED[0]).exists();
        let mut foreign = Vec::new();
        for (name, new) in files {
            let old = match fs::read(folder.join(name)) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                old => old?,
            };
            let is_ours = old == *new
                || manifest.contains(&manifest_line(name, &old))
                || has_module && GENERATED.iter().any(|it| name == Path::new(it));
            foreign.extend((!is_ours).then(|| name.display().to_string()));
        }
        if foreign.is_empty() {
            return Ok(Self { folder, manifest });
        }
        Err(io::Error::other(format!(
            "the export would replace files that it did not write, or that were changed since: {}; \
             move them away, or name a new folder",
            foreign.join(", ")
        )))
    }

    pub fn write(&self, files: &[File]) -> io::Result<()> {
        let lines = files.iter().map(|(name, new)| manifest_line(name, new));
        let manifest: String = lines.collect();
        // Until all are written, the old files and the new are both ours.
        fs::create_dir_all(self.folder)?;
        fs::write(
            self.folder.join(MANIFEST),
            manifest.clone() + &self.manifest,
        )?;
        for (name, bytes) in files {
            let path = self.folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
            fs::write(path, bytes)?;
        }
        fs::write(self.folder.join(MANIFEST), manifest)
    }
}

fn manifest_line(name: &Path, bytes: &[u8]) -> String {
    format!("{:08x} {}\n", crc32fast::hash(bytes), name.display())
}

/// Every file below `folder`.
pub fn read_all(folder: &Path) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inner = read_all(&entry.path())?.into_iter();
            files.extend(inner.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.push((name, fs::read(entry.path())?));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_replaces_its_own_files_and_no_others() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("site");
        let export = |text: &str| {
            let files = ["main.js", "snippets/a.js"].map(|name| (name.into(), text.into()));
            Site::open(&folder, &files)?.write(&files)
        };
        export("old").unwrap();
        export("new").unwrap();
        assert_eq!(fs::read(folder.join("snippets/a.js")).unwrap(), b"new");
        assert_eq!(read_all(&folder).unwrap().len(), 3);

        fs::write(folder.join("main.js"), "mine").unwrap();
        let refusal = export("newer").unwrap_err().to_string();
        assert!(refusal.contains(": main.js;"), "{refusal}");
        assert_eq!(fs::read(folder.join("main.js")).unwrap(), b"mine");
        assert_eq!(fs::read(folder.join("snippets/a.js")).unwrap(), b"new");
    }
}
