//! Games as a user would write them, and wrappers that hide their hints.

pub mod amazons;
pub mod chess;
mod chess_evaluation;
pub mod dobutsu;
pub mod domineering;
pub mod plain;
pub mod quixo;
pub mod recorded;
pub mod stripped;
#[cfg(test)]
mod tests;
pub mod ultimate;
pub mod ur;
pub mod without;

/// The place of each set bit, in rising order.
fn ones(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        place
    })
}
