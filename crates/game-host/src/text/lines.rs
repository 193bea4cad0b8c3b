//! Lines of UTF-8 with any ending, in bounded memory and with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

/// The most bytes in a line, or in a record of several.
pub const MAX_RECORD_BYTES: usize = 65_536;

/// A line, without its ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// Bytes that are not UTF-8 are replaced.
    pub text: String,
    /// Whether it was longer than allowed, so that `text` is only its start.
    pub is_too_long: bool,
}

/// The lines of a reader.
pub struct Lines<'a> {
    reader: BufReader<&'a mut dyn Read>,
    max_bytes: usize,
    ahead: VecDeque<Line>,
    number: u64,
    follows_carriage_return: bool,
    /// The rest of an overlong line is skipped only when the next line is wanted, so that the
    /// error does not wait for the end of a line that may have none.
    is_inside_long_line: bool,
    bytes_read: u64,
}

impl<'a> Lines<'a> {
    /// Before the first line. One of more than `max_bytes` is cut short.
    pub fn new(reader: &'a mut dyn Read, max_bytes: usize) -> Self {
        Self {
            max_bytes,
            reader: BufReader::with_capacity(MAX_RECORD_BYTES, reader),
            ahead: VecDeque::new(),
            number: 0,
            follows_carriage_return: false,
            is_inside_long_line: false,
            bytes_read: 0,
        }
    }

    /// The bytes read, including those of lines that were only peeked at.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// The next line; `None` at the end.
    pub fn read(&mut self) -> io::Result<Option<Line>> {
        self.peek(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The line that would be read after `skipped` others.
    pub fn peek(&mut self, skipped: usize) -> io::Result<Option<&Line>> {
        while self.ahead.len() <= skipped
            && let Some(line) = self.fetch()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(skipped))
    }

    /// Whether that line has begun to arrive, so that a look at it will not wait for its writer.
    pub fn has_arrived(&self, skipped: usize) -> bool {
        self.ahead.len() > skipped || !self.reader.buffer().trim_ascii().is_empty()
    }

    /// Drops lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }

    fn fetch(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let Some(&byte) = self.reader.fill_buf()?.first() else {
                if bytes.is_empty() {
                    return Ok(None);
                }
                break;
            };
            self.reader.consume(1);
            self.bytes_read += 1;
            let ends_crlf = std::mem::replace(&mut self.follows_carriage_return, byte == b'\r')
                && byte == b'\n';
            let ends_line = byte == b'\n' || byte == b'\r';
            if self.is_inside_long_line || ends_crlf {
                self.is_inside_long_line &= !ends_line;
            } else if ends_line {
                break;
            } else if bytes.len() == self.max_bytes {
                self.is_inside_long_line = true;
                break;
            } else {
                bytes.push(byte);
            }
        }
        self.number += 1;
        // Files that were joined end to end have a BOM at each join, and old DOS programs end
        // theirs with Ctrl-Z.
        let text = String::from_utf8_lossy(&bytes);
        let text = text
            .trim_start_matches('\u{FEFF}')
            .trim_end_matches('\u{1A}')
            .into();
        Ok(Some(Line {
            number: self.number,
            text,
            is_too_long: self.is_inside_long_line,
        }))
    }
}
