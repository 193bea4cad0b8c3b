//! The root's moves as the arms of a bandit: what is proven of each, and how its playouts ended.

use game_core::{Bounds, Guess, Outcome, Player, Score, Tally};

use super::sampler::{Quota, Sampler};
use crate::machinery::math::first_max;
use crate::machinery::score::UNFINISHED;
use crate::vocabulary::Value;

struct Arm {
    /// For the player who makes the move.
    bounds: Bounds,
    ends_game: bool,
    /// Whether it is known if a reply wins on the spot.
    is_checked: bool,
    tally: Tally,
}

/// An arm for each of the game's moves, in order, or for as many as there was time to look at.
pub struct Arms {
    mover: Player,
    pub legal_moves: usize,
    all: Vec<Arm>,
}

impl Arms {
    pub fn new(mover: Player, legal_moves: usize) -> Self {
        Self {
            mover,
            legal_moves,
            all: Vec::with_capacity(legal_moves),
        }
    }

    /// Adds the next move, given how it ends the game if it does.
    pub fn push(&mut self, ending: Option<Outcome>) {
        let score = ending.map(|outcome| Score::of(outcome, self.mover));
        self.all.push(Arm {
            bounds: score.map_or(UNFINISHED, Bounds::exact).delayed(),
            ends_game: ending.is_some(),
            is_checked: ending.is_some(),
            tally: Tally::default(),
        });
    }

    pub fn is_checked(&self, index: usize) -> bool {
        self.all[index].is_checked
    }

    /// Notes whether the opponent can win on the ply after this move.
    pub fn set_checked(&mut self, index: usize, loses: bool) {
        self.all[index].is_checked = true;
        if loses {
            self.all[index].bounds = Bounds::exact(Score::loss_in(2));
        }
    }

    pub fn wins_at_once(&self, index: usize) -> bool {
        self.all[index].bounds.lower() > Score::DRAW
    }

    /// Spreads `total` playouts evenly over the moves that need any, with at most `most` for each.
    pub fn quotas(&self, total: u64, most: u64) -> Vec<Quota> {
        let open = (0..self.all.len()).filter(|&index| !self.all[index].ends_game);
        let count = open.clone().count() as u64;
        let quota = |(nth, index)| Quota {
            index,
            playouts: (total / count + u64::from(nth < total % count)).min(most),
        };
        (0..).zip(open).map(quota).collect()
    }

    pub fn take_results(&mut self, sampler: &Sampler<'_>) {
        for (index, tally) in sampler.results() {
            self.all[index].tally = tally;
        }
    }

    /// The best move: by proofs first, then by the mean result, then by the game's order.
    pub fn leader(&self) -> usize {
        self.leader_among(|_| true)
    }

    /// The best of the moves that are known not to lose on the next ply, if there is one.
    pub fn safe_leader(&self) -> usize {
        self.leader_among(|arm| arm.is_checked && arm.bounds.upper() >= Score::DRAW)
    }

    fn leader_among(&self, is_eligible: fn(&Arm) -> bool) -> usize {
        let rank = |&index: &usize| {
            let arm = &self.all[index];
            let proof = arm.bounds.score().unwrap_or(Score::DRAW);
            (is_eligible(arm), proof, self.mean_for_mover(index))
        };
        first_max(0..self.all.len(), rank).unwrap_or(0)
    }

    /// The mean result for the first player; without playouts, the proven result if there is one.
    pub fn mean(&self, index: usize) -> f64 {
        let arm = &self.all[index];
        match arm.bounds.outcome(self.mover) {
            Some(outcome) if arm.tally.games() == 0 => outcome.value().into(),
            _ => arm.tally.mean(),
        }
    }

    fn mean_for_mover(&self, index: usize) -> f64 {
        self.mean(index) * f64::from(self.mover.sign())
    }

    pub fn value_of_move(&self, index: usize) -> Value {
        match self.all.get(index) {
            Some(arm) => self.with_guess(index, arm.bounds),
            None => Value::new(self.mover, UNFINISHED),
        }
    }

    /// The value of the position to a player who makes the move at `best`.
    pub fn value(&self, best: usize) -> Value {
        let uppers = (0..self.legal_moves).map(|index| self.value_of_move(index).bounds.upper());
        let lower = self.all[best].bounds.lower();
        self.with_guess(best, Bounds::new(lower, uppers.fold(lower, Score::max)))
    }

    fn with_guess(&self, index: usize, bounds: Bounds) -> Value {
        let arm = &self.all[index];
        let value = Value::new(self.mover, bounds);
        if arm.tally.games() > 0 || arm.ends_game {
            value.with_guess(Guess::from_expected(self.mean_for_mover(index)))
        } else {
            value
        }
    }
}
