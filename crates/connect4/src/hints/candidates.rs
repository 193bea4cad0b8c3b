//! Judges every move of a position at once, one column to a lane.

use game_core::{Candidate, Score};

use super::order::{WEIGHTS, Weights, achievement, placement};
use super::verdict::{Verdict, exactly, safe_moves, unpack};
use crate::bits::{Bits, Kernel, Lanes};
use crate::position::{MIRROR_STONES, Position, columns_of};
use crate::shape::Layout;

/// The moves that do not lose at once, each with a priority and a preview.
#[inline(always)]
pub fn candidates<S: Layout>(position: &Position<S>) -> impl Iterator<Item = Candidate<usize>> {
    weighed_candidates(position, &WEIGHTS)
}

#[inline(always)]
pub fn weighed_candidates<S: Layout>(
    position: &Position<S>,
    weights: &[Weights; 2],
) -> impl Iterator<Item = Candidate<usize>> {
    let weights = &weights[position.plies_left() as usize % 2];
    let judged = S::Bits::dispatch(Judge { position, weights });
    let mut cells = judged.moves;
    std::iter::from_fn(move || {
        let cell = cells.any().then(|| cells.first())?;
        cells = cells.without_first();
        let column = cell / S::STRIDE;
        let verdict = judged.verdicts.as_ref()[column];
        let priority = (verdict.low_word() >> 32) as i32 + placement::<S>(cell, weights);
        let key = judged.codes.as_ref()[column].key();
        Some(
            Candidate::new(column)
                .with_priority(priority)
                .with_preview(unpack(verdict), Some(key)),
        )
    })
}

/// The candidates, and an entry for each column that means something if it is one of them.
struct Judged<S: Layout> {
    moves: S::Bits,
    /// The bounds, with what the move achieves in bits 32 to 63.
    verdicts: S::Columns<S::Bits>,
    codes: S::Columns<S::Bits>,
}

#[derive(Clone, Copy)]
struct Judge<'a, S: Layout> {
    position: &'a Position<S>,
    weights: &'a Weights,
}

impl<S: Layout> Kernel<S::Bits> for Judge<'_, S> {
    type Output = Judged<S>;

    #[inline(always)]
    fn run<L: Lanes<S::Bits>>(self) -> Judged<S> {
        let position = self.position;
        let [own_threats, enemy_threats] = position.threats();
        let playable = position.playable();
        let safe = safe_moves(position, enemy_threats);

        if (own_threats & playable).any() {
            self.only(own_threats & playable, exactly::<S, _>(Score::win_in(1)))
        } else if !safe.any() {
            // Every move loses at once, but a block is what a person would play.
            let to_block = enemy_threats & playable;
            self.only(
                if to_block.any() { to_block } else { playable },
                exactly::<S, _>(Score::loss_in(2)),
            )
        } else if !safe.without_first().any() {
            self.only(safe, Verdict::new(&position.after(safe), 1).bounds)
        } else {
            self.all::<L>(safe, enemy_threats)
        }
    }
}

impl<S: Layout> Judge<'_, S> {
    /// Offers just the first of `cells`.
    #[inline(always)]
    fn only(self, cells: S::Bits, bounds: S::Bits) -> Judged<S> {
        let moves = cells ^ cells.without_first();
        Judged {
            moves,
            verdicts: S::columns(bounds),
            codes: S::columns(self.position.after(moves).symmetric_code()),
        }
    }

    #[inline(always)]
    fn all<L: Lanes<S::Bits>>(self, moves: S::Bits, enemy_threats: S::Bits) -> Judged<S> {
        let mut judged = Judged::<S> {
            moves,
            verdicts: S::columns(S::Bits::ZERO),
            codes: S::columns(S::Bits::ZERO),
        };
        let parent = self.position.in_every_lane::<L>();
        for first in (0..S::WIDTH).step_by(L::LEN) {
            let child = parent.after(L::load(&S::COLUMNS.as_ref()[first..]) & moves);
            let verdict = Verdict::new(&child, 1);
            let priority = achievement(&child, L::splat(enemy_threats), &verdict, self.weights);
            (verdict.bounds | priority << 32).store(&mut judged.verdicts.as_mut()[first..]);
            child.code().store(&mut judged.codes.as_mut()[first..]);
        }
        if parent.stones < MIRROR_STONES {
            for column in columns_of::<S>(moves) {
                judged.codes.as_mut()[column] = self
                    .position
                    .after(moves & S::column(column))
                    .symmetric_code();
            }
        }
        judged
    }
}

#[cfg(test)]
mod tests {
    use game_core::Game;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Connect4;
    use crate::bits::portable;

    #[test]
    fn every_cpu_judges_alike() {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        for _ in 0..2_000 {
            let mut board = Connect4::new();
            while board.outcome().is_none() {
                let judge = Judge {
                    position: &board.0,
                    weights: &WEIGHTS[0],
                };
                let (fast, plain) = (u64::dispatch(judge), portable(judge));
                assert_eq!(fast.moves, plain.moves);
                let columns: Vec<_> = columns_of::<crate::Size<7, 6>>(fast.moves).collect();
                for &column in &columns {
                    assert_eq!(
                        (fast.verdicts[column], fast.codes[column]),
                        (plain.verdicts[column], plain.codes[column]),
                        "{board}"
                    );
                }
                board.play(columns[rng.random_range(0..columns.len())]);
            }
        }
    }
}
