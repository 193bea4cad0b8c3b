//! Chooses a tree's RAVE parameters from a few trial playouts of its game.

use game_core::Game;

use super::move_ids::{MoveId, MoveIds};
use super::parameters::{
    MAX_LISTED_MOVES, MAX_LISTED_PER_LEGAL, RaveParameters, SAMPLE_PLIES, TRIAL_PLAYOUTS,
    TRIAL_PLIES,
};
use crate::machinery::budget::Budget;
use crate::machinery::playout::{PlayoutRunner, rng_for};
use crate::machinery::position::first_moves;

/// `None` if the game does better without RAVE.
///
/// RAVE needs ids for the moves, and learns little from a move that is repeated within a
/// game. A game's own `playouts` do not reveal their moves, and are too fast to give up.
#[inline(never)]
pub fn choose_parameters<G: Game>(game: &G, budget: &Budget) -> Option<RaveParameters> {
    if game.playouts(1, 0).is_some() {
        return None;
    }
    let mut game = game.clone();
    let ids = MoveIds::new(game.clone(), budget);
    let mut runner = PlayoutRunner::new(Some(SAMPLE_PLIES));
    let mut rng = rng_for(0, 1);
    let mut survey = Survey::default();
    for _ in 0..TRIAL_PLAYOUTS {
        let mut players = [PlayerMoves::EMPTY, PlayerMoves::EMPTY];
        runner.watch(&mut game, &mut rng, budget, &mut |game, mv| {
            let has_id = ids.id(game, mv) != MoveId::NONE;
            players[game.turn().index()].observe(game, mv, has_id, &mut survey);
        });
        if survey.plies >= TRIAL_PLIES {
            break;
        }
    }
    survey.parameters(ids.listed())
}

/// Counts over the plies of the trial playouts.
#[derive(Default)]
struct Survey {
    plies: usize,
    legal_moves: usize,
    /// Moves that have an id, and that their player had not made before.
    fresh: usize,
    /// Moves that were also legal on their player's first turn, and on that player's previous turn.
    lasting: usize,
}

impl Survey {
    fn parameters(&self, listed: usize) -> Option<RaveParameters> {
        let is_most = |count: usize| 5 * count > 4 * self.plies;
        let is_cheap = listed * self.plies <= MAX_LISTED_PER_LEGAL * self.legal_moves;
        let parameters = if is_most(self.lasting) {
            RaveParameters::HEAVY
        } else {
            RaveParameters::LIGHT
        };
        (is_cheap && is_most(self.fresh)).then_some(parameters)
    }
}

/// One player's part in a playout so far.
struct PlayerMoves<M> {
    first_legal: Vec<M>,
    last_legal: Vec<M>,
    made: Vec<M>,
}

impl<M: Clone + Eq> PlayerMoves<M> {
    const EMPTY: Self = Self {
        first_legal: Vec::new(),
        last_legal: Vec::new(),
        made: Vec::new(),
    };

    fn observe<G: Game<Move = M>>(&mut self, game: &G, mv: &M, has_id: bool, into: &mut Survey) {
        let legal = first_moves(game, MAX_LISTED_MOVES);
        if self.made.is_empty() {
            self.first_legal.clone_from(&legal);
            self.last_legal.clone_from(&legal);
        }
        into.plies += 1;
        into.legal_moves += legal.len();
        into.fresh += usize::from(has_id && !self.made.contains(mv));
        into.lasting += usize::from(self.first_legal.contains(mv) && self.last_legal.contains(mv));
        self.last_legal = legal;
        self.made.push(mv.clone());
    }
}

#[cfg(test)]
mod tests {
    use sample_games::{Breakthrough, Hex, Kalah, Othello};

    use super::*;
    use crate::vocabulary::Limits;

    #[test]
    fn each_kind_of_game_gets_its_own() {
        let budget = &Budget::start(&Limits::new());
        let [heavy, light] = [RaveParameters::HEAVY, RaveParameters::LIGHT].map(Some);
        assert_eq!(choose_parameters(&Hex::<7>::new(), budget), heavy);
        assert_eq!(choose_parameters(&Othello::new(), budget), light);
        let breakthrough = Breakthrough::<6, 6>::new();
        assert_eq!(choose_parameters(&breakthrough, budget), light);
        assert_eq!(choose_parameters(&Kalah::new(), budget), None);
    }
}
