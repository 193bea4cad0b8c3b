//! Both players' time, and what it was at each earlier move.

use std::time::Duration;

use game_core::Player;

/// A Fischer clock. It is told the time spent, and reads none itself.
pub struct GameClock {
    increment: Duration,
    /// Each player's time as this turn began.
    left: [Duration; 2],
    /// The same for each earlier turn.
    earlier: Vec<[Duration; 2]>,
    /// What the player to move has spent on this turn.
    spent: Duration,
}

impl GameClock {
    pub fn new((time, increment): (Duration, Duration)) -> Self {
        Self {
            increment,
            left: [time; 2],
            earlier: Vec::new(),
            spent: Duration::ZERO,
        }
    }

    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// Each player's time, while `mover` is to move.
    pub fn left(&self, mover: Player) -> [Duration; 2] {
        let mut left = self.left;
        left[mover.index()] = left[mover.index()].saturating_sub(self.spent);
        left
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    pub fn has_run_out(&self, mover: Player) -> bool {
        self.spent > self.left[mover.index()]
    }

    pub fn end_turn(&mut self, mover: Player) {
        self.earlier.push(self.left);
        self.left = self.left(mover);
        self.left[mover.index()] = self.left[mover.index()].saturating_add(self.increment);
        self.spent = Duration::ZERO;
    }

    /// Goes back to the start of the turn after `plies` moves, which may be this one.
    pub fn rewind(&mut self, plies: usize) {
        self.left = self.earlier.get(plies).copied().unwrap_or(self.left);
        self.earlier.truncate(plies);
        self.spent = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use game_core::Player::{First, Second};

    use super::*;

    #[test]
    fn it_runs_down_gains_its_increment_and_rewinds() {
        let secs = Duration::from_secs;
        let mut clock = GameClock::new((secs(10), secs(1)));
        clock.spend(secs(4));
        clock.end_turn(First);
        clock.spend(secs(10));
        assert!(!clock.has_run_out(Second));
        clock.spend(secs(1));
        assert!(clock.has_run_out(Second));
        assert_eq!(clock.left(Second), [secs(7), secs(0)]);
        clock.rewind(1);
        assert_eq!(clock.left(Second), [secs(7), secs(10)]);
        clock.rewind(0);
        assert_eq!(clock.left(First), [secs(10); 2]);
    }
}
