//! Tells moves apart across positions, so that results can be shared among them.

use game_core::{Game, Player};

use super::parameters::{LISTING_PLAYOUTS, MAX_LISTED_MOVES, SAMPLE_PLIES};
use crate::machinery::budget::Budget;
use crate::machinery::hints::find_from;
use crate::machinery::playout::{PlayoutRunner, rng_for};
use crate::machinery::position::first_moves;

/// A number that stands for the same move of one player throughout a tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveId(pub u16);

impl MoveId {
    /// For a move that shares no results.
    pub const NONE: Self = Self(u16::MAX);
}

/// Whether an unfinished game gives [`Game::move_index`].
#[inline(never)]
pub fn has_indices<G: Game>(game: &G) -> bool {
    let first = game.moves().next();
    first.is_some_and(|mv| game.move_index(&mv).is_some())
}

/// Identifies moves by [`Game::move_index`], or else by their place in a list of each player's
/// moves.
pub struct MoveIds<M>([Vec<M>; 2]);

impl<M: Clone + Eq> MoveIds<M> {
    /// `origin` is the position that the tree was begun from.
    ///
    /// Moves need not be `Send`, so each thread builds the same lists from the same playouts. If
    /// `budget` cuts those short, some moves get no id, but none gets a wrong one.
    #[inline(never)]
    pub fn new<G: Game<Move = M>>(mut origin: G, budget: &Budget) -> Self {
        let mut ids = Self([Vec::new(), Vec::new()]);
        if has_indices(&origin) {
            return ids;
        }
        let mut runner = PlayoutRunner::new(Some(SAMPLE_PLIES));
        let mut rng = rng_for(0, 0);
        for _ in 0..LISTING_PLAYOUTS {
            runner.watch(&mut origin, &mut rng, budget, &mut |game, _| ids.add(game));
        }
        ids
    }

    /// Adds the legal moves that are new.
    fn add<G: Game<Move = M>>(&mut self, game: &G) {
        let list = &mut self.0[game.turn().index()];
        let mut start = 0;
        for mv in first_moves(game, MAX_LISTED_MOVES) {
            if list.len() == MAX_LISTED_MOVES {
                return;
            }
            // Most games keep the order of their moves, so a scan starts where the last one ended.
            match find_from(start, list, &mv) {
                Some(place) => start = place,
                None => list.push(mv),
            }
        }
    }

    /// The length of the longer list, which bounds the cost of finding a move's id.
    pub fn listed(&self) -> usize {
        self.0[0].len().max(self.0[1].len())
    }

    #[inline(always)]
    pub fn id<G: Game<Move = M>>(&self, game: &G, mv: &M) -> MoveId {
        let index = game.move_index(mv).or_else(|| self.place(game.turn(), mv));
        MoveId(index.and_then(|it| it.try_into().ok()).unwrap_or(u16::MAX))
    }

    #[inline(always)]
    fn place(&self, player: Player, mv: &M) -> Option<usize> {
        let list = &self.0[player.index()];
        if size_of::<M>() > 8 || std::mem::needs_drop::<M>() {
            return list.iter().position(|it| it == mv);
        }
        // Without an early exit, and on copies, this loop is vectorised.
        let mv = mv.clone();
        let mut found = 0_u16;
        let mut count = 0_u16;
        for it in list.iter().cloned() {
            count = count.wrapping_add(1);
            found |= if it == mv { count } else { 0 };
        }
        usize::from(found).checked_sub(1)
    }
}
