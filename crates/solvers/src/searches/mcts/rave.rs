//! The playouts that feed rapid action value estimation (Gelly and Silver, 2011).

use game_core::{Game, Outcome, Player};
use rand_pcg::Pcg64Mcg;

use super::amaf::Amaf;
use super::move_ids::{MoveId, MoveIds};
use super::parameters::{REPLIES_PER_MISS, RaveParameters};
use crate::machinery::budget::Budget;
use crate::machinery::playout::{MoveSampler, PlayoutRunner};

/// How a tree uses RAVE.
#[derive(Clone)]
pub struct Settings<G> {
    /// The position that moves get their ids from.
    pub origin: G,
    pub parameters: RaveParameters,
}

/// One thread's playouts under RAVE.
pub struct Rave<G: Game> {
    pub ids: MoveIds<G::Move>,
    rng: Pcg64Mcg,
    runner: PlayoutRunner<G>,
    /// The playout's moves. If it `uses_replies`, those from the root to its leaf come first.
    played: Vec<(Player, MoveId)>,
    moves_last: bool,
    uses_replies: bool,
}

impl<G: Game> Rave<G> {
    pub fn new(settings: Settings<G>, budget: &Budget, rng: Pcg64Mcg) -> Self {
        let ids = MoveIds::new(settings.origin, budget);
        let moves_last = settings.parameters.moves_last;
        Self {
            moves_last,
            uses_replies: moves_last && ids.listed() == 0,
            ids,
            rng,
            runner: PlayoutRunner::new(None),
            played: Vec::new(),
        }
    }

    /// Follows a move in the tree, before it is played.
    #[inline(always)]
    pub fn descend(&mut self, game: &G, mv: &G::Move) {
        if self.uses_replies {
            self.played.push((game.turn(), self.ids.id(game, mv)));
        }
    }

    /// Follows the search back up the tree.
    pub fn ascend_to(&mut self, ply: usize) {
        self.played.truncate(ply);
    }

    /// Plays one game out, and adds its result to `amaf`. Returns that for the first player.
    ///
    /// With move indices, it mostly plays the last move's reply if moves last. If they do not, it
    /// takes the better of two random moves, going by their mean results so far. That is the
    /// move-average sampling technique (Finnsson and Björnsson, 2008), by tournament.
    #[inline(never)]
    pub fn play_out(&mut self, game: &mut G, amaf: &mut Amaf, budget: &Budget) -> f32 {
        let has_indices = self.ids.listed() == 0;
        let uses_replies = self.uses_replies;
        let in_tree = self.played.len();
        let mut reply = None;
        for &(player, id) in &self.played {
            reply = amaf.replies.note(player, id);
        }
        // If moves last, a player has fewer at each turn.
        let mut bounds = [0_usize; 2];
        let outcome = self.runner.play_one(
            game,
            &mut self.rng,
            Some(budget),
            #[inline(always)]
            |game: &G, sampler: &mut MoveSampler<'_, G::Move>| {
                let mover = game.turn();
                let id_of = |mv: &G::Move| self.ids.id(game, mv);
                if !self.moves_last {
                    let mut mv = sampler.draw(game)?;
                    let mut id = id_of(&mv);
                    if has_indices {
                        let other = sampler.draw(game)?;
                        let other_id = id_of(&other);
                        if amaf.recent(mover, other_id) > amaf.recent(mover, id) {
                            (mv, id) = (other, other_id);
                        }
                    }
                    self.played.push((mover, id));
                    return Some(mv);
                }
                let bound = &mut bounds[mover.index()];
                *bound = bound.saturating_sub(1);
                let mv = if let Some(reply) = reply
                    && self.played.last().is_some_and(|last| last.0 != mover)
                    && sampler.choose(REPLIES_PER_MISS) > 0
                    && let Some(mv) = game.moves().find(|mv| id_of(mv) == reply)
                {
                    mv
                } else {
                    sampler.draw_below(game, bound)?
                };
                let id = id_of(&mv);
                if uses_replies {
                    reply = amaf.replies.note(mover, id);
                }
                self.played.push((mover, id));
                Some(mv)
            },
        );
        let value = outcome.map_or(0, Outcome::value);
        if uses_replies {
            amaf.replies.finish(value);
        }
        amaf.add_playout(&self.played[in_tree..], value);
        self.played.truncate(in_tree);
        value.into()
    }
}
