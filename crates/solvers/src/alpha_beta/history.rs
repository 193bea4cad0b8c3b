//! Move ordering that learns: moves that refuted one line tend to refute its neighbours.
//!
//! All that a move offers is `Eq`, so the history is a short list instead of a table.

use game_core::Player;

/// The moves remembered for each player.
const CAPACITY: usize = 32;
/// Merits stay within this, so that old lessons fade.
const CEILING: i32 = 1 << 14;

pub struct History<M> {
    merits: [Vec<(M, i32)>; 2],
    /// For each ply, the move that last refuted a position there.
    killers: Vec<Option<M>>,
}

impl<M: Clone + Eq> History<M> {
    pub fn new() -> Self {
        Self { merits: [Vec::new(), Vec::new()], killers: Vec::new() }
    }

    #[inline]
    pub fn merit(&self, player: Player, ply: usize, mv: &M) -> i32 {
        let is_killer = self.killers.get(ply).is_some_and(|killer| killer.as_ref() == Some(mv));
        let learnt =
            self.merits[player.index()].iter().find(|(known, _)| known == mv).map_or(0, |&(_, merit)| merit);
        learnt + if is_killer { CEILING } else { 0 }
    }

    /// `mv` refuted a position that was searched to `depth`.
    pub fn reward(&mut self, player: Player, ply: usize, mv: &M, depth: u32) {
        if self.killers.len() <= ply {
            self.killers.resize(ply + 1, None);
        }
        self.killers[ply] = Some(mv.clone());
        let merits = &mut self.merits[player.index()];
        if !merits.iter().any(|(known, _)| known == mv) {
            if merits.len() == CAPACITY {
                merits.sort_unstable_by_key(|&(_, merit)| -merit);
                merits.pop();
            }
            merits.push((mv.clone(), 0));
        }
        self.adjust(player, mv, step(depth));
    }

    /// `mv` was tried in vain before another move refuted the position.
    pub fn punish(&mut self, player: Player, mv: &M, depth: u32) {
        self.adjust(player, mv, -step(depth));
    }

    fn adjust(&mut self, player: Player, mv: &M, step: i32) {
        if let Some((_, merit)) = self.merits[player.index()].iter_mut().find(|(known, _)| known == mv) {
            *merit += step - *merit * step.abs() / CEILING;
        }
    }
}

fn step(depth: u32) -> i32 {
    (16 * depth.min(16).pow(2)) as i32
}
