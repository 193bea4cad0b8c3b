//! The laws about two positions with the same key or id.

use game_core::general::{AsGeneral, GeneralGame};
use game_core::{Game, Key};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, forbid};
use crate::line::random_move;
use crate::rules;
use crate::search::{agree, proven};

/// The random continuations on which two positions with one key must stay alike.
const CONTINUATIONS: u64 = 3;
const CONTINUATION_PLIES: usize = 200;

/// One way to identify positions, such as a key, and the law that it must keep.
pub struct Identity<G> {
    pub law: Law,
    pub id: fn(&G) -> Option<u128>,
    /// Describes a difference that the law forbids between two positions, given a node budget.
    pub difference: fn(&G, &G, u64) -> Option<String>,
}

/// The key's bits if it is exact; `None` for a hash, which proofs may not rely on.
pub fn exact(key: Option<Key>) -> Option<u128> {
    key.filter(|key| key.is_exact()).map(Key::bits)
}

impl<G: Game> Identity<AsGeneral<G>> {
    pub fn of_keys() -> Vec<Self> {
        vec![
            Self {
                law: Law::Key,
                id: |game| exact(game.0.key()),
                difference: |a, b, _| {
                    (0..CONTINUATIONS)
                        .find_map(|seed| future_difference([a, b], seed, rules::difference))
                },
            },
            Self {
                law: Law::SymmetricKey,
                id: |game| exact(game.0.symmetric_key()),
                difference: |AsGeneral(a), AsGeneral(b), nodes| {
                    if a.turn() == b.turn() {
                        score_difference(a, b, nodes)
                    } else {
                        Some("the players to move differ".into())
                    }
                },
            },
        ]
    }
}

impl<G> Identity<G> {
    /// Checks two positions, if they have the same id, with searches of about `nodes` nodes.
    pub fn check(&self, a: &G, b: &G, nodes: u64) -> CheckResult {
        if (self.id)(a).is_none() || (self.id)(a) != (self.id)(b) {
            return Ok(());
        }
        let found = (self.difference)(a, b, nodes);
        forbid(self.law, "the two have the same key or id, but", found)
    }
}

/// How the scores of two positions' movers differ, if search can tell.
pub fn score_difference<G: Game>(a: &G, b: &G, nodes: u64) -> Option<String> {
    // `Law::Key` already covers this pair.
    if exact(a.key()).is_some() && a.key() == b.key() {
        return None;
    }
    let x = proven(a, a.turn(), nodes);
    let y = proven(b, b.turn(), nodes);
    (!agree(x, y)).then(|| format!("search proves {x} against {y}"))
}

/// Describes how two positions differ, now or after the same random moves in both.
pub fn future_difference<G: GeneralGame>(
    pair: [&G; 2],
    seed: u64,
    difference: fn(&G, &G) -> Option<String>,
) -> Option<String> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let [mut a, mut b] = pair.map(G::clone);
    let mut played = Vec::new();
    for _ in 0..CONTINUATION_PLIES {
        if let Some(difference) = difference(&a, &b) {
            return Some(match played[..] {
                [] => difference,
                _ => format!("after {played:?} in both, {difference}"),
            });
        }
        let mv = random_move(&a, false, &mut rng)?;
        a.play(mv.clone());
        b.play(mv.clone());
        played.push(mv);
    }
    None
}
