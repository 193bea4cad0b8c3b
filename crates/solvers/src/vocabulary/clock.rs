//! Time management: how much of a game clock one move gets.

use std::time::Duration;

/// Kept back for what a search cannot control, such as waiting for a core on a busy machine.
const RESERVE: Duration = Duration::from_millis(50);
/// Each move takes `(left - RESERVE) / MOVES_TO_GO`, as if this many moves were left.
const MOVES_TO_GO: u32 = 20;
/// Each move also takes `left / RESERVE_MOVES`, so that it still searches when only the reserve is
/// left. After 500 such moves, 60% of the reserve is still there.
const RESERVE_MOVES: u32 = 1_000;

/// One player's side of a Fischer clock.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub left: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl Clock {
    /// The time to spend on this move.
    pub fn share(self) -> Duration {
        let spare = self.left.saturating_sub(RESERVE);
        // The increment comes only after the move, so it is borrowed from the spare time.
        let advance = self.increment.min(spare / 2);
        spare / MOVES_TO_GO + advance + self.left / RESERVE_MOVES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// The time left after `moves` moves that each overrun their share; `None` if the flag falls.
    fn simulate(mut clock: Clock, moves: u32, overrun: Duration) -> Option<Duration> {
        for _ in 0..moves {
            let left = clock.left.checked_sub(clock.share() + overrun)?;
            clock.left = left.saturating_add(clock.increment);
        }
        Some(clock.left)
    }

    #[test]
    fn a_long_game_leaves_enough_to_survive_a_stall() {
        for left in [
            60 * MS,
            100 * MS,
            10_000 * MS,
            7_200_000 * MS,
            Duration::MAX,
        ] {
            for increment in [Duration::ZERO, MS, 100_000 * MS, Duration::MAX] {
                let clock = Clock { left, increment };
                for moves in [0, 1, 30, 500] {
                    let left = simulate(clock, moves, MS / 50).unwrap();
                    let share = Clock { left, increment }.share();
                    assert!(share + 20 * MS < left, "{clock:?} after {moves} moves");
                }
            }
        }
    }

    #[test]
    fn a_tiny_amount_is_never_used_up() {
        for nanos in [1, 999, 1_000, 1_000_000, 50_000_001] {
            for increment in [Duration::ZERO, Duration::MAX] {
                let left = Duration::from_nanos(nanos);
                let clock = Clock { left, increment };
                assert!(clock.share() <= left / 100, "{clock:?}");
                assert!(simulate(clock, 5_000, Duration::ZERO) > Some(Duration::ZERO));
            }
        }
    }

    #[test]
    fn a_game_of_usual_length_uses_most_of_the_time() {
        for increment in [Duration::ZERO, 100 * MS] {
            let left = 10_000 * MS;
            let unused = simulate(Clock { left, increment }, 40, Duration::ZERO).unwrap();
            assert!(left / 20 < unused && unused < left / 5, "{unused:?}");
        }
    }
}
