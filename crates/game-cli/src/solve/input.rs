//! Where the positions come from.

use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::failure::{Failure, note};

pub struct Input {
    pub reader: Box<dyn Read>,
    pub name: String,
    /// In bytes, if it is known.
    pub length: Option<u64>,
    pub is_typed: bool,
}

impl Input {
    /// Standard input if `path` is left out or is `-`.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let is_typed = io::stdin().is_terminal();
            if is_typed {
                note("Type one position a line, or start for the first. End with Ctrl-D.");
            }
            // The decoder waits for three bytes, and a first line may be shorter.
            let mut stdin = io::stdin().lock();
            let is_short = stdin.fill_buf()?.len() < 3 && stdin.fill_buf()?.is_ascii();
            return Ok(Self {
                reader: if is_short {
                    Box::new(stdin)
                } else {
                    Box::new(DecodeReaderBytes::new(stdin))
                },
                name: "standard input".into(),
                length: None,
                is_typed,
            });
        };
        let file = File::open(path).map_err(|error| Failure::about(path.display(), error))?;
        let length = file
            .metadata()
            .ok()
            .map(|metadata| metadata.len())
            .filter(|&length| length > 0);
        Ok(Self {
            reader: Box::new(DecodeReaderBytes::new(file)),
            name: path.display().to_string(),
            length,
            is_typed: false,
        })
    }
}

/// A reader that keeps a checksum of what it has read.
pub struct Checksummed<'a>(&'a mut dyn Read, crc32fast::Hasher);

impl<'a> Checksummed<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self(reader, crc32fast::Hasher::new())
    }

    pub fn checksum(self) -> u32 {
        self.1.finalize()
    }
}

impl Read for Checksummed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .inspect(|&count| self.1.update(&buffer[..count]))
    }
}
