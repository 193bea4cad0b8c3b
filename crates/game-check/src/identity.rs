//! The laws about two positions that a key or an id says are alike.

use game_core::{Game, Key};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Law, Violation};
use crate::rules::Snapshot;
use crate::search::{agree, proven, random_move};

/// The random continuations on which two positions with one key must stay alike.
const CONTINUATIONS: usize = 3;
const CONTINUATION_PLIES: usize = 200;

/// One way to identify positions, such as a key, and the law that it must keep.
pub struct Identity<G> {
    pub law: Law,
    pub id: fn(&G) -> Option<u128>,
}

impl<G: Game> Identity<G> {
    pub fn of_keys() -> Vec<Self> {
        fn exact(key: Option<Key>) -> Option<u128> {
            key.filter(|key| key.is_exact()).map(Key::bits)
        }
        vec![
            Self {
                law: Law::Key,
                id: |game| exact(game.key()),
            },
            Self {
                law: Law::SymmetricKey,
                id: |game| exact(game.symmetric_key()),
            },
        ]
    }

    /// Checks two positions, if they have the same id, with searches of about `nodes` nodes.
    pub fn check(&self, a: &G, b: &G, nodes: u64) -> CheckResult {
        if (self.id)(a).is_none() || (self.id)(a) != (self.id)(b) {
            return Ok(());
        }
        let difference = match self.law {
            Law::Key => future_difference(a, b),
            Law::SymmetricKey if a.turn() != b.turn() => Some("the players to move differ".into()),
            // The law of keys covers these.
            _ if a.key().is_some_and(Key::is_exact) && a.key() == b.key() => None,
            _ => {
                let x = proven(a, a.turn(), nodes);
                let y = proven(b, b.turn(), nodes);
                (!agree(x, y)).then(|| format!("search proves {x} against {y}"))
            }
        };
        let Some(difference) = difference else {
            return Ok(());
        };
        let detail = format!("the two have the same key or id, but {difference}");
        Err(Violation(self.law, detail))
    }
}

/// How two positions differ, now or after the same moves.
fn future_difference<G: Game>(a: &G, b: &G) -> Option<String> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    for _ in 0..CONTINUATIONS {
        let mut a = a.clone();
        let mut b = b.clone();
        let mut played = Vec::new();
        for _ in 0..CONTINUATION_PLIES {
            if let Some(difference) = Snapshot::of(&a).difference(&Snapshot::of(&b)) {
                return Some(if played.is_empty() {
                    difference
                } else {
                    format!("after {played:?} in both, {difference}")
                });
            }
            let Some(mv) = random_move(&a, &mut rng) else {
                break;
            };
            a.play(mv.clone());
            b.play(mv.clone());
            played.push(mv);
        }
    }
    None
}
