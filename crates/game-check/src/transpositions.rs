//! Finds positions that share a key or an id, and compares their futures.

use std::collections::HashMap;
use std::fmt::Debug;

/// The most keys and ids that are remembered, to bound memory.
const MAX_IDS: usize = 500_000;
/// How many later positions are compared with the first that had a key or an id.
const COMPARISONS_PER_ID: u32 = 3;
const CONTINUATION_PLIES: usize = 200;

/// A position, as the first `plies` moves of a random game and then `last_move`.
struct Path<M> {
    game: usize,
    plies: usize,
    last_move: Option<M>,
}

pub struct Transpositions<M> {
    /// The moves of each random game so far.
    pub games: Vec<Vec<M>>,
    /// Maps (kind of id, id) to the first position with it, and its number of comparisons so far.
    first: HashMap<(usize, u128), (Path<M>, u32)>,
}

impl<M: Clone + Eq> Transpositions<M> {
    pub fn new() -> Self {
        Self {
            games: Vec::new(),
            first: HashMap::new(),
        }
    }

    /// Records the position after `plies` moves of the latest game and then `last_move`.
    ///
    /// If it should be compared with an earlier position, returns the moves to it and to that one.
    pub fn visit(
        &mut self,
        id: (usize, u128),
        plies: usize,
        last_move: Option<&M>,
    ) -> Option<[Vec<M>; 2]> {
        let path = Path {
            game: self.games.len() - 1,
            plies,
            last_move: last_move.cloned(),
        };
        let Some((first, comparisons)) = self.first.get_mut(&id) else {
            if self.first.len() < MAX_IDS {
                self.first.insert(id, (path, 0));
            }
            return None;
        };
        if *comparisons == COMPARISONS_PER_ID {
            return None;
        }
        let moves =
            |it: &Path<M>| [&self.games[it.game][..it.plies], it.last_move.as_slice()].concat();
        let pair = [moves(&path), moves(first)];
        (pair[0] != pair[1]).then(|| {
            *comparisons += 1;
            pair
        })
    }
}

/// Describes how two positions differ, now or after the same random moves in both.
pub fn future_difference<G: Clone, M: Debug>(
    pair: [&G; 2],
    difference: impl Fn(&G, &G) -> Option<String>,
    mut random_move: impl FnMut(&G) -> Option<M>,
    after: impl Fn(&G, &M) -> G,
) -> Option<String> {
    let mut pair = pair.map(G::clone);
    let mut played = Vec::new();
    for _ in 0..CONTINUATION_PLIES {
        if let Some(difference) = difference(&pair[0], &pair[1]) {
            return Some(match played[..] {
                [] => difference,
                _ => format!("after {played:?} in both, {difference}"),
            });
        }
        let mv = random_move(&pair[0])?;
        pair = pair.map(|game| after(&game, &mv));
        played.push(mv);
    }
    None
}
