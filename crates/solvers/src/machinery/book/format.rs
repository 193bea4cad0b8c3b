//! The bytes of a book, as `docs/books.md` specifies them. Every version must stay readable.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use game_core::Score;

use super::error::BookError;

const MAGIC: &[u8; 8] = b"GAMEBOOK";
const VERSION: u16 = 1;
/// The magic, the version and the file's length.
const PREAMBLE: usize = 18;
/// A look-up decodes at most this many entries.
const INDEX_STEP: usize = 16;

/// A checked book. The entries stay packed, with an index into them.
pub struct Contents {
    pub rules: String,
    pub plies: u16,
    pub len: usize,
    pub last_id: u128,
    entries: Vec<u8>,
    /// For every sixteenth entry: its id, and where its score starts.
    index: Vec<(u128, usize)>,
}

/// The bytes of a book of `scores`, whose ids rise.
pub fn encode(rules: &str, plies: u16, scores: impl IntoIterator<Item = (u128, Score)>) -> Vec<u8> {
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()[..]].concat();
    bytes.resize(PREAMBLE, 0);
    put_text(&mut bytes, rules);
    put_number(&mut bytes, plies.into());
    let mut previous = 0;
    for (id, score) in scores {
        put_number(&mut bytes, id - previous);
        put_score(&mut bytes, score);
        previous = id;
    }
    let length = (bytes.len() + 4) as u64;
    bytes[PREAMBLE - 8..PREAMBLE].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// Reads a file, but little of one that is no book, which might be huge or endless.
pub fn read_file(path: &Path) -> Result<Vec<u8>, BookError> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref()
        .take(MAGIC.len() as u64)
        .read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

impl Contents {
    /// Checks that `bytes` are a whole book for `rules`.
    pub fn decode(bytes: &[u8], rules: &str) -> Result<Arc<Self>, BookError> {
        let rest = match bytes.strip_prefix(MAGIC) {
            Some(rest) => rest,
            None if MAGIC.starts_with(bytes) => return Err(BookError::Truncated),
            None => return Err(BookError::NotABook),
        };
        let (version, rest) = rest.split_first_chunk().ok_or(BookError::Truncated)?;
        match u16::from_le_bytes(*version) {
            0 => return Err(BookError::Damaged),
            VERSION => {}
            newer => return Err(BookError::Newer(newer)),
        }
        let (length, rest) = rest.split_first_chunk().ok_or(BookError::Truncated)?;
        if (bytes.len() as u64) < u64::from_le_bytes(*length) {
            return Err(BookError::Truncated);
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(BookError::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(BookError::Damaged);
        }
        let contents = Self::decode_body(body).ok_or(BookError::Damaged)?;
        if contents.rules != rules {
            return Err(BookError::WrongGame {
                expected: rules.into(),
                found: contents.rules,
            });
        }
        Ok(Arc::new(contents))
    }

    fn decode_body(mut body: &[u8]) -> Option<Self> {
        let rules = take_text(&mut body)?;
        let plies = take_number(&mut body)?.try_into().ok()?;
        let entries = body.to_vec();
        let mut index = Vec::new();
        let mut len = 0;
        let mut id = 0_u128;
        while !body.is_empty() {
            let step = take_number(&mut body).filter(|&step| step > 0 || len == 0)?;
            id = id.checked_add(step)?;
            if len % INDEX_STEP == 0 {
                index.push((id, entries.len() - body.len()));
            }
            take_score(&mut body)?;
            len += 1;
        }
        Some(Self {
            rules,
            plies,
            len,
            last_id: id,
            entries,
            index,
        })
    }

    pub fn get(&self, wanted: u128) -> Option<Score> {
        let block = self
            .index
            .partition_point(|&(id, _)| id <= wanted)
            .checked_sub(1)?;
        let (mut id, start) = self.index[block];
        let mut rest = &self.entries[start..];
        while id < wanted {
            take_number(&mut rest)?;
            id += take_number(&mut rest)?;
        }
        take_score(&mut rest).filter(|_| id == wanted)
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

pub fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_number(bytes, text.len() as u128);
    bytes.extend(text.as_bytes());
}

pub fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let length: usize = take_number(bytes)?.try_into().ok()?;
    String::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
}

/// 0 for a draw, 2n + 1 for a win in n plies, 2n + 2 for a loss in n.
pub fn put_score(bytes: &mut Vec<u8>, score: Score) {
    const TOO_FAR_TO_COUNT: u32 = 9_999;
    let plies = score.plies().unwrap_or(TOO_FAR_TO_COUNT);
    let code = if score == Score::DRAW {
        0
    } else {
        2 * plies + 1 + u32::from(score < Score::DRAW)
    };
    put_number(bytes, code.into());
}

pub fn take_score(bytes: &mut &[u8]) -> Option<Score> {
    Some(match u32::try_from(take_number(bytes)?).ok()? {
        0 => Score::DRAW,
        code if code % 2 == 1 => Score::win_in(code / 2),
        code => Score::loss_in(code / 2 - 1),
    })
}
