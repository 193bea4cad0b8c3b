//! Chooses the goal of each null-window search.
//!
//! Like MTD(f) (Plaat, Schaeffer, Pijls and de Bruin, 1996), it narrows the root's bounds until
//! they meet, and relies on the table so that no search repeats another's work. Two kinds of goal
//! take turns, in rounds of growing effort:
//!
//! - *Distant* goals find the outcome, and then whether the winner can be any quicker.
//! - *Near* goals test for the nearest win or loss still possible, as a mate search does. A quick
//!   win is cheap to find that way, and slow to reach from the far end.

use game_core::{Bounds, Guess, Score};

use crate::machinery::budget::Budget;
use crate::machinery::score::just_above;

/// The nodes for distant goals in the first round.
const FIRST_ROUND: u64 = 2_000;
const GROWTH: u64 = 4;
/// Distant goals get this many times the nodes of near ones.
const DISTANT_SHARE: u64 = 16;
/// Without limits from the caller, the search of a game that has shown an endless line ends here.
const ENDLESS_GAME_NODES: u64 = 4_000_000;

/// A goal, and the nodes to spend on it. If they run out, the table keeps the finished parts.
pub struct Goal {
    pub score: Score,
    pub nodes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Looks for a move that achieves what a hint or the book promised.
    Promised,
    Near,
    Distant,
    /// A line has reached the ply limit, so only near goals can still be proven.
    NearOnly,
}

pub struct Goals {
    phase: Phase,
    /// The node count at which the phase ends.
    phase_end: u64,
    round: u64,
    /// The game's opinion of the position, which says which outcome to test first.
    guess: Option<Guess>,
    /// A score that is known to be within reach.
    promised: Score,
}

impl Goals {
    pub fn new(budget: &Budget, guess: Option<Guess>, promised: Score) -> Self {
        Self {
            phase: Phase::Promised,
            phase_end: budget.nodes() + FIRST_ROUND / DISTANT_SHARE,
            round: FIRST_ROUND,
            guess,
            promised,
        }
    }

    /// The next goal between `bounds`, which have not met; `None` if no more can be proven.
    pub fn next(&mut self, bounds: Bounds, budget: &Budget) -> Option<Goal> {
        while !budget.is_spent() {
            let score = match self.phase {
                Phase::Promised => Some(self.promised).filter(|&score| score > bounds.lower()),
                Phase::Near | Phase::NearOnly => near_goal(bounds, budget.limits().ply_limit()),
                Phase::Distant => Some(distant_goal(bounds, self.guess).max(self.promised)),
            };
            let nodes = self.phase_end.saturating_sub(budget.nodes());
            if let Some(score) = score.filter(|_| nodes > 0) {
                return Some(Goal { score, nodes });
            }
            match self.phase {
                Phase::Promised => self.begin(Phase::Near, self.round / DISTANT_SHARE, budget),
                Phase::Near => self.begin(Phase::Distant, self.round, budget),
                Phase::Distant => {
                    self.round = self.round.saturating_mul(GROWTH);
                    self.begin(Phase::Near, self.round / DISTANT_SHARE, budget);
                }
                Phase::NearOnly => break,
            }
        }
        None
    }

    /// Notes that the search for the last goal ran into the ply limit.
    pub fn reached_ply_limit(&mut self, budget: &Budget) {
        let limits = budget.limits();
        let nodes = if self.phase == Phase::NearOnly {
            0
        } else if limits.is_finite() || limits.depth.is_some() {
            u64::MAX
        } else {
            ENDLESS_GAME_NODES
        };
        self.begin(Phase::NearOnly, nodes, budget);
    }

    fn begin(&mut self, phase: Phase, nodes: u64, budget: &Budget) {
        self.phase = phase;
        self.phase_end = budget.nodes().saturating_add(nodes);
    }
}

/// Tests for the nearest win or loss still possible, if it lies within `ply_limit`.
fn near_goal(bounds: Bounds, ply_limit: usize) -> Option<Score> {
    // The quicker of the two ends has the greater magnitude.
    let (nearest, goal) = if bounds.upper() >= -bounds.lower() {
        (bounds.upper(), bounds.upper())
    } else {
        (bounds.lower(), just_above(bounds.lower()))
    };
    (nearest.plies()? as usize <= ply_limit).then_some(goal)
}

/// Tests for the outcome, and after that for whether the winner can be any quicker.
fn distant_goal(bounds: Bounds, guess: Option<Guess>) -> Score {
    if bounds.lower() >= Score::DRAW {
        just_above(bounds.lower())
    } else if bounds.upper() <= Score::DRAW {
        bounds.upper()
    } else if guess.is_some_and(|guess| guess < Guess::EVEN) {
        Score::DRAW
    } else {
        Score::SLOWEST_WIN
    }
}
