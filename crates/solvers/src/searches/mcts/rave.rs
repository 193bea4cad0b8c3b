//! The playouts that feed rapid action value estimation (Gelly and Silver, 2011).

use game_core::{Game, Outcome, Player};
use rand_pcg::Pcg64Mcg;

use super::amaf::Amaf;
use super::names::{MoveName, MoveNames};
use super::trust::Trust;
use crate::machinery::budget::Budget;
use crate::machinery::playout::{MoveSampler, PlayoutRunner, rng_for};

/// How a tree uses RAVE.
#[derive(Clone)]
pub struct Settings<G> {
    /// The position that moves are named from.
    pub origin: G,
    pub trust: Trust,
}

/// One thread's playouts under RAVE.
pub struct Rave<G: Game> {
    pub names: MoveNames<G::Move>,
    pub trust: Trust,
    pub rng: Pcg64Mcg,
    runner: PlayoutRunner<G>,
    played: Vec<(Player, MoveName)>,
    is_guided: bool,
}

impl<G: Game> Rave<G> {
    pub fn new(settings: Settings<G>, budget: &Budget) -> Self {
        let names = MoveNames::new(settings.origin, budget);
        Self {
            is_guided: settings.trust.guides_playouts && names.listed() == 0,
            names,
            trust: settings.trust,
            rng: rng_for(0, 0),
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
            |game: &G, dice: &mut MoveSampler<'_, G::Move>| {
                let mut mv = dice.draw(game)?;
                let mut name = self.names.name(game, &mv);
                if self.is_guided {
                    let rival = dice.draw(game)?;
                    let rival_name = self.names.name(game, &rival);
                    if amaf.recent(game.turn(), rival_name) > amaf.recent(game.turn(), name) {
                        mv = rival;
                        name = rival_name;
                    }
                }
                self.played.push((game.turn(), name));
                Some(mv)
            },
        );
        let value = outcome.map_or(0, Outcome::value);
        for (player, name) in self.played.drain(..) {
            amaf.add(player, name, 1, (value * player.sign()).into());
        }
        value.into()
    }
}
