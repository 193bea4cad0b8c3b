//! Chooses the goal of each null-window search.
//!
//! As in MTD(f) (Plaat, Schaeffer, Pijls and de Bruin, 1996), a goal lies next to the last result,
//! where the table helps most. While results keep falling on one side, the steps grow, so that a
//! game of many points takes few searches.

use game_core::MarginBounds;

pub struct Goals {
    last: Option<i32>,
    /// How many goals in a row were reached, or if negative, missed.
    streak: i32,
}

impl Goals {
    pub const fn new() -> Self {
        Self {
            last: None,
            streak: 0,
        }
    }

    /// A goal above the lower bound and at most the upper one; `None` once those have met.
    pub fn next(&mut self, bounds: MarginBounds) -> Option<i32> {
        let lower = i64::from(bounds.lower());
        let upper = i64::from(bounds.upper());
        if lower >= upper {
            return None;
        }
        let step = |streak: i32| (1_i64 << (streak - 2).clamp(0, 32)).min((upper - lower + 1) / 2);
        let goal = match self.last {
            None => 0,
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
            (i32::MAX, 600),
            (-1_234_567_890, 600),
        ] {
            let mut bounds = MarginBounds::UNKNOWN;
            let mut goals = Goals::new();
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
