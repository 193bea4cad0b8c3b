//! The bytes of a schema.

use super::numbers::{Writer, take, take_list};
use crate::board::scanner::Shape;
use crate::hashed::recorder::{Gap, MAX_RECORD, SIZE_BYTES, VARIANTS};
use crate::hashed::schema::{Digit, Effect, Probe, Schema};

/// A limit on what a crafted file can cost. No real schema comes near it.
const MAX_SUMS: usize = 1 << 22;

pub fn put(out: &mut Writer, schema: &Schema) {
    let put_effect = |out: &mut Writer, effect: &Effect| out.all([effect.cell, effect.code]);
    out.number(schema.record_len);
    out.list(&schema.states, |out, codes| {
        out.list(codes, |out, &it| out.number(it))
    });
    out.list(&schema.gaps, |out, (offset, gap)| {
        out.number(*offset);
        match *gap {
            Gap::List { capacity, element } => out.all([0, capacity, element]),
            Gap::Enum(skips) => out.all([1].into_iter().chain(skips)),
        }
    });
    out.list(&schema.bits, |out, (bit, effect)| {
        out.number(*bit);
        put_effect(out, effect);
    });
    out.list(&schema.probes, |out, probe| {
        out.list(&probe.digits, |out, it| {
            out.all([it.offset.into(), it.bytes.into(), it.least, it.count.into()]);
        });
        out.list(&probe.effects, put_effect);
    });
}

/// `shape` is that of the grid, to which this adds the extra cells.
pub fn take_schema(bytes: &mut &[u8], mut shape: Shape) -> Option<Schema> {
    let record_len: usize = take(bytes).filter(|&len| len <= MAX_RECORD - SIZE_BYTES)?;
    let states = take_list(bytes, |bytes| {
        let codes: Vec<u16> = take_list(bytes, take)?;
        ((1..=255).contains(&codes.len()) && codes.is_sorted()).then_some(codes)
    })?;
    shape.extras = states.len().checked_sub(1)?;
    let sums = states.chunk_by(Vec::eq).filter_map(|it| it[0].last());
    let sums: usize = sums.map(|&it| usize::from(it)).sum();
    if shape.check_size().is_err() || sums > MAX_SUMS || states[0].len() != shape.states.into() {
        return None;
    }
    let take_effect = |bytes: &mut &[u8]| {
        Some(Effect {
            cell: take(bytes).filter(|&cell| usize::from(cell) < shape.cells())?,
            code: take(bytes)?,
        })
    };
    let take_bit = |bytes: &mut &[u8]| {
        let bit: u32 = take(bytes).filter(|&bit| bit as usize / 8 < record_len)?;
        Some((bit, take_effect(bytes)?))
    };
    let take_probe = |bytes: &mut &[u8]| {
        let digits = take_list(bytes, |bytes| take_digit(bytes, record_len))?;
        let effects = take_list(bytes, take_effect)?;
        let counts = digits.iter().map(|it| usize::from(it.count));
        (counts.fold(1, usize::saturating_mul) == effects.len())
            .then_some(Probe { digits, effects })
    };
    Some(Schema {
        shape,
        record_len,
        gaps: take_list(bytes, |bytes| Some((take(bytes)?, take_gap(bytes)?)))?,
        bits: take_list(bytes, take_bit)?,
        probes: take_list(bytes, take_probe)?,
        states,
    })
}

fn take_gap(bytes: &mut &[u8]) -> Option<Gap> {
    if take::<u8>(bytes)? == 0 {
        let (capacity, element): (u16, u16) = (take(bytes)?, take(bytes)?);
        let fits = usize::from(capacity) * usize::from(element) < MAX_RECORD;
        return fits.then_some(Gap::List { capacity, element });
    }
    let skips: Option<Vec<u16>> = (0..VARIANTS).map(|_| take(bytes)).collect();
    Some(Gap::Enum(skips?.try_into().ok()?))
}

fn take_digit(bytes: &mut &[u8], record_len: usize) -> Option<Digit> {
    let digit = Digit {
        offset: take(bytes)?,
        bytes: take(bytes).filter(|width| (1..=8).contains(width))?,
        least: take(bytes)?,
        count: take(bytes).filter(|&count| count > 0)?,
    };
    (usize::from(digit.offset) + usize::from(digit.bytes) <= record_len).then_some(digit)
}
