//! The playouts that feed rapid action value estimation (Gelly and Silver, 2011).

use game_core::{Game, Outcome, Player};
use rand_pcg::Pcg64Mcg;

use super::amaf::Amaf;
use super::move_ids::{MoveId, MoveIds};
use super::parameters::RaveParameters;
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
    played: Vec<(Player, MoveId)>,
    is_guided: bool,
}

impl<G: Game> Rave<G> {
    pub fn new(settings: Settings<G>, budget: &Budget, rng: Pcg64Mcg) -> Self {
        let ids = MoveIds::new(settings.origin, budget);
        Self {
            is_guided: settings.parameters.guides_playouts && ids.listed() == 0,
            ids,
            rng,
            runner: PlayoutRunner::new(None),
            played: Vec::new(),
        }
    }

    /// Plays one game out, and adds its result to `amaf`. Returns that for the first player.
    ///
    /// A guided playout takes the better of two random moves, going by their mean results so far.
    /// That is the move-average sampling technique (Finnsson and Björnsson, 2008), by tournament.
    #[inline(never)]
    pub fn play_out(&mut self, game: &mut G, amaf: &mut Amaf, budget: &Budget) -> f32 {
        let outcome = self.runner.play_one(
            game,
            &mut self.rng,
            Some(budget),
            #[inline(always)]
            |game: &G, sampler: &mut MoveSampler<'_, G::Move>| {
                let mut mv = sampler.draw(game)?;
                let mut id = self.ids.id(game, &mv);
                if self.is_guided {
                    let other = sampler.draw(game)?;
                    let other_id = self.ids.id(game, &other);
                    if amaf.recent(game.turn(), other_id) > amaf.recent(game.turn(), id) {
                        mv = other;
                        id = other_id;
                    }
                }
                self.played.push((game.turn(), id));
                Some(mv)
            },
        );
        let value = outcome.map_or(0, Outcome::value);
        amaf.add_playout(&self.played, value);
        self.played.clear();
        value.into()
    }
}
