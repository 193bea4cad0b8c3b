//! A game that a search walks up and down.

use game_core::{Bounds, Candidate, Game, Key, Player, Score};

/// A search's own copy of the game, with the way back to its root.
pub struct Walk<G: Game> {
    game: G,
    /// On the heap, since an `Undo` may be a whole position and a line may be long.
    undos: Vec<G::Undo>,
}

impl<G: Game> Walk<G> {
    const UNDO_IS_BIG: bool = size_of::<G::Undo>() > 64;

    pub fn new(game: G) -> Self {
        Self {
            game,
            undos: Vec::with_capacity(if Self::UNDO_IS_BIG { 0 } else { 64 }),
        }
    }

    #[inline(always)]
    pub fn game(&self) -> &G {
        &self.game
    }

    /// For callers that leave the game as they find it.
    #[inline(always)]
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The moves played since the root.
    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.undos.len()
    }

    #[inline(always)]
    pub fn play(&mut self, mv: G::Move) {
        Self::frugally(|| self.undos.push(self.game.play(mv)));
    }

    #[inline(always)]
    pub fn back(&mut self) {
        Self::frugally(|| {
            if let Some(undo) = self.undos.pop() {
                self.game.unplay(undo);
            }
        });
    }

    #[inline(always)]
    pub fn back_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.back();
        }
    }

    /// Keeps big temporaries out of the stack frame of a recursive caller.
    #[inline(always)]
    fn frugally(step: impl FnOnce()) {
        #[inline(never)]
        fn apart(step: impl FnOnce()) {
            step();
        }
        if Self::UNDO_IS_BIG {
            apart(step)
        } else {
            step()
        }
    }

    /// The mover's bounds for a move and the symmetric key after it: from its preview, or by playing it.
    #[inline(always)]
    pub fn preview(&mut self, candidate: &Candidate<G::Move>) -> (Bounds, Option<Key>) {
        if let Some(preview) = candidate.preview() {
            return preview;
        }
        let mover = self.game.turn();
        self.play(candidate.mv().clone());
        let bounds = known_bounds(&self.game, mover).delayed();
        let key = if bounds.score().is_some() {
            None
        } else {
            self.game.symmetric_key()
        };
        self.back();
        (bounds, key)
    }
}

/// What the rules and the game's hint prove for `player`, without search.
#[inline(always)]
pub fn known_bounds<G: Game>(game: &G, player: Player) -> Bounds {
    const UNFINISHED: Bounds = Bounds::new(Score::loss_in(1), Score::win_in(1));
    match game.outcome() {
        Some(outcome) => Bounds::exact(Score::of(outcome, player)),
        None => seen_by(player, game.turn(), game.bounds().intersect(UNFINISHED)),
    }
}

/// Turns `owner`'s bounds, score or guess into `viewer`'s.
#[inline(always)]
pub fn seen_by<T: std::ops::Neg<Output = T>>(viewer: Player, owner: Player, value: T) -> T {
    if viewer == owner { value } else { -value }
}

/// The move to fall back on when there was no time to search: the game's own first choice.
pub fn first_choice<G: Game>(game: &G) -> Option<G::Move> {
    let favourite = game
        .candidates()
        .min_by_key(|candidate| std::cmp::Reverse(candidate.priority()));
    favourite
        .map(Candidate::into_move)
        .or_else(|| game.moves().next())
}
