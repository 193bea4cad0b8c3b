//! A mate search: does the *attacker* win within a few plies, whatever the *defender* does?
//!
//! Most nodes of a proof of distance lie in its last plies. There a table, priorities and follow-up
//! cost more than they save. So do vectors, since a position has about three safe moves.

use game_core::{Bounds, Score};

use super::bounds::{bounds, safe_moves};
use crate::bits::Bits;
use crate::lanes::Lanes;
use crate::lines::forcing_moves;
use crate::position::{Position, each_cell};
use crate::shape::Layout;

/// Beyond this, the transpositions that a table finds are worth more than cheap nodes.
const MAX_PLIES: u32 = 7;
/// On wider boards it looks two plies less far, since no time limit can interrupt it.
const WIDE: usize = 10;

/// Bounds on one side of `goal`, if that turns on the next few plies.
#[inline]
pub fn settle<S: Layout>(position: &Position<S>, goal: Score) -> Bounds {
    // To hold a loss in n plies is to keep the opponent from winning sooner.
    let mover_attacks = goal > Score::DRAW;
    let left = position.plies_left();
    let horizon = goal.plies().map_or(left, |plies| {
        left.min(plies.saturating_sub(u32::from(!mover_attacks)))
    });
    // The mover's stones fall on odd plies, and the last that counts is the attacker's.
    let plies = horizon.saturating_sub(u32::from(horizon.is_multiple_of(2) == mover_attacks));
    let max_plies = MAX_PLIES - if S::WIDTH > WIDE { 2 } else { 0 };
    if !(3..=max_plies).contains(&plies) {
        return Bounds::UNKNOWN;
    }

    let [mover_threats, opponent_threats] = position.threats();
    if (mover_threats & position.playable()).any() {
        return bounds(position);
    }
    let moves = safe_moves(position, opponent_threats);
    let attacker_wins = if mover_attacks {
        attack(*position, moves, plies)
    } else {
        !defend(*position, moves, plies)
    };
    let attacker = if attacker_wins {
        Bounds::at_least(Score::win_in(plies))
    } else if plies + 2 <= left {
        Bounds::at_most(Score::win_in(plies + 2))
    } else {
        Bounds::at_most(Score::DRAW)
    };
    if mover_attacks { attacker } else { -attacker }
}

/// Whether one of `moves`, the safe ones, wins within `plies`, which is odd and at least 3.
#[inline(always)]
fn attack<S: Layout>(position: Position<S>, moves: S::Bits, plies: u32) -> bool {
    for cell in each_cell(moves) {
        let child = position.after(cell);
        let replies = safe_moves(&child, child.opponent_threats());
        if !replies.any() || plies > 3 && !defend(child, replies, plies - 1) {
            return true;
        }
    }
    false
}

/// Whether one of `moves`, the safe ones, does not lose within `plies`, which is even and at least 4.
fn defend<S: Layout>(position: Position<S>, moves: S::Bits, plies: u32) -> bool {
    // A forcing move uses up two plies, and leaves the attacker no choice.
    let first = if plies > 4 && moves.without_lowest().any() {
        moves & forcing_moves::<S>(position.mover, position.playable())
    } else {
        moves
    };
    for group in [first, moves ^ first] {
        for cell in each_cell(group) {
            let child = position.after(cell);
            let replies = safe_moves(&child, child.opponent_threats());
            if !attack(child, replies, plies - 1) {
                return true;
            }
        }
    }
    false
}
