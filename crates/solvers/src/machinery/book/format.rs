//! The bytes of a book, as `docs/books.md` specifies them. Every version must stay readable.

use std::sync::Arc;

use game_core::{Score, StableId};
use game_support::file::{Envelope, EnvelopeError, put_number, put_text, take_number, take_text};

use super::error::BookError;
use super::fingerprint::Fingerprint;

pub const ENVELOPE: Envelope = Envelope {
    magic: *b"GAMEBOOK",
    version: 2,
};
/// A look-up decodes at most this many entries.
const INDEX_STEP: usize = 16;

/// What a book is being built for.
pub struct Rules {
    pub name: String,
    pub fingerprint: Fingerprint,
}

impl Rules {
    pub fn of<G: StableId>(start: &G) -> Self {
        Self {
            name: start.rules_id(),
            fingerprint: Fingerprint::of(start),
        }
    }
}

/// A checked book. The entries stay packed, with an index into them.
pub struct Contents {
    pub rules: String,
    /// Version 1 has none.
    pub fingerprint: Option<Fingerprint>,
    pub plies: u16,
    pub len: usize,
    pub last_id: u128,
    entries: Vec<u8>,
    /// For every sixteenth entry: its id, and where its score starts.
    index: Vec<(u128, usize)>,
}

/// Encodes a book of `scores`, which must be in ascending order of id.
pub fn encode(
    rules: &Rules,
    plies: u16,
    scores: impl IntoIterator<Item = (u128, Score)>,
) -> Vec<u8> {
    let mut bytes = Vec::new();
    put_text(&mut bytes, &rules.name);
    rules.fingerprint.put(&mut bytes);
    put_number(&mut bytes, plies.into());
    let mut previous = 0;
    for (id, score) in scores {
        put_number(&mut bytes, id - previous);
        put_score(&mut bytes, score);
        previous = id;
    }
    ENVELOPE.seal(&bytes)
}

impl Contents {
    /// Checks that `bytes` are a whole book for `rules`.
    pub fn decode(bytes: &[u8], rules: &str) -> Result<Arc<Self>, BookError> {
        let (version, body) = ENVELOPE.open(bytes).map_err(|error| match error {
            EnvelopeError::Foreign => BookError::NotABook,
            EnvelopeError::Newer(version) => BookError::Newer(version),
            EnvelopeError::Truncated => BookError::Truncated,
            EnvelopeError::Damaged => BookError::Damaged,
        })?;
        let contents = Self::decode_body(version, body).ok_or(BookError::Damaged)?;
        if contents.rules != rules {
            return Err(BookError::WrongGame {
                expected: rules.into(),
                found: contents.rules,
            });
        }
        Ok(Arc::new(contents))
    }

    fn decode_body(version: u16, mut body: &[u8]) -> Option<Self> {
        let rules = take_text(&mut body)?;
        let fingerprint = match version {
            1 => None,
            _ => Some(Fingerprint::take(&mut body)?),
        };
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
            fingerprint,
            plies,
            len,
            last_id: id,
            entries,
            index,
        })
    }

    /// The ids of all its positions.
    pub fn ids(&self) -> impl Iterator<Item = u128> {
        let mut rest = &self.entries[..];
        let mut id = 0;
        std::iter::from_fn(move || {
            id += take_number(&mut rest)?;
            take_number(&mut rest).map(|_| id)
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
