//! A shallow alpha-beta search on [`Scored::margin_estimate`], which proves nothing. It orders the
//! moves of large proofs, and guesses the first goal.

use game_core::{Player, Scored};

use crate::machinery::budget::{NodeCounter, Stopped};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::move_list::SpareLists;
use crate::machinery::position::Position;
use crate::machinery::score::seen_by;
use crate::searches::exact::parameters::{
    MAX_LOOKAHEAD_DEPTH, MIN_ORDERED_DEPTH, PRIORITY_PER_POINT,
};

pub struct Lookahead<'a, 'b, G: Scored> {
    pub position: &'a mut Position<G>,
    pub counter: &'a mut NodeCounter<'b>,
    pub lists: &'a mut SpareLists<G::Move>,
}

/// `player`'s margin if the game is over, and otherwise its estimate.
#[inline(always)]
fn estimate<G: Scored>(game: &G, player: Player) -> f32 {
    let estimate = match game.outcome() {
        Some(_) => None,
        None => game.margin_estimate().filter(|it| it.is_finite()),
    };
    seen_by(
        player,
        Player::First,
        estimate.unwrap_or_else(
            #[inline(always)]
            || game.margin() as f32,
        ),
    )
}

impl<G: Scored> Lookahead<'_, '_, G> {
    /// The mover's margin by iterative deepening, until the counter stops it.
    pub fn guess(&mut self) -> Option<f32> {
        let search = |depth| self.search(depth, [f32::MIN, f32::MAX]).ok();
        let values: Vec<_> = (1..MAX_LOOKAHEAD_DEPTH).map_while(search).collect();
        // Average the last two depths, to cancel the odd-even effect.
        let [before, last] = values.last_chunk()?;
        Some(before.midpoint(*last))
    }

    /// `priority + PRIORITY_PER_POINT * value`, where `value` is from a search `depth` plies past
    /// the move. A result that does not beat `best` is only an upper bound.
    pub fn priority_of(
        &mut self,
        mv: G::Move,
        priority: i32,
        depth: usize,
        best: i32,
    ) -> Result<i32, Stopped> {
        let alpha = (best as f32 - priority as f32) / PRIORITY_PER_POINT;
        let value = self.value_of(mv, depth, [alpha, f32::MAX])?;
        Ok(priority.saturating_add((PRIORITY_PER_POINT * value) as i32))
    }

    /// The mover's value of `mv`, `depth` plies after it. It is fail-soft, within `window`.
    fn value_of(
        &mut self,
        mv: G::Move,
        depth: usize,
        [alpha, beta]: [f32; 2],
    ) -> Result<f32, Stopped> {
        self.counter.count()?;
        let mover = self.position.game().turn();
        let at_horizon = with_cpu_features!(|| {
            self.position.play(mv);
            let game = self.position.game();
            if depth == 0 || game.outcome().is_some() {
                Some(estimate(game, mover))
            } else {
                None
            }
        });
        let value = match at_horizon {
            Some(value) => Ok(value),
            None if self.position.game().turn() == mover => self.search(depth, [alpha, beta]),
            None => self.search(depth, [-beta, -alpha]).map(|value| -value),
        };
        self.position.unplay();
        value
    }

    /// The mover's value of an unfinished position, `depth` plies on, which is at least one.
    fn search(&mut self, depth: usize, [alpha, beta]: [f32; 2]) -> Result<f32, Stopped> {
        let mut moves = self.lists.take();
        with_cpu_features!(|| {
            let mover = self.position.game().turn();
            for candidate in self.position.game().margin_candidates() {
                moves.push(candidate.priority().into(), candidate.into_move());
            }
            if depth >= MIN_ORDERED_DEPTH && moves.len() > 1 {
                for (rank, mv) in moves.remaining() {
                    self.counter.count()?;
                    self.position.play(mv.clone());
                    *rank += i64::from(
                        (PRIORITY_PER_POINT * estimate(self.position.game(), mover)) as i32,
                    );
                    self.position.unplay();
                }
            }
            Ok(())
        })?;
        let mut best = f32::MIN;
        while best < beta
            && let Some(pick) = moves.pick()
        {
            let mv = moves.get(pick.index).clone();
            best = best.max(self.value_of(mv, depth - 1, [alpha.max(best), beta])?);
        }
        self.lists.give_back(moves);
        Ok(best)
    }
}
