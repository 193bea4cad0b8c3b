//! Spot-checks a journal whose fingerprint is missing or in doubt, by solving some positions again.

use std::collections::HashMap;

use super::journal::Solved;
use super::listing::Listing;
use super::parameters::{AUDIT_DIVISOR, MIN_AUDIT_NODES};
use super::positions::Listed;
use crate::machinery::book::BookError;
use crate::machinery::table::Table;

/// Whether any of `records` is found to be false. The last ply comes first, as the cheapest.
pub fn contradicts(
    records: &[Solved],
    levels: &[Vec<Listed>],
    listing: &Listing<'_>,
    table: &mut Table,
) -> Result<bool, BookError> {
    let spent = (records.iter()).fold(0_u64, |sum, it| sum.saturating_add(it.nodes));
    let mut nodes_left = MIN_AUDIT_NODES.max(spent / AUDIT_DIVISOR);
    let scores: HashMap<_, _> = records.iter().map(|it| (it.id, it.score)).collect();
    for &position in levels.iter().rev().flatten() {
        let Some(&stored) = scores.get(&position.id) else {
            continue;
        };
        let limits = listing.limits.clone().nodes(nodes_left);
        match listing.positions.solve(position, table, None, &limits) {
            Some(found) if found.score != stored => return Ok(true),
            Some(found) => nodes_left = nodes_left.saturating_sub(found.nodes),
            None if limits.is_stopped() => return Err(BookError::Stopped),
            None => break,
        }
    }
    Ok(false)
}
