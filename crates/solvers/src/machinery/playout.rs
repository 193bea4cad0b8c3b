//! Random games to the end, for any game.

use game_core::{Game, Outcome, Tally};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::budget::Budget;
use super::cpu::with_cpu_features;
use super::math::below;
use super::position::legal_moves;
use crate::vocabulary::PLAYOUT_PLY_LIMIT;

/// The moves listed between readings of the clock.
const MOVES_PER_POLL: usize = 512;

/// A generator for one of the many streams that a seed stands for.
pub fn rng_for(seed: u64, stream: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Pcg64Mcg::seed_from_u64(seed).next_u64() ^ stream)
}

/// A random move of an unfinished game, for code that seldom runs.
pub fn draw_move<G: Game>(game: &G, rng: &mut Pcg64Mcg) -> G::Move {
    let mut moves = legal_moves(game);
    moves.swap_remove(rng.random_range(0..moves.len()))
}

/// Draws random moves in one position of a playout.
pub struct MoveSampler<'a, M> {
    rng: &'a mut Pcg64Mcg,
    /// Scratch space. Its first `listed` items are the legal moves, once those have been generated.
    buffer: &'a mut Vec<M>,
    listed: usize,
    /// The moves looked at without being listed, which also take time.
    scanned: usize,
}

impl<M: Clone> MoveSampler<'_, M> {
    /// A uniformly random move; `None` if there is none.
    #[inline(always)]
    pub fn draw<G: Game<Move = M>>(&mut self, game: &G) -> Option<M> {
        let bits = self.rng.next_u64();
        if self.listed == 0 {
            if let Some(mv) = game.random_move(bits) {
                return Some(mv);
            }
            self.list(game);
        }
        let choice = below(self.listed as u64, self.rng.next_u64());
        self.buffer[..self.listed].get(choice as usize).cloned()
    }

    /// A random one of the first `bound` moves, which is uniform if there are no more than that.
    ///
    /// It generates half of them on average. Only if it runs out does it list them, and reset
    /// `bound` to their number.
    #[inline(always)]
    pub fn draw_below<G: Game<Move = M>>(&mut self, game: &G, bound: &mut usize) -> Option<M> {
        if let Some(mv) = game.random_move(self.rng.next_u64()) {
            return Some(mv);
        }
        if *bound > 0 {
            let choice = self.choose(*bound);
            if let Some(mv) = game.moves().nth(choice) {
                return Some(mv);
            }
        }
        self.list(game);
        *bound = self.listed;
        let choice = self.choose(self.listed);
        self.buffer[..self.listed].get(choice).cloned()
    }

    /// A random index among `count` moves that the caller generates; 0 if there are none.
    #[inline(always)]
    pub fn choose(&mut self, count: usize) -> usize {
        self.scanned += count;
        below(count as u64, self.rng.next_u64()) as usize
    }

    /// Lists the moves by overwriting the buffer, which unlike `push` keeps the count in a
    /// register. It uses `fold`, which unlike `for` compiles nested iterators to nested loops.
    #[inline(always)]
    fn list<G: Game<Move = M>>(&mut self, game: &G) {
        let slots = &mut self.buffer[..];
        self.listed = game.moves().fold(0, |count, mv| {
            if let Some(slot) = slots.get_mut(count) {
                *slot = mv;
            }
            count + 1
        });
        if self.listed > slots.len() {
            *self.buffer = legal_moves(game);
            self.listed = self.buffer.len();
        }
    }
}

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
        // The game's own `playouts` support only the default ply limit.
        if self.ply_limit == PLAYOUT_PLY_LIMIT
            && let Some(tally) = game.playouts(games, rng.next_u64())
        {
            return tally;
        }
        let mut tally = Tally::default();
        for _ in 0..games {
            let Some(outcome) = self.play_one(
                game,
                rng,
                budget,
                #[inline(always)]
                |game: &G, sampler: &mut MoveSampler<'_, G::Move>| sampler.draw(game),
            ) else {
                break;
            };
            tally.add(outcome, 1);
        }
        tally
    }

    /// Plays one random game, and shows each move to `observer` before it is played.
    ///
    /// It is for the few games that sample the rules, so it is compiled only once.
    pub fn watch(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: &Budget,
        observer: &mut dyn FnMut(&G, &G::Move),
    ) {
        self.play_to_end(game, rng, Some(budget), false, |game, sampler| {
            sampler.draw(game).inspect(|mv| observer(game, mv))
        });
        self.take_back(game);
    }

    /// Plays one game with the moves that `choose` gives; `None` if `budget` is interrupted.
    #[inline(never)]
    pub fn play_one(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
        choose: impl FnMut(&G, &mut MoveSampler<'_, G::Move>) -> Option<G::Move>,
    ) -> Option<Outcome> {
        let outcome = with_cpu_features!(|| {
            let mut copy = Self::COPIES_GAME.then(|| game.clone());
            let game = copy.as_mut().unwrap_or(game);
            self.play_to_end(game, rng, budget, Self::COPIES_GAME, choose)
        });
        self.take_back(game);
        outcome
    }

    #[inline]
    fn take_back(&mut self, game: &mut G) {
        while let Some(undo) = self.undos.pop() {
            game.unplay(undo);
        }
    }

    #[inline(always)]
    fn play_to_end(
        &mut self,
        game: &mut G,
        rng: &mut Pcg64Mcg,
        budget: Option<&Budget>,
        is_copy: bool,
        mut choose: impl FnMut(&G, &mut MoveSampler<'_, G::Move>) -> Option<G::Move>,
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
            let mut sampler = MoveSampler {
                rng,
                buffer: &mut self.moves,
                listed: 0,
                scanned: 0,
            };
            let Some(mv) = choose(game, &mut sampler) else {
                return Some(Outcome::Draw);
            };
            self.moves_since_poll += 1 + sampler.listed + sampler.scanned;
            let undo = game.play(mv);
            if !is_copy {
                self.undos.push(undo);
            }
        }
        Some(game.winner().map_or(Outcome::Draw, Outcome::Win))
    }
}
