//! Reads lines of text as people save them, in bounded memory.
//!
//! It takes UTF-8 and both kinds of UTF-16, with or without a byte-order mark, and any line ending.

use std::io::{self, BufRead};

/// The longest line, in bytes of UTF-8 or units of UTF-16.
pub const LONGEST_LINE: usize = 4_096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: String,
    /// Whether it was longer than [`LONGEST_LINE`], so that `text` is only its start.
    pub is_too_long: bool,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Lines<R> {
    reader: R,
    encoding: Option<Encoding>,
    number: u64,
    follows_carriage_return: bool,
    /// The rest of an overlong line is skipped only when the next line is wanted, so that the
    /// error does not wait for the end of a line that may have none.
    is_inside_long_line: bool,
    bytes_read: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            encoding: None,
            number: 0,
            follows_carriage_return: false,
            is_inside_long_line: false,
            bytes_read: 0,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    pub fn read(&mut self) -> io::Result<Option<Line>> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(match self.reader.fill_buf()? {
                [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => {
                    Encoding::Utf16(u16::from_le_bytes)
                }
                [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => {
                    Encoding::Utf16(u16::from_be_bytes)
                }
                _ => Encoding::Utf8,
            }),
        };
        let mut units = Vec::new();
        loop {
            let Some(unit) = self.unit(encoding)? else {
                if units.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let ends_crlf =
                std::mem::replace(&mut self.follows_carriage_return, unit == 0x0D) && unit == 0x0A;
            let ends_line = unit == 0x0A || unit == 0x0D;
            if self.is_inside_long_line || ends_crlf {
                self.is_inside_long_line &= !ends_line;
            } else if ends_line {
                break;
            } else if units.len() == LONGEST_LINE {
                self.is_inside_long_line = true;
                break;
            } else {
                units.push(unit);
            }
        }
        let text = match encoding {
            Encoding::Utf8 => {
                String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>())
                    .into_owned()
            }
            Encoding::Utf16(_) => String::from_utf16_lossy(&units),
        };
        self.number += 1;
        // Files that were joined end to end have a mark at each seam, and old DOS programs end
        // theirs with Ctrl-Z.
        let text = text
            .trim_start_matches('\u{FEFF}')
            .trim_end_matches('\u{1A}')
            .to_owned();
        Ok(Some(Line {
            number: self.number,
            text,
            is_too_long: self.is_inside_long_line,
        }))
    }

    fn unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else {
            return Ok(None);
        };
        Ok(Some(match encoding {
            Encoding::Utf8 => first.into(),
            Encoding::Utf16(join) => self
                .byte()?
                .map_or(char::REPLACEMENT_CHARACTER as u16, |second| {
                    join([first, second])
                }),
        }))
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let byte = self.reader.fill_buf()?.first().copied();
        self.reader.consume(byte.is_some().into());
        self.bytes_read += u64::from(byte.is_some());
        Ok(byte)
    }
}
