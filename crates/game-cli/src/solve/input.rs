//! Where the positions come from.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::path::Path;

use crate::failure::{Failure, note};

pub struct Input {
    pub reader: Box<dyn BufRead>,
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
            return Ok(Self {
                reader: Box::new(io::stdin().lock()),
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
            reader: Box::new(BufReader::new(file)),
            name: path.display().to_string(),
            length,
            is_typed: false,
        })
    }
}
