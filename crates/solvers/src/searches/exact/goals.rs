//! Chooses the goal of each null-window search: the score that it tests for, its beta.
//!
//! Like MTD(f) (Plaat, Schaeffer, Pijls and de Bruin, 1996), it narrows the root's bounds until
//! they meet, and relies on the table so that no search repeats another's work. Two kinds of goal
//! take turns, in rounds of growing effort:
//!
//! - *Distant* goals find the outcome, and then whether the winner can be any quicker.
//! - *Near* goals test for the nearest win or loss still possible, as a mate search does. A quick
//!   win is cheap to find that way, and slow to reach from the far end.
//!
//! In a game that repeats, each round also explores more of the game's graph.

use game_core::{Bounds, Guess, Score};

use crate::machinery::budget::Budget;
use crate::machinery::score::just_above;

/// The nodes for distant goals in the first round.
const FIRST_ROUND: u64 = 2_000;
/// Each round gets this many times the nodes of the last.
const GROWTH: u64 = 4;
/// Distant goals get this many times the nodes of near ones.
const DISTANT_SHARE: u64 = 16;
/// The node limit for near goals if lines pass the ply limit, no graph can be built, and the caller
/// set no limit.
const ENDLESS_GAME_NODES: u64 = 4_000_000;

/// What to spend the next nodes on. If they run out, the finished parts are kept.
pub enum Step {
    Search { goal: Score, nodes: u64 },
    Explore { nodes: u64 },
}

/// What the searches so far have shown of the game's lines.
#[derive(Clone, Copy)]
pub struct Lines {
    /// Some position has come twice on a line.
    pub repeat: bool,
    /// Some line has reached the ply limit, so distant goals cannot be proven.
    pub are_too_long: bool,
    /// The game's graph can grow.
    pub can_be_explored: bool,
}

impl Lines {
    /// Whether a graph is needed and can be built. Never under a depth limit, which it would
    /// ignore.
    fn need_graph(self, budget: &Budget) -> bool {
        let has_depth_limit = budget.limits().has_depth_limit();
        (self.repeat || self.are_too_long) && self.can_be_explored && !has_depth_limit
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Looks for a move that achieves what a hint or the book promised.
    Promised,
    Near,
    Distant,
    /// Near goals are all that can still be proven.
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

    /// The next step to narrow `bounds`, which have not met; `None` if no more can be proven.
    pub fn next(&mut self, bounds: Bounds, lines: Lines, budget: &Budget) -> Option<Step> {
        let limits = budget.limits();
        while !budget.is_spent() {
            let goal = match self.phase {
                Phase::Promised => Some(self.promised).filter(|&score| score > bounds.lower()),
                Phase::Near | Phase::NearOnly => near_goal(bounds, limits.ply_limit()),
                Phase::Distant if lines.are_too_long => None,
                Phase::Distant => Some(distant_goal(bounds, self.guess).max(self.promised)),
            };
            let nodes = self.phase_end.saturating_sub(budget.nodes());
            if let Some(goal) = goal.filter(|_| nodes > 0) {
                return Some(Step::Search { goal, nodes });
            }
            let nodes = self.round;
            match self.phase {
                Phase::Promised => self.begin(Phase::Near, nodes / DISTANT_SHARE, budget),
                Phase::Near => self.begin(Phase::Distant, nodes, budget),
                Phase::Distant if lines.need_graph(budget) => {
                    // The graph may never be finished, so near goals get as many nodes as it and
                    // the distant goals together.
                    self.round = nodes.saturating_mul(GROWTH);
                    self.begin(Phase::Near, nodes.saturating_mul(2), budget);
                    return Some(Step::Explore { nodes });
                }
                Phase::Distant if lines.are_too_long => {
                    let is_bounded = limits.is_finite() || limits.depth.is_some();
                    let nodes = if is_bounded {
                        u64::MAX
                    } else {
                        ENDLESS_GAME_NODES
                    };
                    self.begin(Phase::NearOnly, nodes, budget);
                }
                Phase::Distant => {
                    self.round = nodes.saturating_mul(GROWTH);
                    self.begin(Phase::Near, self.round / DISTANT_SHARE, budget);
                }
                Phase::NearOnly => break,
            }
        }
        None
    }

    /// Notes that the search for the last goal ran into the ply limit, as it would again.
    pub fn reached_ply_limit(&mut self) {
        self.phase_end = 0;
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
