//! The moves of one node, handed out best first.
//!
//! Most nodes are cut off after a move or two, so the next move is found by selection rather than
//! by sorting. A wide node that goes on is sorted once, which keeps it from being quadratic.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

/// A list of up to this many moves is never sorted.
const NARROW: usize = 32;
/// A wider one is sorted after this many picks.
const PICKS_BEFORE_SORTING: usize = 6;

const PICKED: i64 = i64::MIN;
const DEFERRED: i64 = i64::MIN + 1;

pub struct MoveList<T> {
    /// `(rank, move)` pairs. The highest rank is picked first, and the earliest on a tie.
    moves: Vec<(i64, T)>,
    picks: usize,
    /// The indices of a wide list's remaining moves, the best last.
    sorted: Vec<usize>,
    /// The latest pick of [`Self::pick_in_runs`], if that had rank 0.
    run: Option<usize>,
}

impl<T> MoveList<T> {
    #[inline]
    pub fn push(&mut self, rank: i64, mv: T) {
        debug_assert!(rank > DEFERRED && self.picks == 0);
        self.moves.push((rank, mv));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The move that was pushed as number `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &T {
        &self.moves[index].1
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        &mut self.moves[index].1
    }

    /// The moves that have not been picked, with their ranks. Call it only before the list is
    /// sorted, which is within the first few picks.
    #[inline]
    pub fn remaining(&mut self) -> impl Iterator<Item = (&mut i64, &mut T)> {
        debug_assert!(self.sorted.is_empty());
        let moves = self.moves.iter_mut();
        moves.filter_map(|(rank, mv)| (*rank != PICKED).then_some((rank, mv)))
    }

    /// The moves picked so far, including the latest; empty if there has been only one pick.
    #[inline]
    pub fn picked_before(&self) -> impl Iterator<Item = &T> {
        let moves = if self.picks > 1 { &self.moves[..] } else { &[] };
        moves
            .iter()
            .filter_map(|(rank, mv)| (*rank == PICKED).then_some(mv))
    }

    /// Drops the moves that `keep` rejects. It may change the others.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        for (rank, mv) in &mut self.moves {
            *rank = select_unpredictable(keep(mv), *rank, PICKED);
        }
    }

    /// The best of the moves that are `wanted`.
    pub fn best_where(&self, wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let moves = self.moves.iter().filter(|(_, mv)| wanted(mv));
        moves.rev().max_by_key(|(rank, _)| *rank).map(|(_, mv)| mv)
    }

    /// Picks the move at `index` out of its turn, as the first.
    #[inline]
    pub fn pick_first(&mut self, index: usize) {
        debug_assert!(self.picks == 0);
        self.moves[index].0 = PICKED;
        self.picks = 1;
    }

    /// Picks the best remaining move.
    #[inline(always)]
    pub fn pick(&mut self) -> Option<Pick> {
        let index = if self.len() > NARROW && self.picks >= PICKS_BEFORE_SORTING {
            if self.picks == PICKS_BEFORE_SORTING {
                self.sorted = sort(&mut self.moves.iter().map(|&(rank, _)| rank));
            }
            self.sorted.pop()?
        } else {
            self.select()?
        };
        self.picks += 1;
        let rank = std::mem::replace(&mut self.moves[index].0, PICKED);
        Some(Pick { index, rank })
    }

    /// Like [`Self::pick`], and quicker through a run of moves of rank 0, as unranked ones have.
    #[inline(always)]
    pub fn pick_in_runs(&mut self) -> Option<Pick> {
        if let Some(latest) = self.run.take()
            && let Some(index) = (latest..self.len()).find(|&index| self.moves[index].0 != PICKED)
            && self.moves[index].0 == 0
        {
            self.moves[index].0 = PICKED;
            self.run = Some(index);
            // Only selections count towards sorting, but this is no longer the first pick.
            self.picks = self.picks.max(2);
            return Some(Pick { index, rank: 0 });
        }
        let pick = self.pick()?;
        if pick.rank == 0 && self.sorted.is_empty() {
            self.run = Some(pick.index);
        }
        Some(pick)
    }

    #[inline]
    fn select(&self) -> Option<usize> {
        let mut best = (PICKED, 0);
        for (index, &(rank, _)) in self.moves.iter().enumerate() {
            best = select_unpredictable(rank > best.0, (rank, index), best);
        }
        (best.0 != PICKED).then_some(best.1)
    }

    /// Puts a picked move back, behind all the others.
    pub fn defer(&mut self, index: usize) {
        self.moves[index].0 = DEFERRED;
        if self.len() > NARROW && self.picks > PICKS_BEFORE_SORTING {
            self.sorted.insert(0, index);
        }
    }
}

/// A move that a [`MoveList`] has handed out.
#[derive(Clone, Copy)]
pub struct Pick {
    pub index: usize,
    pub rank: i64,
}

impl Pick {
    /// Whether it was handed out before, and put back.
    #[inline]
    pub fn was_deferred(self) -> bool {
        self.rank == DEFERRED
    }
}

/// The indices of the ranks, the best last. It is not generic, since a sort is slow to compile.
pub fn sort(ranks: &mut dyn Iterator<Item = i64>) -> Vec<usize> {
    let mut ranked: Vec<_> = ranks.enumerate().collect();
    ranked.retain(|&(_, rank)| rank != PICKED);
    ranked.sort_unstable_by_key(|&(index, rank)| (rank, Reverse(index)));
    ranked.into_iter().map(|(index, _)| index).collect()
}

/// A free list of move lists, so that a node allocates nothing.
#[expect(clippy::vec_box, reason = "a node then moves one pointer")]
pub struct SpareLists<T>(Vec<Box<MoveList<T>>>);

#[expect(clippy::unnecessary_box_returns, reason = "the lists are kept boxed")]
impl<T> SpareLists<T> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn take(&mut self) -> Box<MoveList<T>> {
        self.0.pop().unwrap_or_else(Self::allocate)
    }

    #[cold]
    fn allocate() -> Box<MoveList<T>> {
        Box::new(MoveList {
            moves: Vec::with_capacity(16),
            picks: 0,
            sorted: Vec::new(),
            run: None,
        })
    }

    #[inline]
    pub fn give_back(&mut self, mut list: Box<MoveList<T>>) {
        list.moves.clear();
        list.sorted.clear();
        list.picks = 0;
        list.run = None;
        self.0.push(list);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_and_wide_lists_give_every_move_best_first_and_deferred_ones_last() {
        let lens = [0, 1, 7, NARROW, NARROW + 1, 500];
        for (len, run) in lens.into_iter().flat_map(|len| [(len, 1), (len, 9)]) {
            let rank = |index: usize| (index / run * 7 % 13) as i64 - 7;
            let is_busy = |index: usize| index % 5 == 1;
            let pick = if run > 1 {
                MoveList::pick_in_runs
            } else {
                MoveList::pick
            };
            let mut list = SpareLists::new().take();
            (0..len).for_each(|index| list.push(rank(index), ()));

            let mut order = Vec::new();
            while let Some(pick) = pick(&mut list) {
                if is_busy(pick.index) && !pick.was_deferred() {
                    list.defer(pick.index);
                } else {
                    order.push(pick.index);
                }
            }

            let mut free: Vec<_> = (0..len).filter(|&index| !is_busy(index)).collect();
            free.sort_by_key(|&index| Reverse(rank(index)));
            let mut deferred = order.split_off(free.len());
            deferred.sort_unstable();
            assert_eq!(order, free);
            assert!(deferred.into_iter().eq((0..len).filter(|&i| is_busy(i))));
        }
    }
}
