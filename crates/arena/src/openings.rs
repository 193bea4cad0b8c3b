//! Random openings that are distinct, and not already won.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;

use game_core::{Game, Outcome};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{Exact, Limits, Strategy};

/// After this many random openings, the best of them is used even if it is won or a repeat.
const TRIES: usize = 32;
/// A forced win that takes more nodes to find is a fair test of both players.
const QUICK_PROOF_NODES: u64 = 1_000;

/// Only this many games or openings are remembered, so that a match of any length fits the memory.
pub const MAX_FINGERPRINTS: usize = 200_000;

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// An endless, repeatable series of openings. Each move is given by its index in `Game::moves`.
#[derive(Debug)]
pub struct Openings {
    rng: Pcg64Mcg,
    /// The length now, which grows as openings run out, and the most that it may.
    plies: RangeInclusive<u32>,
    seen: HashSet<u64>,
}

struct Opening {
    indices: Vec<usize>,
    /// Identifies the final position, or the moves in a game without keys.
    fingerprint: u64,
    /// Whether a short search finds no forced win.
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

    pub fn next<G: Game>(&mut self, start: &G) -> Vec<usize> {
        loop {
            let opening = self.best_of_tries(start);
            if self.seen.len() < MAX_FINGERPRINTS {
                self.seen.insert(opening.fingerprint);
            }
            if opening.is_new || self.plies.start() >= self.plies.end() {
                return opening.indices;
            }
            self.plies = self.plies.start() + 1..=*self.plies.end();
        }
    }

    /// Prefers a balanced opening to a new one, if it cannot find one that is both.
    fn best_of_tries<G: Game>(&mut self, start: &G) -> Opening {
        let mut solver = Exact::new().outcome_only();
        let mut best = self.random(start, &mut solver);
        for _ in 1..TRIES {
            if best.is_balanced && best.is_new {
                break;
            }
            let other = self.random(start, &mut solver);
            if (other.is_balanced, other.is_new) > (best.is_balanced, best.is_new) {
                best = other;
            }
        }
        best
    }

    /// Plays random moves, and stops short of one that would end the game.
    fn random<G: Game>(&mut self, start: &G, solver: &mut Exact<G>) -> Opening {
        let mut game = start.clone();
        let mut indices = Vec::new();
        while indices.len() < *self.plies.start() as usize && game.outcome().is_none() {
            let mut moves: Vec<_> = game.moves().collect();
            let index = self.rng.random_range(0..moves.len());
            let undo = game.play(moves.swap_remove(index));
            if game.outcome().is_some() {
                game.unplay(undo);
                break;
            }
            indices.push(index);
        }
        let fingerprint = match game.key() {
            Some(key) => fingerprint(key),
            None => fingerprint(&indices),
        };
        let report = solver.search(&game, &Limits::new().nodes(QUICK_PROOF_NODES));
        Opening {
            indices,
            fingerprint,
            is_balanced: report.value.outcome().and_then(Outcome::winner).is_none(),
            is_new: !self.seen.contains(&fingerprint),
        }
    }
}
