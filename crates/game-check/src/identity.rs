//! The laws about two positions that a key or an id says are alike.

use game_core::{Game, Key};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{Broken, Law, Verdict};
use crate::rules::View;
use crate::truth::{agree, proven, random_move};

/// The random continuations on which two positions with one key must stay alike.
const FUTURES: usize = 3;
const FUTURE_PLIES: usize = 200;

/// One way to name positions, and the law that it must keep.
pub struct Naming<G> {
    pub law: Law,
    pub name: fn(&G) -> Option<u128>,
}

impl<G: Game> Naming<G> {
    pub fn of_keys() -> Vec<Self> {
        fn exact(key: Option<Key>) -> Option<u128> {
            key.filter(|key| key.is_exact()).map(Key::bits)
        }
        vec![
            Self {
                law: Law::Key,
                name: |game| exact(game.key()),
            },
            Self {
                law: Law::SymmetricKey,
                name: |game| exact(game.symmetric_key()),
            },
        ]
    }

    /// Checks two positions, if they have the same name, with searches of about `nodes` nodes.
    pub fn check(&self, a: &G, b: &G, nodes: u64) -> Verdict {
        if (self.name)(a).is_none() || (self.name)(a) != (self.name)(b) {
            return Ok(());
        }
        let difference = match self.law {
            Law::Key => future_difference(a, b),
            Law::SymmetricKey if a.turn() != b.turn() => Some("the players to move differ".into()),
            // The law of keys covers these.
            _ if a.key().is_some_and(Key::is_exact) && a.key() == b.key() => None,
            _ => {
                let (x, y) = (proven(a, a.turn(), nodes), proven(b, b.turn(), nodes));
                (!agree(x, y)).then(|| format!("search proves {x} against {y}"))
            }
        };
        difference.map_or(Ok(()), |difference| {
            Err(Broken(
                self.law,
                format!("the two are named alike, but {difference}"),
            ))
        })
    }
}

/// How two positions differ, now or after the same moves.
fn future_difference<G: Game>(a: &G, b: &G) -> Option<String> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    for _ in 0..FUTURES {
        let (mut a, mut b, mut played) = (a.clone(), b.clone(), Vec::new());
        for _ in 0..FUTURE_PLIES {
            if let Some(difference) = View::of(&a).difference(&View::of(&b)) {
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
