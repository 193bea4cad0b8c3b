//! Random openings that are distinct, and not already won.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;

use game_core::{Game, Outcome};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::{Exact, Limits, Strategy};

/// The tries for one opening before a flawed one will do.
const TRIES: usize = 32;
/// A forced win that takes more nodes to find is a fair test of both players.
const QUICK_PROOF_NODES: u64 = 1_000;

pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// An endless, repeatable series of openings. Each is the places of its moves among the legal ones.
pub struct Openings {
    rng: Pcg64Mcg,
    /// The length now, which grows as openings run out, and the most that it may.
    plies: RangeInclusive<u32>,
    seen: HashSet<u64>,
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
        let mut judge = Exact::new().outcome_only();
        let mut best = ((false, false), Vec::new(), 0);
        for attempt in 0..TRIES {
            let (places, game) = self.random(start);
            let name = game.key().map_or_else(|| fingerprint(&places), fingerprint);
            let outcome = judge
                .search(&game, &Limits::new().nodes(QUICK_PROOF_NODES))
                .value
                .outcome();
            let merits = (
                outcome.and_then(Outcome::winner).is_none(),
                !self.seen.contains(&name),
            );
            if attempt == 0 || merits > best.0 {
                best = (merits, places, name);
            }
            if merits == (true, true) {
                break;
            }
        }
        if !self.seen.insert(best.2) && self.plies.start() < self.plies.end() {
            self.plies = self.plies.start() + 1..=*self.plies.end();
            return self.next(start);
        }
        best.1
    }

    /// Stops short of a move that would end the game.
    fn random<G: Game>(&mut self, start: &G) -> (Vec<usize>, G) {
        let (mut places, mut game) = (Vec::new(), start.clone());
        while places.len() < *self.plies.start() as usize && game.outcome().is_none() {
            let mut moves: Vec<_> = game.moves().collect();
            let place = self.rng.random_range(0..moves.len());
            let undo = game.play(moves.swap_remove(place));
            if game.outcome().is_some() {
                game.unplay(undo);
                break;
            }
            places.push(place);
        }
        (places, game)
    }
}
