//! Functions that searches need to be quick, and the same on every platform.

use std::f32::consts::LN_2;

/// The natural logarithm of `x >= 1`, to within 0.06 and never 0 (Mitchell, 1962).
///
/// A float's bits are its exponent followed by a linear fraction, which is nearly its base-2
/// logarithm. Unlike `f32::ln`, this is the same on every platform.
#[inline]
pub fn fast_ln(x: f32) -> f32 {
    let fixed_point = x.max(1.0).to_bits() - 1.0_f32.to_bits() + 1;
    fixed_point as f32 * (LN_2 / (1 << 23) as f32)
}

/// Turns random bits into a number below `count`, or 0 if that is 0.
#[inline]
pub fn below(count: u64, bits: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// The first item with the greatest `key`. Unlike `max_by_key`, it compares floats too.
pub fn first_max<T, K: PartialOrd>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Option<T> {
    items.reduce(|best, next| if key(&next) > key(&best) { next } else { best })
}
