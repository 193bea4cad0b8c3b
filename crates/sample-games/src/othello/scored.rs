//! Othello's margin, and the hints that solve endgames.

use game_core::{Candidate, Game, MarginBounds, Player, Scored};

use super::bitboard::Masks;
use super::ending::Ending;
use super::{OthelloBoard, OthelloMove, patterns};

/// With more empty cells than this, the solver's transposition table saves more than it costs.
const PLAYED_OUT: u32 = 9;
/// Scales `ordering_score` so that one reply weighs about two discs of `margin_estimate`.
const ORDERING_WEIGHT: i32 = 2;

impl<const N: usize> OthelloBoard<N> {
    #[inline(always)]
    pub(super) fn empty(&self) -> u64 {
        Masks::<N>::BOARD & !(self.mover | self.opponent)
    }

    #[inline(always)]
    pub(super) fn ending(&self) -> Ending {
        Ending::new(self.mover, self.opponent, self.empty())
    }

    /// How many placements the mover has, and the opponent.
    #[inline(always)]
    pub(super) fn mobility(&self) -> [u32; 2] {
        [
            self.placements.count_ones(),
            self.opponent_placements().count_ones(),
        ]
    }
}

impl<const N: usize> Scored for OthelloBoard<N> {
    /// The disc difference. As in tournaments, the winner also gets the empty cells.
    #[inline(always)]
    fn margin(&self) -> i32 {
        let first = self.discs_of(Player::First).count_ones() as i32;
        let second = self.discs_of(Player::Second).count_ones() as i32;
        let empty = (N * N) as i32 - first - second;
        first - second + empty * self.winner().map_or(0, |winner| winner.sign().into())
    }

    /// Fastest first: the moves that leave the opponent the fewest replies.
    #[inline(always)]
    fn margin_candidates(&self) -> impl Iterator<Item = Candidate<OthelloMove>> {
        FastestFirst {
            ending: self.ending(),
            cells: self.placements,
            must_pass: self.placements == 0,
        }
    }

    /// Solves the last few empty cells exactly, and before that tries a stability cutoff.
    #[inline(always)]
    fn settle_margin(&self, goal: i32) -> MarginBounds {
        let is_first = self.turn == Player::First;
        let goal = goal.clamp(-64, 65);
        let alpha = if is_first { goal - 1 } else { -goal };
        let score = if self.empty().count_ones() <= PLAYED_OUT {
            Some(self.ending().solve(self.placements, alpha))
        } else {
            self.ending().stability_cutoff(alpha)
        };
        let bounds = match score {
            Some(score) if score > alpha => MarginBounds::at_least(score),
            Some(score) => MarginBounds::at_most(score),
            None => MarginBounds::UNKNOWN,
        };
        if is_first { bounds } else { -bounds }
    }

    #[inline(always)]
    fn margin_estimate(&self) -> Option<f32> {
        if N != 8 {
            return None;
        }
        let estimate = patterns::estimate(self.mover, self.opponent, self.mobility());
        Some(estimate * f32::from(self.turn.sign()))
    }
}

/// A dedicated iterator, since the standard adapters are not inlined and so would be compiled
/// without the search's CPU features.
struct FastestFirst {
    ending: Ending,
    cells: u64,
    must_pass: bool,
}

impl Iterator for FastestFirst {
    type Item = Candidate<OthelloMove>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.cells == 0 {
            return std::mem::take(&mut self.must_pass)
                .then_some(Candidate::new(OthelloMove::PASS));
        }
        let cell = self.cells.trailing_zeros() as u8;
        self.cells &= self.cells - 1;
        let next = self.ending.after(cell);
        let priority = ORDERING_WEIGHT * next.ordering_score(cell, next.placements());
        Some(Candidate::new(OthelloMove(cell)).with_priority(priority))
    }
}
