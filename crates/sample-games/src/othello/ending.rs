//! The endgame solver for the last few empty cells, where a move list, a key and a transposition
//! table would cost more than they save.
//!
//! Every search here is a fail-soft null-window test of `margin > alpha`, for the mover's final
//! margin. The score is a lower bound if that holds, and an upper bound if not.

use std::hint::select_unpredictable;

use super::bitboard::{AnyCpu, last_flips, stable_discs, surroundings};
use super::cpu::{Cpu, out_of_line};
use crate::bits::ones;

/// From this many empty cells on, it pays to sort the moves.
const SORTED_EMPTY: u32 = 6;
const NO_MOVE: i32 = -65;
const QUADRANT: u64 = 0x0F0F_0F0F;
const CORNERS: u64 = 0x8100_0000_0000_0081;
const X_SQUARES: u64 = 0x0042_0000_0000_4200;
const C_SQUARES: u64 = 0x4281_0000_0000_8142;

#[derive(Clone, Copy)]
pub struct Ending<C = AnyCpu> {
    cpu: C,
    own: u64,
    opponent: u64,
    empty: u64,
    /// Quadrant parity: the quadrants with an odd number of empty cells. Whoever moves in one tends
    /// to move last there too, so those moves are tried first.
    odd: u64,
}

#[inline(always)]
fn quadrant_of(cell: u8) -> u64 {
    QUADRANT << (cell & 0b10_0100)
}

impl Ending {
    #[inline(always)]
    pub fn new(own: u64, opponent: u64, empty: u64) -> Self {
        let if_odd =
            |cell| quadrant_of(cell) * u64::from((empty & quadrant_of(cell)).count_ones() % 2);
        Self {
            cpu: AnyCpu,
            own,
            opponent,
            empty,
            odd: if_odd(0) | if_odd(4) | if_odd(32) | if_odd(36),
        }
    }

    /// Searches an unfinished game of up to 16 empty cells. `moves` are the mover's placements.
    #[inline(always)]
    pub fn solve(&self, moves: u64, alpha: i32) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = super::avx2::Avx2::detect() {
            return out_of_line!(cpu, self.on(cpu).search(moves, alpha));
        }
        out_of_line!(AnyCpu, self.search(moves, alpha))
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn on<C>(&self, cpu: C) -> Ending<C> {
        Ending {
            cpu,
            own: self.own,
            opponent: self.opponent,
            empty: self.empty,
            odd: self.odd,
        }
    }
}

impl<C: Cpu> Ending<C> {
    #[inline(always)]
    pub fn placements(&self) -> u64 {
        self.cpu.placements(self.own, self.opponent) & self.empty
    }

    #[inline(always)]
    pub fn after(&self, cell: u8) -> Self {
        self.after_flipping(cell, self.cpu.flips(cell, self.own, self.opponent))
    }

    #[inline(always)]
    fn after_flipping(&self, cell: u8, flipped: u64) -> Self {
        Self {
            cpu: self.cpu,
            own: self.opponent ^ flipped,
            opponent: self.own | flipped | 1 << cell,
            empty: self.empty ^ 1 << cell,
            odd: self.odd ^ quadrant_of(cell),
        }
    }

    #[inline(always)]
    fn passed(&self) -> Self {
        Self {
            own: self.opponent,
            opponent: self.own,
            ..*self
        }
    }

    /// The margin if the game ends here.
    #[inline(always)]
    fn margin(&self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empty.count_ones() as i32
    }

    /// The stability cutoff: the upper bound `cells - 2 * stable` on the mover's margin, where
    /// `stable` counts the opponent's stable discs. `None` unless it is at most `alpha`.
    #[inline(always)]
    pub fn stability_cutoff(&self, alpha: i32) -> Option<i32> {
        let cells = (self.own | self.opponent | self.empty).count_ones() as i32;
        let without =
            |discs: u64| Some(cells - 2 * discs.count_ones() as i32).filter(|&it| it <= alpha);
        // Few discs are stable while many cells are empty.
        if alpha < 2 * self.empty.count_ones() as i32 - 4 {
            return None;
        }
        without(self.opponent)?;
        without(stable_discs(self.opponent, self.empty))
    }

    /// The move-ordering score of the move to `cell`, which led here and leaves `replies`.
    ///
    /// Fastest first: the lower the opponent's mobility and potential mobility, the smaller the
    /// proof. The weights were fitted to node counts, on positions from our own games.
    #[inline(always)]
    pub fn ordering_score(&self, cell: u8, replies: u64) -> i32 {
        let count = |cells: u64| cells.count_ones() as i32;
        let is_in = |cells: u64| (cells >> cell & 1) as i32;
        50 * (is_in(CORNERS) - is_in(X_SQUARES)) - 30 * is_in(C_SQUARES) + 40 * is_in(!self.odd)
            - 100 * (count(replies) + count(replies & CORNERS))
            - 5 * (count(self.opponent) + count(surroundings(self.opponent) & self.empty))
    }

    #[inline(always)]
    fn search(&self, moves: u64, alpha: i32) -> i32 {
        match self.empty.count_ones() {
            ..=3 => self.last_three(moves, alpha),
            4..SORTED_EMPTY => self.by_parity(moves, alpha),
            _ => self.fastest_first(moves, alpha),
        }
    }

    /// Passes, and a search that starts with fewer than three empty cells.
    #[inline(always)]
    fn rare(&self, moves: u64, alpha: i32) -> i32 {
        out_of_line!(self.cpu, {
            if self.empty.is_power_of_two() {
                return self.last_one(self.empty.trailing_zeros() as u8);
            } else if moves != 0 {
                return self.last_two(alpha);
            }
            let passed = self.passed();
            match passed.placements() {
                0 => self.margin(),
                moves => -passed.search(moves, -alpha - 1),
            }
        })
    }

    #[inline(always)]
    fn by_parity(&self, moves: u64, alpha: i32) -> i32 {
        out_of_line!(self.cpu, {
            if let Some(score) = self.without_moving(moves, alpha) {
                return score;
            }
            self.best_of(
                moves,
                alpha,
                #[inline(always)]
                |next, alpha| next.search(next.placements(), alpha),
            )
        })
    }

    #[inline(always)]
    fn fastest_first(&self, moves: u64, alpha: i32) -> i32 {
        out_of_line!(self.cpu, {
            if let Some(score) = self.without_moving(moves, alpha) {
                return score;
            }
            // A rank is `ordering_score << 10 | cell << 4 | place`, so the maximum is the next move.
            let mut ranks = [i32::MIN; 16];
            let mut children = [[0; 2]; 16];
            for (place, cell) in ones(moves).enumerate() {
                let place = place % 16;
                let flipped = self.cpu.flips(cell, self.own, self.opponent);
                let next = self.after_flipping(cell, flipped);
                let replies = next.placements();
                ranks[place] =
                    next.ordering_score(cell, replies) << 10 | i32::from(cell) << 4 | place as i32;
                children[place] = [flipped, replies];
            }
            let mut best = NO_MOVE;
            for _ in 0..moves.count_ones() {
                let rank = ranks.into_iter().fold(i32::MIN, i32::max) as usize;
                ranks[rank % 16] = i32::MIN;
                let [flipped, replies] = children[rank % 16];
                let next = self.after_flipping((rank / 16 % 64) as u8, flipped);
                best = best.max(-next.search(replies, -alpha - 1));
                if best > alpha {
                    break;
                }
            }
            best
        })
    }

    #[inline(always)]
    fn without_moving(&self, moves: u64, alpha: i32) -> Option<i32> {
        if moves == 0 {
            Some(self.rare(0, alpha))
        } else {
            self.stability_cutoff(alpha)
        }
    }

    /// Searches `moves` with `search` until a cutoff, odd quadrants first, and returns the best
    /// score.
    #[inline(always)]
    fn best_of(&self, mut moves: u64, alpha: i32, search: impl Fn(&Self, i32) -> i32) -> i32 {
        let mut best = NO_MOVE;
        while moves != 0 && best <= alpha {
            let prefer =
                |all: u64, some: u64| select_unpredictable(all & some != 0, all & some, all);
            let preferred = [self.odd, CORNERS, !(X_SQUARES | C_SQUARES)]
                .into_iter()
                .fold(moves, prefer);
            let cell = preferred.trailing_zeros() as u8;
            moves ^= 1 << cell;
            best = best.max(-search(&self.after(cell), -alpha - 1));
        }
        best
    }

    #[inline(always)]
    fn last_three(&self, moves: u64, alpha: i32) -> i32 {
        if moves == 0 || self.empty.count_ones() < 3 {
            return self.rare(moves, alpha);
        }
        #[allow(
            clippy::redundant_closure_for_method_calls,
            reason = "it must be inlined"
        )]
        self.best_of(
            moves,
            alpha,
            #[inline(always)]
            |next, alpha| next.last_two(alpha),
        )
    }

    #[inline(always)]
    fn last_two(&self, alpha: i32) -> i32 {
        let first = self.empty.trailing_zeros() as u8;
        let second = (self.empty & self.empty.wrapping_sub(1)).trailing_zeros() as u8;
        let mut best = self.one_then_other(first, second);
        if best <= alpha {
            best = best.max(self.one_then_other(second, first));
        }
        if best == NO_MOVE {
            self.rare(0, alpha)
        } else {
            best
        }
    }

    #[inline(always)]
    fn one_then_other(&self, cell: u8, last: u8) -> i32 {
        match self.cpu.flips(cell, self.own, self.opponent) {
            0 => NO_MOVE,
            flipped => -self.after_flipping(cell, flipped).last_one(last),
        }
    }

    #[inline(always)]
    fn last_one(&self, cell: u8) -> i32 {
        let lead = self.own.count_ones() as i32 - self.opponent.count_ones() as i32;
        match last_flips(cell, self.own) {
            0 => match last_flips(cell, self.opponent) {
                0 => lead + lead.signum(),
                lost => lead - 2 * lost - 1,
            },
            won => lead + 2 * won + 1,
        }
    }
}
