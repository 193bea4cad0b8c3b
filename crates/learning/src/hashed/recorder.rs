//! The two `Hasher`s: one lists what `Hash` writes, and the other fills a record with it.
//!
//! A derived `Hash` writes each field in order. It writes an enum's variant as an `isize` before its
//! payload, a list's length as a `usize` before its elements, and a list of integers in one piece.

use std::hash::Hasher;

/// The most bytes in a record.
pub const MAX_RECORD: usize = 1 << 16;
/// The bytes of an `isize` and a `usize` in a record, on any platform.
pub const TAG_BYTES: usize = 2;
pub const SIZE_BYTES: usize = 8;
/// What fills a gap. Every number reads it as -1.
pub const ABSENT: u8 = 0xFF;
/// Later variants of an enum must have the payload of the last of these.
pub const VARIANTS: usize = 16;

/// One call of a `Hasher`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// An integer of so many bytes.
    Integer(u8),
    /// An `isize`, which is usually an enum's variant.
    Tag(u8),
    /// A `usize`, which may be a list's length.
    Size(u32),
    /// So many bytes in one piece.
    Bytes(u32),
}

/// All that `Hash` wrote for one position.
#[derive(Default)]
pub struct Tokens {
    pub tokens: Vec<Token>,
    pub bytes: Vec<u8>,
}

impl Tokens {
    pub fn is_too_large(&self) -> bool {
        self.bytes.len() > MAX_RECORD
    }

    fn push(&mut self, token: Token, bytes: &[u8]) {
        if !self.is_too_large() {
            self.tokens.push(token);
            self.bytes.extend(bytes.iter().take(MAX_RECORD + 1));
        }
    }

    /// Makes the same calls of `hasher`.
    pub fn replay(&self, hasher: &mut impl Hasher) {
        let mut rest = &self.bytes[..];
        let mut take = |len| rest.split_off(..len).expect("each token has its bytes");
        for &token in &self.tokens {
            match token {
                Token::Integer(width) => hasher.write(take(width.into())),
                Token::Bytes(len) => hasher.write(take(len as usize)),
                Token::Tag(_) => hasher.write_isize(number(take(TAG_BYTES)) as i16 as isize),
                Token::Size(_) => hasher.write_usize(number(take(SIZE_BYTES)) as usize),
            }
        }
    }
}

/// Up to 16 bytes as a little-endian number.
pub fn number(bytes: &[u8]) -> u128 {
    let bytes = bytes.iter().rev();
    bytes.fold(0, |number, &byte| number << 8 | u128::from(byte))
}

#[inline(always)]
fn variant(tag: isize) -> usize {
    (tag as usize).min(VARIANTS - 1)
}

/// Sign extension keeps `usize::MAX`, a common "nowhere", the same on 32 and 64 bits.
#[inline(always)]
fn size_bytes(size: usize) -> [u8; SIZE_BYTES] {
    (size as isize as i64).to_le_bytes()
}

/// The methods for integers, which are little-endian on every platform. Signed ones call these.
macro_rules! integers {
    ($write:expr) => {
        integers!($write; write_u8 u8, write_u16 u16, write_u32 u32, write_u64 u64, write_u128 u128);
    };
    ($write:expr; $($method:ident $type:ty),*) => {
        $(#[inline(always)]
        fn $method(&mut self, integer: $type) {
            $write(self, &integer.to_le_bytes());
        })*

        fn finish(&self) -> u64 {
            0
        }
    };
}

impl Hasher for Tokens {
    integers!(|this: &mut Self, bytes: &[u8]| this.push(Token::Integer(bytes.len() as u8), bytes));

    fn write(&mut self, bytes: &[u8]) {
        self.push(Token::Bytes(bytes.len() as u32), bytes);
    }

    fn write_isize(&mut self, tag: isize) {
        self.push(Token::Tag(variant(tag) as u8), &(tag as i16).to_le_bytes());
    }

    fn write_usize(&mut self, size: usize) {
        let token = Token::Size(size.try_into().unwrap_or(u32::MAX));
        self.push(token, &size_bytes(size));
    }
}

/// The unused bytes after a tag or a length. A payload or a list ends where the longest would, so
/// what follows has one offset in every position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    /// So many for each variant.
    Enum([u16; VARIANTS]),
    /// `(capacity - length) * element` of them.
    List { capacity: u16, element: u16 },
}

/// The gaps, by the offset of their tag or length.
#[derive(Default)]
pub struct Gaps {
    enums: Vec<[u16; VARIANTS]>,
    lists: Vec<(u16, u16)>,
}

impl Gaps {
    pub fn new(gaps: &[(u16, Gap)]) -> Self {
        fn entry<T: Clone + Default>(table: &mut Vec<T>, offset: u16) -> &mut T {
            let offset = usize::from(offset);
            table.resize(table.len().max(offset + 1), T::default());
            &mut table[offset]
        }
        let mut this = Self::default();
        for (offset, gap) in gaps {
            match *gap {
                Gap::Enum(skips) => *entry(&mut this.enums, *offset) = skips,
                Gap::List { capacity, element } => {
                    *entry(&mut this.lists, *offset) = (capacity, element);
                }
            }
        }
        this
    }
}

/// Fills a record. Without `GAPS`, every offset is known when the game is compiled.
pub struct Recorder<'a, const GAPS: bool> {
    pub record: &'a mut [u8; MAX_RECORD],
    pub gaps: &'a Gaps,
    /// A position that fits the record leaves this at its length.
    pub offset: usize,
}

impl<const GAPS: bool> Hasher for Recorder<'_, GAPS> {
    integers!(Self::write);

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let end = self.offset.wrapping_add(bytes.len());
        if let Some(place) = self.record.get_mut(self.offset..end) {
            place.copy_from_slice(bytes);
        }
        self.offset = end;
    }

    #[inline(always)]
    fn write_isize(&mut self, tag: isize) {
        let skips = self.gaps.enums.get(self.offset).filter(|_| GAPS);
        self.write(&(tag as i16).to_le_bytes());
        self.offset += skips.map_or(0, |skips| skips[variant(tag)].into());
    }

    #[inline(always)]
    fn write_usize(&mut self, size: usize) {
        let list = self.gaps.lists.get(self.offset).filter(|_| GAPS);
        self.write(&size_bytes(size));
        if let Some(&(capacity, element @ 1..)) = list {
            let unused = usize::from(capacity).checked_sub(size);
            self.offset += unused.map_or(MAX_RECORD, |it| it * usize::from(element));
        }
    }
}
