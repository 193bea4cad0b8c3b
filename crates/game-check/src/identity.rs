//! The laws about two positions with the same key or id.

use game_core::{Game, Key};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, Violation};
use crate::rules::Snapshot;
use crate::search::{after, agree, proven, random_move};
use crate::transpositions::future_difference;

/// The random continuations on which two positions with one key must stay alike.
const CONTINUATIONS: usize = 3;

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

impl<G: Game> Identity<G> {
    pub fn of_keys() -> Vec<Self> {
        vec![
            Self {
                law: Law::Key,
                id: |game| exact(game.key()),
                difference: |a, b, _| difference_in_play(a, b),
            },
            Self {
                law: Law::SymmetricKey,
                id: |game| exact(game.symmetric_key()),
                difference: |a, b, nodes| {
                    if a.turn() == b.turn() {
                        score_difference(a, b, nodes)
                    } else {
                        Some("the players to move differ".into())
                    }
                },
            },
        ]
    }

    /// Checks two positions, if they have the same id, with searches of about `nodes` nodes.
    pub fn check(&self, a: &G, b: &G, nodes: u64) -> CheckResult {
        if (self.id)(a).is_none() || (self.id)(a) != (self.id)(b) {
            return Ok(());
        }
        let Some(difference) = (self.difference)(a, b, nodes) else {
            return Ok(());
        };
        let detail = format!("the two have the same key or id, but {difference}");
        Err(Violation(self.law, detail))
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

/// How two positions differ, now or on any of a few random continuations.
fn difference_in_play<G: Game>(a: &G, b: &G) -> Option<String> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let difference = |a: &G, b: &G| Snapshot::of(a).difference(&Snapshot::of(b));
    (0..CONTINUATIONS).find_map(|_| {
        future_difference(
            [a, b],
            difference,
            |game| random_move(game, &mut rng),
            after,
        )
    })
}
