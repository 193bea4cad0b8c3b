//! Expectimax to a depth, with the game's heuristic at the leaves and a transposition table.
//!
//! Each player takes the move that is best for them, as in max^n (Luckhardt and Irani, 1986).

use game_core::general::{GeneralGame, Turn};

use super::parameters::MAX_TABLE_BYTES;
use super::unfinished::Unfinished;
use super::value::{Value, WIDE};
use crate::machinery::budget::NodeCounter;
use crate::machinery::memory::reserve;
use crate::machinery::table::short_hash;
use crate::searches::general::rules::{self, PayoffVector, Win, possible_moves};
use crate::vocabulary::{Payoffs, Report};

#[derive(Clone, Copy)]
struct Estimate {
    /// Its plies count to the end of the game or to the horizon, so that a winner makes progress.
    value: Value<WIDE>,
    /// Whether it rests on no guess.
    is_exact: bool,
}

#[derive(Clone, Copy)]
struct Slot {
    key: u128,
    /// 0 in an empty slot.
    depth: u32,
    estimate: Estimate,
}

pub struct Deepening {
    players: usize,
    endless: Value<WIDE>,
    trusts_hashes: bool,
    max_slots: usize,
    slots: Vec<Slot>,
}

impl Deepening {
    pub fn new(
        players: usize,
        endless: &PayoffVector,
        trusts_hashes: bool,
        spare_bytes: usize,
    ) -> Self {
        Self {
            players,
            endless: Value::of_ending(endless),
            trusts_hashes,
            max_slots: spare_bytes.min(MAX_TABLE_BYTES) / size_of::<Slot>(),
            slots: Vec::new(),
        }
    }

    /// Searches an unfinished game to a `depth` of 1 or more.
    pub fn search<G: GeneralGame>(
        &mut self,
        game: &G,
        depth: u32,
        all_moves: bool,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Report<G::Move, Payoffs>, Unfinished> {
        if game.key().is_some() {
            self.grow(counter.counted());
        }
        let mut each = Vec::new();
        let list = all_moves.then_some(&mut each);
        let (estimate, best) = self.combine(game, game.turn(), depth, counter, list)?;
        let payoffs = |it: Estimate| Payoffs::new(&it.value.payoffs()[..self.players], it.is_exact);
        let best_move = best.and_then(|index| game.moves().nth(index));
        let mut report = Report::general(best_move, payoffs(estimate));
        let moves = each.into_iter().zip(possible_moves(game));
        report.moves = moves.map(|(it, mv)| (mv, payoffs(it))).collect();
        report.depth = depth;
        Ok(report)
    }

    /// Sizes the table to the `nodes` searched so far, since a large one is slow to initialise.
    fn grow(&mut self, nodes: u64) {
        let wanted = nodes.min(self.max_slots as u64) as usize;
        if wanted > 2 * self.slots.len() {
            let estimate = Estimate {
                value: Value::ZERO,
                is_exact: false,
            };
            let empty = Slot {
                key: 0,
                depth: 0,
                estimate,
            };
            let old_len = std::mem::take(&mut self.slots).len();
            for len in [wanted, old_len] {
                if reserve(&mut self.slots, len, len * size_of::<Slot>()).is_some() {
                    return self.slots.resize(len, empty);
                }
            }
        }
    }

    /// The estimate for `game`. `before` and `depth` are its parent's turn and remaining depth.
    #[inline]
    fn visit<G: GeneralGame>(
        &mut self,
        game: &G,
        before: Turn,
        depth: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Estimate, Unfinished> {
        counter.count()?;
        let turn = rules::turn(game, self.players)?;
        // A roll and the move that it allows are one ply.
        let is_free = before == Turn::Chance && turn != Turn::Chance;
        let depth = depth - u32::from(!is_free);
        if turn == Turn::Over || depth == 0 {
            let is_exact = turn == Turn::Over;
            let payoffs = if is_exact {
                rules::payoffs(game, self.players)?
            } else {
                rules::guess(game, self.players)?
            };
            let value = Value::of_ending(&payoffs);
            return Ok(Estimate { value, is_exact });
        }

        let key = rules::key(game, self.trusts_hashes).filter(|_| !self.slots.is_empty());
        let Some(key) = key else {
            return Ok(self.combine(game, turn, depth, counter, None)?.0);
        };
        let hash = short_hash(key ^ u128::from(depth) << 100);
        let place = ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize;
        let slot = &self.slots[place];
        if slot.key == key && slot.depth == depth {
            return Ok(slot.estimate);
        }
        let (estimate, _) = self.combine(game, turn, depth, counter, None)?;
        self.slots[place] = Slot {
            key,
            depth,
            estimate,
        };
        Ok(estimate)
    }

    /// The best of a player's moves and its index, or the mean of chance's outcomes. If `each` is
    /// given, no move is skipped, and every estimate is pushed to it.
    fn combine<G: GeneralGame>(
        &mut self,
        game: &G,
        turn: Turn,
        depth: u32,
        counter: &mut NodeCounter<'_>,
        mut each: Option<&mut Vec<Estimate>>,
    ) -> Result<(Estimate, Option<usize>), Unfinished> {
        let mut value = Value::ZERO;
        let mut best = None;
        let mut is_exact = true;
        let mut win = Win::No;
        let mut count = 0;
        let mut total = 0;
        for mv in game.moves() {
            let weight = rules::weight(game, turn, &mv);
            count += 1;
            total += u64::from(weight);
            if weight == 0 {
                continue;
            }
            let next = game.after(mv);
            // Only a win at once can displace a win.
            if win != Win::No && each.is_none() && (win == Win::AtOnce || next.turn() != Turn::Over)
            {
                continue;
            }
            let child = self.visit(&next, turn, depth, counter)?;
            is_exact &= child.is_exact;
            if let Turn::Player(mover) = turn {
                let child_win = if child.is_exact {
                    child.value.win(mover, child.value.plies() == 0.0)
                } else {
                    Win::No
                };
                let is_better = if child_win == win {
                    win != Win::AtOnce && child.value.replaces(&value, mover, &self.endless)
                } else {
                    child_win > win
                };
                if best.is_none() || is_better {
                    value = child.value;
                    best = Some(count - 1);
                    win = child_win;
                }
            } else {
                value.add(&child.value, weight.into());
            }
            if let Some(each) = &mut each {
                each.push(child);
            }
        }
        rules::check_moves(count, total)?;
        if turn == Turn::Chance {
            value = value.divided_by(total as f64);
        }
        let is_exact = is_exact || win > Win::No;
        let value = value.one_ply_earlier();
        Ok((Estimate { value, is_exact }, best))
    }
}
