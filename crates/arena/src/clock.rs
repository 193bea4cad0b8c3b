//! The time that one player takes over a game.

use std::time::Duration;

use solvers::Limits;
use web_time::Instant;

/// The time spent thinking, and the number of moves.
pub type Usage = (Duration, u64);

#[derive(Clone, Copy)]
pub struct Clock {
    /// The time left and the increment, if the match has a clock.
    limit: Option<(Duration, Duration)>,
    pub usage: Usage,
}

impl Clock {
    pub const fn new(limit: Option<(Duration, Duration)>) -> Self {
        Self {
            limit,
            usage: (Duration::ZERO, 0),
        }
    }

    /// Runs `search` within `limits` and this clock. `None` if it oversteps the clock.
    pub fn time<T>(&mut self, limits: &Limits, search: impl FnOnce(&Limits) -> T) -> Option<T> {
        let mut limits = limits.clone();
        if let Some((left, increment)) = self.limit {
            limits = limits.clock(left, increment);
        }
        let began = Instant::now();
        let found = search(&limits);
        let spent = began.elapsed();
        self.usage = total([self.usage, (spent, 1)]);
        if let Some((left, increment)) = &mut self.limit {
            *left = left.checked_sub(spent)?.saturating_add(*increment);
        }
        Some(found)
    }
}

pub fn total(usages: impl IntoIterator<Item = Usage>) -> Usage {
    let add = |sum: Usage, (time, moves)| (sum.0 + time, sum.1 + moves);
    usages.into_iter().fold((Duration::ZERO, 0), add)
}

/// The mean time for a move.
pub fn time_per_move((time, moves): Usage) -> Duration {
    time.div_f64(moves.max(1) as f64)
}
