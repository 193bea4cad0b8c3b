//! What the files of books and of models share: an envelope, numbers, and a safe way to write.

mod lock;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use self::lock::WriteLock;

/// The magic, the version and the file's length.
const PREAMBLE: usize = 18;
const CHECKSUM: usize = 4;

/// A kind of file: its magic, its version, its length, a body, and a CRC-32 of all that.
#[derive(Debug)]
pub struct Envelope {
    /// Its first bytes.
    pub magic: [u8; 8],
    /// The version that is written, and the latest that is read.
    pub version: u16,
}

/// Why bytes are not a whole file of some kind.
#[derive(Debug)]
pub enum EnvelopeError {
    /// They start with another magic.
    Foreign,
    /// They have this later version.
    Newer(u16),
    /// Their end is missing.
    Truncated,
    /// They do not match their checksum.
    Damaged,
}

impl Envelope {
    /// The bytes of a file with this body.
    pub fn seal(&self, body: &[u8]) -> Vec<u8> {
        let length = ((PREAMBLE + body.len() + CHECKSUM) as u64).to_le_bytes();
        let mut bytes = [&self.magic, &self.version.to_le_bytes()[..], &length, body].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The version and the body.
    ///
    /// # Errors
    /// If `bytes` are not a whole file of this kind.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u16, &'a [u8]), EnvelopeError> {
        let rest = match bytes.strip_prefix(&self.magic) {
            Some(rest) => rest,
            None if self.magic.starts_with(bytes) => return Err(EnvelopeError::Truncated),
            None => return Err(EnvelopeError::Foreign),
        };
        let (version, rest) = rest.split_first_chunk().ok_or(EnvelopeError::Truncated)?;
        let version = u16::from_le_bytes(*version);
        match version {
            0 => return Err(EnvelopeError::Damaged),
            newer if newer > self.version => return Err(EnvelopeError::Newer(newer)),
            _ => {}
        }
        let (length, rest) = rest.split_first_chunk().ok_or(EnvelopeError::Truncated)?;
        if (bytes.len() as u64) < u64::from_le_bytes(*length) {
            return Err(EnvelopeError::Truncated);
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(EnvelopeError::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - CHECKSUM]) != u32::from_le_bytes(*checksum) {
            return Err(EnvelopeError::Damaged);
        }
        Ok((version, body))
    }

    /// Reads a file, but stops after a wrong magic, since such a file might be huge or endless.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn read_file(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        Read::by_ref(&mut file)
            .take(self.magic.len() as u64)
            .read_to_end(&mut bytes)?;
        if bytes == self.magic {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

/// LEB128: seven bits a byte, the lowest first, with the top bit set on all but the last.
pub fn put_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Reads what [`put_number`] wrote.
pub fn take_number(bytes: &mut &[u8]) -> Option<u128> {
    let mut number = 0;
    for shift in (0..u128::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        let digit = u128::from(byte & 0x7F);
        number |= Some(digit << shift).filter(|shifted| shifted >> shift == digit)?;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// The length in bytes, and then UTF-8.
pub fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_number(bytes, text.len() as u128);
    bytes.extend(text.as_bytes());
}

/// Reads what [`put_text`] wrote.
pub fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let length: usize = take_number(bytes)?.try_into().ok()?;
    String::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
}
