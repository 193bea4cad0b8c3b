//! Random openings that are distinct, and not already won.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;

use game_core::general::{GeneralGame, Turn};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::PLAYOUT_PLY_LIMIT;
use solvers::general::random_move;

/// After this many random openings, the best of them is used even if it is won or a repeat.
const TRIES: usize = 32;

/// Only this many games or openings are remembered, so that a match of any length fits the memory.
pub const MAX_FINGERPRINTS: usize = 200_000;

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// An endless, repeatable series of openings. Each move is given by its index in `moves`.
#[derive(Debug)]
pub struct Openings {
    rng: Pcg64Mcg,
    /// From the current length, which grows as openings run out, to the greatest allowed.
    plies: RangeInclusive<u32>,
    seen: HashSet<u64>,
}

type IsUnfair<'a, G> = &'a dyn Fn(&G) -> bool;

struct Opening {
    indices: Vec<usize>,
    /// Identifies the final position, or the moves in a game without keys.
    fingerprint: u64,
    is_balanced: bool,
    is_new: bool,
}

impl Openings {
    pub fn new(seed: u64, plies: RangeInclusive<u32>) -> Self {
        Self {
            rng: Pcg64Mcg::seed_from_u64(seed),
            plies,
            seen: HashSet::new(),
        }
    }

    pub fn next<G: GeneralGame>(&mut self, start: &G, is_unfair: IsUnfair<'_, G>) -> Vec<usize> {
        while *self.plies.end() > 0 {
            let opening = self.best_of_tries(start, is_unfair);
            if self.seen.len() < MAX_FINGERPRINTS {
                self.seen.insert(opening.fingerprint);
            }
            if opening.is_new || self.plies.start() >= self.plies.end() {
                return opening.indices;
            }
            self.plies = self.plies.start() + 1..=*self.plies.end();
        }
        Vec::new()
    }

    /// Prefers a balanced opening to a new one, if it cannot find one that is both.
    fn best_of_tries<G: GeneralGame>(&mut self, start: &G, is_unfair: IsUnfair<'_, G>) -> Opening {
        let mut best = self.random(start, is_unfair);
        for _ in 1..TRIES {
            if best.is_balanced && best.is_new {
                break;
            }
            let other = self.random(start, is_unfair);
            if (other.is_balanced, other.is_new) > (best.is_balanced, best.is_new) {
                best = other;
            }
        }
        best
    }

    /// Plays random moves, and stops short of one that would end the game, if only by repetition.
    fn random<G: GeneralGame>(&mut self, start: &G, is_unfair: IsUnfair<'_, G>) -> Opening {
        let mut game = start.clone();
        let mut indices = Vec::new();
        let mut moves = 0;
        let mut keys = Vec::from_iter(game.key());
        // A broken rule is reported when the referee meets it.
        while moves < *self.plies.start()
            && indices.len() < PLAYOUT_PLY_LIMIT as usize
            && let Ok(Some(mv)) = random_move(&game, self.rng.next_u64())
            && let next = game.after(mv.clone())
            && next.turn() != Turn::Over
            && keys.iter().filter(|&&key| Some(key) == next.key()).count() < 2
        {
            moves += u32::from(game.turn() != Turn::Chance);
            indices.extend(game.moves().position(|legal| legal == mv));
            keys.extend(next.key());
            game = next;
        }
        let fingerprint = match game.key() {
            Some(key) => fingerprint(key),
            None => fingerprint(&indices),
        };
        Opening {
            indices,
            fingerprint,
            is_balanced: !is_unfair(&game),
            is_new: !self.seen.contains(&fingerprint),
        }
    }
}
