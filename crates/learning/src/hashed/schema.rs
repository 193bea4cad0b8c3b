//! The map from a record to cells, and its incremental evaluation.
//!
//! Each bit or number of the record adds a *code* to one cell. A cell's sum of codes picks its
//! state. Consecutive positions differ little, so only the bits that have changed are read.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use game_core::Player;

use super::recorder::{ABSENT, Gap, Gaps, MAX_RECORD, Recorder};
use crate::board::scanner::Shape;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub shape: Shape,
    pub record_len: usize,
    pub gaps: Vec<(u16, Gap)>,
    /// What each of these bits adds when it is set.
    pub bits: Vec<(u32, Effect)>,
    pub probes: Vec<Probe>,
    /// For the grid, then for each extra cell: the least sum of codes in each state, ascending.
    pub states: Vec<Vec<u16>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub cell: u16,
    pub code: u16,
}

/// A few numbers, such as a piece's column, row and kind, that together pick an effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub digits: Vec<Digit>,
    /// Indexed by the digits, with the first as the most significant.
    pub effects: Vec<Effect>,
}

/// A number of the record, as its distance above `least`, clamped to below `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digit {
    pub offset: u16,
    /// From 1 to 8.
    pub bytes: u8,
    pub least: u64,
    pub count: u16,
}

impl Digit {
    #[inline]
    pub fn read(self, record: &[u8]) -> usize {
        let unused = 64 - 8 * u32::from(self.bytes);
        let above = word(record, self.offset.into()).wrapping_sub(self.least) << unused >> unused;
        let last = u64::from(self.count - 1);
        // Numbers wrap around, so one that is out of range goes to the nearer end.
        let is_below = above > last && (u64::MAX >> unused) - above < above - last;
        if is_below {
            0
        } else {
            above.min(last) as usize
        }
    }
}

impl Probe {
    #[inline]
    pub fn effect(&self, record: &[u8]) -> Effect {
        self.effects[index(&self.digits, record)]
    }
}

/// The number that `digits` spell, with the first as the most significant.
#[inline]
pub fn index(digits: &[Digit], record: &[u8]) -> usize {
    digits.iter().fold(0, |index, it| {
        index * usize::from(it.count) + it.read(record)
    })
}

#[inline]
fn word(record: &[u8], offset: usize) -> u64 {
    let bytes = record[offset..].first_chunk();
    u64::from_le_bytes(*bytes.expect("a record has room after its end"))
}

pub fn empty_record() -> Box<[u8; MAX_RECORD]> {
    let zeros = vec![0; MAX_RECORD].into_boxed_slice();
    zeros.try_into().expect("it has that length")
}

/// A schema, arranged for speed.
pub struct Tables {
    pub schema: Schema,
    gaps: Gaps,
    /// The words of the record that are read.
    words: Vec<Word>,
    /// From the first of them to the last.
    read: Range<usize>,
    /// For each cell, where its sums of codes start in `states`, and the greatest of them.
    sums: Vec<(u32, u16)>,
    states: Vec<u8>,
}

struct Word {
    offset: usize,
    /// Its bits that have an effect of their own, and those that belong to probes.
    bits: u64,
    probed: u64,
    effects: [Effect; 64],
    /// The probes of each byte.
    probes: [Vec<u32>; 8],
}

impl Tables {
    pub fn new(schema: Schema) -> Self {
        let mut words = std::collections::BTreeMap::new();
        let blank = |byte: usize| Word {
            offset: byte / 8 * 8,
            bits: 0,
            probed: 0,
            effects: [Effect::default(); 64],
            probes: Default::default(),
        };
        for &(bit, effect) in &schema.bits {
            let byte = bit as usize / 8;
            let word = words.entry(byte / 8).or_insert_with(|| blank(byte));
            word.bits |= 1 << (bit % 64);
            word.effects[bit as usize % 64] = effect;
        }
        for (index, probe) in (0..).zip(&schema.probes) {
            let bytes = |it: &Digit| (usize::from(it.offset)..).take(it.bytes.into());
            for byte in probe.digits.iter().flat_map(bytes) {
                let word = words.entry(byte / 8).or_insert_with(|| blank(byte));
                word.probed |= 0xFF << (byte % 8 * 8);
                word.probes[byte % 8].push(index);
            }
        }

        let mut sums = Vec::new();
        let mut states = Vec::new();
        for (index, codes) in schema.states.iter().enumerate() {
            if index > 0 && *codes == schema.states[index - 1] {
                sums.extend(sums.last().copied());
                continue;
            }
            let greatest = codes[codes.len() - 1];
            let cells = if index == 0 { schema.shape.grid() } else { 1 };
            sums.extend(std::iter::repeat_n((states.len() as u32, greatest), cells));
            let state = |sum| codes[1..].partition_point(|&it| it <= sum) as u8;
            states.extend((0..=greatest).map(state));
        }
        Self {
            gaps: Gaps::new(&schema.gaps),
            read: words.keys().next().map_or(0, |it| 8 * it)
                ..words.keys().next_back().map_or(0, |it| 8 * it + 8),
            words: words.into_values().collect(),
            sums,
            states,
            schema,
        }
    }

    #[inline]
    fn state(&self, cell: usize, sum: u16) -> u8 {
        let (start, greatest) = self.sums[cell];
        self.states[start as usize + usize::from(sum.min(greatest))]
    }
}

/// One thread's state for reading positions.
pub struct Decoder {
    tables: Arc<Tables>,
    record: Box<[u8; MAX_RECORD]>,
    /// For each player to move, the last position that was read.
    sides: [Decoded; 2],
}

#[derive(Clone)]
struct Decoded {
    words: Vec<u64>,
    /// The effect of each probe.
    effects: Vec<Effect>,
    sums: Vec<u16>,
}

impl Decoder {
    /// Also writes the board that the first [`Self::decode`] for each player will update.
    pub fn new(tables: Arc<Tables>, cells: &mut [u8]) -> Self {
        let record = empty_record();
        let probes = tables.schema.probes.iter();
        let mut decoded = Decoded {
            words: vec![0; tables.words.len()],
            effects: probes.map(|it| it.effect(&*record)).collect(),
            sums: vec![0; tables.sums.len()],
        };
        for effect in &decoded.effects {
            let sum = &mut decoded.sums[usize::from(effect.cell)];
            *sum = sum.wrapping_add(effect.code);
        }
        for (cell, &sum) in decoded.sums.iter().enumerate() {
            cells[cell] = tables.state(cell, sum);
        }
        Self {
            tables,
            record,
            sides: [decoded.clone(), decoded],
        }
    }

    /// Fills the record from `game`. Returns whether it fits.
    #[inline(always)]
    pub fn record(&mut self, game: &impl Hash) -> bool {
        #[inline(always)]
        fn fill<const GAPS: bool>(decoder: &mut Decoder, game: &impl Hash) -> usize {
            let mut recorder = Recorder::<GAPS> {
                record: &mut decoder.record,
                gaps: &decoder.tables.gaps,
                offset: 0,
            };
            game.hash(&mut recorder);
            recorder.offset
        }
        let len = self.tables.schema.record_len;
        if self.tables.schema.gaps.is_empty() {
            return fill::<false>(self, game) == len;
        }
        self.record[self.tables.read.clone()].fill(ABSENT);
        fill::<true>(self, game) == len
    }

    /// Updates `cells`, the last board with `mover` to move, to the record.
    #[inline(always)]
    pub fn decode(&mut self, mover: Player, cells: &mut [u8]) {
        let (tables, record) = (&*self.tables, &*self.record);
        let side = &mut self.sides[mover.index()];
        let mut add = |Effect { cell, code }, is_removal: bool| {
            let cell = usize::from(cell);
            let code = if is_removal {
                code.wrapping_neg()
            } else {
                code
            };
            side.sums[cell] = side.sums[cell].wrapping_add(code);
            cells[cell] = tables.state(cell, side.sums[cell]);
        };
        for (old, read) in side.words.iter_mut().zip(&tables.words) {
            let new = word(record, read.offset);
            let changed = std::mem::replace(old, new) ^ new;
            if changed == 0 {
                continue;
            }
            let mut bits = changed & read.bits;
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize % 64;
                bits &= bits - 1;
                add(read.effects[bit], new >> bit & 1 == 0);
            }
            let mut probed = changed & read.probed;
            while probed != 0 {
                let byte = probed.trailing_zeros() as usize / 8 % 8;
                probed &= !(0xFF << (8 * byte));
                for &index in &read.probes[byte] {
                    let effect = tables.schema.probes[index as usize].effect(record);
                    add(
                        std::mem::replace(&mut side.effects[index as usize], effect),
                        true,
                    );
                    add(effect, false);
                }
            }
        }
    }
}
