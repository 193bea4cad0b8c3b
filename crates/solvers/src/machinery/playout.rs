//! Random games to the end, for any game.

use game_core::{Game, Outcome, Tally};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::budget::Budget;
use super::cpu::with_cpu_features;
use crate::vocabulary::PLAYOUT_PLY_LIMIT;

/// The moves listed between readings of the clock.
const MOVES_PER_POLL: usize = 512;

/// A generator for one of the many streams that a seed stands for.
pub fn rng_for(seed: u64, stream: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64() ^ stream)
}

type MoveObserver<'a, G> = &'a mut dyn FnMut(&G, &<G as Game>::Move);

/// Plays random games. It keeps its buffers, so that a game allocates nothing.
pub struct PlayoutRunner<G: Game> {
    moves: Vec<G::Move>,
    undos: Vec<G::Undo>,
    /// A game that lasts this long is a draw.
    ply_limit: u32,
    moves_since_poll: usize,
}

impl<G: Game> PlayoutRunner<G> {
    /// Copying a small, flat position once is cheaper than taking every move back.
    const COPIES_GAME: bool = size_of::<G>() <= 4096 && !std::mem::needs_drop::<G>();

    pub fn new(ply_limit: Option<u32>) -> Self {
        Self {
            moves: Vec::new(),
            undos: Vec::new(),
            ply_limit: ply_limit.unwrap_or(u32::MAX).min(PLAYOUT_PLY_LIMIT),
            moves_since_poll: 0,
        }
    }

    /// Plays `games` games from an unfinished position, and leaves it as it was.
    ///
    /// It plays fewer if `budget` is interrupted.
    #[inline]
    pub fn play(
        &mut self,
        game: &mut G,
        games: u32,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
    ) -> Tally {
        // The game's own playouts know no ply limit but the usual one.
        if self.ply_limit == PLAYOUT_PLY_LIMIT
            && let Some(tally) = game.playouts(games, rng.next_u64())
        {
            return tally;
        }
        let mut tally = Tally::default();
        for _ in 0..games {
            let Some(outcome) = self.play_one(game, rng, budget, None) else {
                break;
            };
            tally.add(outcome, 1);
        }
        tally
    }

    /// Plays one game move by move, and shows each move to `observer` before it is played.
    #[inline(never)]
    pub fn play_one(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
        observer: Option<MoveObserver<'_, G>>,
    ) -> Option<Outcome> {
        let outcome = with_cpu_features(
            #[inline(always)]
            || {
                let mut copy = Self::COPIES_GAME.then(|| game.clone());
                self.play_to_end(copy.as_mut().unwrap_or(game), rng, budget, observer)
            },
        );
        while let Some(undo) = self.undos.pop() {
            game.unplay(undo);
        }
        outcome
    }

    #[inline(always)]
    fn play_to_end(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
        mut observer: Option<MoveObserver<'_, G>>,
    ) -> Option<Outcome> {
        for _ in 0..self.ply_limit {
            if game.winner().is_some() {
                break;
            }
            if self.moves_since_poll >= MOVES_PER_POLL {
                if budget.is_some_and(Budget::is_interrupted) {
                    return None;
                }
                self.moves_since_poll = 0;
            }
            let Some(mv) = self.random_move(game, rng) else {
                return Some(Outcome::Draw);
            };
            if let Some(observer) = &mut observer {
                observer(game, &mv);
            }
            let undo = game.play(mv);
            if !Self::COPIES_GAME {
                self.undos.push(undo);
            }
        }
        Some(game.winner().map_or(Outcome::Draw, Outcome::Win))
    }

    /// A uniformly random move; `None` if there is none.
    #[inline(always)]
    fn random_move(&mut self, game: &G, rng: &mut Pcg64Mcg) -> Option<G::Move> {
        self.moves_since_poll += 1;
        if let Some(mv) = game.random_move(rng.next_u64()) {
            return Some(mv);
        }
        self.moves.clear();
        // Unlike a loop or `extend`, `for_each` runs nested iterators as nested loops.
        game.moves().for_each(|mv| self.moves.push(mv));
        self.moves_since_poll += self.moves.len();
        let choice = (u128::from(rng.next_u64()) * self.moves.len() as u128) >> 64;
        self.moves.get(choice as usize).cloned()
    }
}
