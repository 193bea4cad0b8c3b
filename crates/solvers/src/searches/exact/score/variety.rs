//! Chooses among equally good moves.

use game_core::{Bounds, Score};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::scale::goal_after_move;
use crate::machinery::score::{needed_after_move, seen_by};
use crate::searches::exact::parameters::{VARIETY_DIVISOR, VARIETY_NODES};
use crate::searches::exact::root::{Prover, Root};
use crate::searches::exact::scale::Scale;
use crate::searches::exact::search::Halt;

impl<M: Clone + Eq> Root<'_, M, Bounds> {
    /// Tries the moves in a random order, and takes the first that is as good as the best.
    pub fn vary_best_move(&mut self, prover: &mut dyn Prover<M, Bounds>, rng: &mut Pcg64Mcg) {
        let spent = self.budget.nodes();
        let end = spent + spent / VARIETY_DIVISOR + VARIETY_NODES;
        let mut moves = prover.cursor().moves();
        let mut shuffled = std::iter::from_fn(|| {
            (!moves.is_empty()).then(|| moves.swap_remove(rng.random_range(0..moves.len())))
        });
        self.take_first_best(prover, &mut shuffled, end);
    }

    /// The same in the `order` of these indices, without a limit.
    pub fn prefer_best_move(&mut self, prover: &mut dyn Prover<M, Bounds>, order: &[usize]) {
        let moves = prover.cursor().moves();
        let mut ordered = order.iter().map(|&index| moves[index].clone());
        self.take_first_best(prover, &mut ordered, u64::MAX);
    }

    fn take_first_best(
        &mut self,
        prover: &mut dyn Prover<M, Bounds>,
        moves: &mut dyn Iterator<Item = M>,
        end: u64,
    ) {
        while !self.budget.is_spent()
            && let Some(mv) = moves.next()
        {
            let is_best = self.report.best_move.as_ref() == Some(&mv);
            let is_as_good = is_best || self.achieves(prover, mv.clone(), self.bounds.lower(), end);
            prover.cursor().rewind();
            if is_as_good {
                return self.publish(self.bounds, Some(mv));
            }
        }
    }

    /// Plays `mv`, and says if it is proven to achieve `score` before the node count reaches `end`.
    fn achieves(&self, prover: &mut dyn Prover<M, Bounds>, mv: M, score: Score, end: u64) -> bool {
        let mover = prover.cursor().turn();
        prover.cursor().play(mv);
        let next = prover.cursor().turn();
        let goal = goal_after_move(score, mover, next);
        let mut of_child = prover.known_bounds();
        while of_child.is_open(goal) {
            let nodes = end.saturating_sub(self.budget.nodes());
            if nodes == 0 || self.budget.is_spent() {
                return false;
            }
            match prover.search(self, goal, nodes) {
                Ok((found, _)) => of_child = of_child.intersect(found),
                Err(Halt::Stopped) => {}
                Err(_) => return false,
            }
        }
        seen_by(mover, next, of_child).lower() >= needed_after_move(score)
    }
}
