//! Chooses the goal of each null-window search.
//!
//! As in MTD(f) (Plaat, Schaeffer, Pijls and de Bruin, 1996), the first goal is a guess, and each
//! later one lies next to the last result, where the table helps most. If results keep falling on
//! one side, the steps grow, so that a game of many points takes few searches.
//!
//! The work comes in growing rounds. Each restarts the search and keeps only the table, so that the
//! guess and the move ordering near the root get effort in proportion to the proof's cost so far.

use game_core::MarginBounds;

use crate::searches::exact::parameters::{MARGIN_ROUND_GROWTH, MIN_MARGIN_NODES_SPENT, UNIT_STEPS};

pub struct Goals {
    first: i32,
    last: Option<i32>,
    /// How many goals in a row were reached, or if negative, missed.
    streak: i32,
    /// The node counts at the start, and at the end of this round.
    start: u64,
    round_end: u64,
}

impl Goals {
    /// `nodes` is the search's node count, here and below.
    pub const fn new(nodes: u64) -> Self {
        Self {
            first: 0,
            last: None,
            streak: 0,
            start: nodes,
            round_end: nodes,
        }
    }

    /// Begins a round if the last is over. If a new guess would help, returns its node budget.
    pub fn begin_round(&mut self, nodes: u64) -> Option<u64> {
        if nodes < self.round_end {
            return None;
        }
        let spent = (nodes - self.start).max(MIN_MARGIN_NODES_SPENT);
        self.round_end = nodes.saturating_add(spent.saturating_mul(MARGIN_ROUND_GROWTH));
        (self.streak == 0).then_some(spent / 2)
    }

    pub const fn nodes_left(&self, nodes: u64) -> u64 {
        self.round_end.saturating_sub(nodes)
    }

    pub fn restart_from(&mut self, guess: f32) {
        self.first = guess.ceil() as i32;
        self.last = None;
    }

    /// A goal above the lower bound and at most the upper one; `None` once those have met.
    pub fn next(&mut self, bounds: MarginBounds) -> Option<i32> {
        let lower = i64::from(bounds.lower());
        let upper = i64::from(bounds.upper());
        if lower >= upper {
            return None;
        }
        let step = |streak: i32| {
            (1_i64 << (streak - UNIT_STEPS).clamp(0, 32)).min((upper - lower + 1) / 2)
        };
        let goal = match self.last {
            None => self.first.into(),
            Some(last) if bounds.lower() >= last => {
                self.streak = self.streak.max(0) + 1;
                lower + step(self.streak)
            }
            Some(last) if bounds.upper() < last => {
                self.streak = self.streak.min(0) - 1;
                upper + 1 - step(-self.streak)
            }
            // The search only paused.
            Some(last) => last.into(),
        };
        self.last = Some(goal.clamp(lower + 1, upper) as i32);
        self.last
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_margin_is_found_in_few_searches_that_each_prove_only_their_goal() {
        for (margin, most) in [
            (0, 2),
            (3, 6),
            (-64, 40),
            (i32::MAX, 800),
            (-1_234_567_890, 800),
        ] {
            let mut bounds = MarginBounds::UNKNOWN;
            let mut goals = Goals::new(0);
            let mut searches = 0;
            while let Some(goal) = goals.next(bounds) {
                searches += 1;
                bounds = bounds.intersect(if margin >= goal {
                    MarginBounds::at_least(goal)
                } else {
                    MarginBounds::at_most(goal - 1)
                });
            }
            assert_eq!(bounds.margin(), Some(margin));
            assert!(searches <= most, "{searches} searches for {margin}");
        }
    }
}
