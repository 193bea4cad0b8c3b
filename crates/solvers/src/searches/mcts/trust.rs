//! Chooses a tree's RAVE parameters from a few trial playouts of its game.

use game_core::Game;

use super::names::{MAX_LISTED_MOVES, MoveName, MoveNames, SAMPLE_PLIES};
use crate::machinery::budget::Budget;
use crate::machinery::playout::{PlayoutRunner, rng_for};

/// RAVE is off if `named moves > MAX_LISTED_PER_LEGAL * mean legal moves`: look-ups would cost more
/// than it gains.
const MAX_LISTED_PER_LEGAL: usize = 24;
/// Playouts are tried until there have been this many, or they have had [`TRIAL_PLIES`] in all.
const TRIAL_PLAYOUTS: u32 = 8;
const TRIAL_PLIES: usize = 80;

/// RAVE's constants. They were chosen in the arena, on Hex, Domineering, Ultimate tic-tac-toe,
/// Breakthrough and Othello.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trust {
    /// `k`, the equivalence parameter: the most visits that a move's AMAF results can count for.
    pub equivalence: f32,
    /// `t`: the factor on UCT's exploration term.
    pub exploration: f32,
    /// The AMAF results that a new node's first guess counts for.
    pub prior_samples: u32,
    pub visits_before_expansion: u32,
    /// Whether playouts favour the moves that have done well. It needs move indices.
    pub guides_playouts: bool,
    /// Whether batches are twice the usual size, since each selection learns of many moves.
    pub doubles_batches: bool,
}

impl Trust {
    /// For games such as Hex, whose moves could nearly all have been played at any earlier turn.
    const HIGH: Self = Self {
        equivalence: 1_000.0,
        exploration: 0.15,
        prior_samples: 64,
        visits_before_expansion: 10,
        guides_playouts: false,
        doubles_batches: true,
    };
    /// For games whose moves come and go. AMAF results then only guide a move's first visits.
    pub const LOW: Self = Self {
        equivalence: 60.0,
        exploration: 0.6,
        prior_samples: 12,
        visits_before_expansion: 3,
        guides_playouts: true,
        doubles_batches: false,
    };

    /// `None` if the game does better without RAVE.
    ///
    /// RAVE needs names for the moves, and learns little from a move that is repeated within a
    /// game. A game's own `playouts` do not reveal their moves, and are too fast to give up.
    pub fn of<G: Game>(game: &G, budget: &Budget) -> Option<Self> {
        if game.playouts(1, 0).is_some() {
            return None;
        }
        let mut game = game.clone();
        let names = MoveNames::new(game.clone(), budget);
        let mut runner = PlayoutRunner::new(Some(SAMPLE_PLIES));
        let mut rng = rng_for(0, 1);
        let mut survey = Survey::default();
        for _ in 0..TRIAL_PLAYOUTS {
            let mut pasts = [Past::EMPTY, Past::EMPTY];
            runner.watch(&mut game, &mut rng, budget, &mut |game, mv| {
                let is_named = names.name(game, mv) != MoveName::NONE;
                pasts[game.turn().index()].observe(game, mv, is_named, &mut survey);
            });
            if survey.plies >= TRIAL_PLIES {
                break;
            }
        }
        survey.trust(names.listed())
    }
}

/// Counts over the plies of the trial playouts.
#[derive(Default)]
struct Survey {
    plies: usize,
    legal_moves: usize,
    /// Moves that have a name, and that their player had not made before.
    fresh: usize,
    /// Moves that were also legal on their player's first turn, and on that player's previous turn.
    lasting: usize,
}

impl Survey {
    fn trust(&self, listed: usize) -> Option<Trust> {
        let is_most = |count: usize| 5 * count > 4 * self.plies;
        let is_cheap = listed * self.plies <= MAX_LISTED_PER_LEGAL * self.legal_moves;
        let trust = if is_most(self.lasting) {
            Trust::HIGH
        } else {
            Trust::LOW
        };
        (is_cheap && is_most(self.fresh)).then_some(trust)
    }
}

/// One player's part in a playout so far.
struct Past<M> {
    first_legal: Vec<M>,
    last_legal: Vec<M>,
    made: Vec<M>,
}

impl<M: Clone + Eq> Past<M> {
    const EMPTY: Self = Self {
        first_legal: Vec::new(),
        last_legal: Vec::new(),
        made: Vec::new(),
    };

    fn observe<G: Game<Move = M>>(&mut self, game: &G, mv: &M, is_named: bool, into: &mut Survey) {
        let legal: Vec<_> = game.moves().take(MAX_LISTED_MOVES).collect();
        if self.made.is_empty() {
            self.first_legal.clone_from(&legal);
            self.last_legal.clone_from(&legal);
        }
        into.plies += 1;
        into.legal_moves += legal.len();
        into.fresh += usize::from(is_named && !self.made.contains(mv));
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
        assert_eq!(Trust::of(&Hex::<7>::new(), budget), Some(Trust::HIGH));
        assert_eq!(Trust::of(&Othello::new(), budget), Some(Trust::LOW));
        let breakthrough = Breakthrough::<6, 6>::new();
        assert_eq!(Trust::of(&breakthrough, budget), Some(Trust::LOW));
        assert_eq!(Trust::of(&Kalah::new(), budget), None);
    }
}
