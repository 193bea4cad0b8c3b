//! Arithmetic on proven scores and their bounds.

use std::ops::Neg;

use game_core::{Bounds, Player, Score};

/// The widest bounds of an unfinished position.
pub const UNFINISHED: Bounds = Bounds::new(Score::loss_in(1), Score::win_in(1));

/// Turns `owner`'s bounds, score or evaluation into `viewer`'s.
///
/// This is negamax's change of sign. Turns need not alternate, so it depends on the players.
#[inline]
pub fn seen_by<T: Neg<Output = T>>(viewer: Player, owner: Player, value: T) -> T {
    if viewer == owner { value } else { -value }
}

/// The least score that beats `score`.
#[inline]
pub fn just_above(score: Score) -> Score {
    Score::from_rank(score.rank() + 1)
}

/// The least score that a player needs after a move for it to be worth `score` before the move.
#[inline]
pub fn needed_after_move(score: Score) -> Score {
    let rank = score.rank();
    Score::from_rank(rank + i16::from(rank > 1) - i16::from(rank < 0))
}

/// The same bounds seen from one move later: the inverse of [`Bounds::delayed`].
#[inline]
pub fn advanced(bounds: Bounds) -> Bounds {
    Bounds::new(
        needed_after_move(bounds.lower()),
        -needed_after_move(-bounds.upper()),
    )
}

/// The bounds of a player who may choose between two moves.
#[inline]
pub fn best_of(a: Bounds, b: Bounds) -> Bounds {
    Bounds::new(a.lower().max(b.lower()), a.upper().max(b.upper()))
}

/// Bounds in one word, so that threads read and write both ends together.
#[inline]
pub fn pack_bounds(bounds: Bounds) -> u32 {
    u32::from(bounds.lower().rank() as u16) | u32::from(bounds.upper().rank() as u16) << 16
}

#[inline]
pub fn unpack_bounds(word: u32) -> Bounds {
    Bounds::new(
        Score::from_rank(word as i16),
        Score::from_rank((word >> 16) as i16),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_needed_after_a_move_is_the_least_that_will_do() {
        for goal in (-9_999..=9_999).map(Score::from_rank) {
            let needed = needed_after_move(goal);
            assert!(needed.delayed() >= goal, "{goal}");
            let less = Score::from_rank(needed.rank() - 1);
            assert!(less.delayed() < goal, "{goal}");
            assert_eq!(advanced(Bounds::exact(goal)).delayed(), Bounds::exact(goal));
        }
    }
}
