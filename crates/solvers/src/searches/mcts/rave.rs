//! Rapid action value estimation (Gelly and Silver, 2011).
//!
//! In many games a move is about as good later as now. A simulation then says something of every
//! move that was played in it, and not only of the first: *all moves as first*, or AMAF.

use game_core::{Game, Player};

use super::node::{MoveName, Node};
use super::selection::Trust;
use crate::vocabulary::Evaluator;

/// A game without move indices gets names for no more moves than this, since each is looked up.
const MOST_NAMED_MOVES: usize = 1_024;
/// Games with fewer moves than this to choose among, on average, do better without RAVE.
const LEAST_MEAN_MOVES: usize = 7;
const TRIAL_PLAYOUTS: u32 = 2;

/// Names moves by [`Game::move_index`], or else by their place among an early position's moves.
///
/// That covers every move of a game in which pieces are placed, which is where RAVE gains most.
/// Looking a move up costs less than listing the moves, as a playout of such a game must.
pub struct MoveNames<M>([Vec<M>; 2]);

impl<M: Clone + Eq> MoveNames<M> {
    /// `origin` is the position that the tree was begun from.
    pub fn new<G: Game<Move = M>>(mut origin: G) -> Self {
        let mut moves = [Vec::new(), Vec::new()];
        for _ in 0..2 {
            let own = &mut moves[origin.turn().index()];
            own.clear();
            own.extend(origin.moves().take(MOST_NAMED_MOVES));
            let Some(first) = own.first().filter(|_| origin.winner().is_none()) else {
                break;
            };
            origin.play(first.clone());
        }
        Self(moves)
    }

    #[inline]
    pub fn name<G: Game<Move = M>>(&self, game: &G, mv: &M) -> MoveName {
        let index = game.move_index(mv).or_else(|| self.place(game.turn(), mv));
        MoveName(index.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX))
    }

    fn place(&self, player: Player, mv: &M) -> Option<usize> {
        self.0[player.index()].iter().position(|it| it == mv)
    }
}

/// How far to trust AMAF results in `game`, going by a few playouts; `None` for not at all.
///
/// RAVE needs an evaluator that shows its moves, names for those, and enough moves to choose among
/// that sharing results repays its cost.
pub fn choose_trust<G: Game>(game: &G, evaluator: &mut impl Evaluator<G>) -> Option<Trust> {
    let names = MoveNames::new(game.clone());
    let mut plies = 0;
    let mut choices = 0;
    let mut named = 0;
    let mut early = 0;
    let mut observe = |game: &G, mv: &G::Move| {
        plies += 1;
        choices += game.moves().take(MOST_NAMED_MOVES).count();
        named += usize::from(names.name(game, mv) != MoveName::NONE);
        early += usize::from(names.place(game.turn(), mv).is_some());
    };
    let mut position = game.clone();
    for _ in 0..TRIAL_PLAYOUTS {
        evaluator.observed_playout(&mut position, &mut observe)?;
    }
    let is_most = |count: usize| 4 * count > 3 * plies;
    let trust = if is_most(early) {
        Trust::HIGH
    } else {
        Trust::LOW
    };
    (choices > LEAST_MEAN_MOVES * plies && is_most(named)).then_some(trust)
}

/// The moves that each player has made in the current simulation.
pub struct Played {
    /// For each player and name, the last simulation in which it was played.
    stamps: [Vec<u32>; 2],
    simulation: u32,
}

impl Played {
    pub fn new() -> Self {
        Self {
            stamps: [Vec::new(), Vec::new()],
            simulation: 1,
        }
    }

    #[inline]
    pub fn insert(&mut self, player: Player, name: MoveName) {
        let stamps = &mut self.stamps[player.index()];
        let index = usize::from(name.0);
        if index >= stamps.len() {
            if name == MoveName::NONE {
                return;
            }
            stamps.resize(index + 1, 0);
        }
        stamps[index] = self.simulation;
    }

    /// Adds `player`'s result to the AMAF statistics of those `children` that they played.
    pub fn update(&self, children: &[Node], player: Player, result: f32) {
        let stamps = &self.stamps[player.index()];
        let half_points = (result + 1.5) as u32;
        for child in children {
            let stamp = stamps.get(usize::from(child.name().0));
            child.add_amaf(stamp == Some(&self.simulation), half_points);
        }
    }

    /// Forgets the moves, for the next simulation.
    pub fn clear(&mut self) {
        self.simulation = self.simulation.wrapping_add(1);
    }
}
