//! The law of a general game's keys: positions that share one have the same futures.

use std::collections::HashMap;

use game_core::general::{GeneralGame, Turn};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::line::{possible_moves, random_move, replay};
use super::rules::difference;
use crate::failure::{CheckResult, Failure, Law, Violation, catch_panic, failure};
use crate::identity::exact;
use crate::shrink::shrink;

/// The most keys that are remembered, to bound memory.
const MAX_KEYS: usize = 100_000;
/// How many later positions are compared with the first that had a key.
const COMPARISONS_PER_KEY: u32 = 3;
const CONTINUATION_PLIES: usize = 200;

/// The first position that had a key: a line's first `plies` moves, and then `last_move`.
struct First<G: GeneralGame> {
    game: G,
    line: usize,
    plies: usize,
    last_move: Option<G::Move>,
    comparisons: u32,
}

pub struct Keys<'a, G: GeneralGame> {
    start: &'a G,
    lines: Vec<Vec<G::Move>>,
    seen: HashMap<u128, First<G>>,
    /// The number of comparisons so far, which seeds each one's random continuation.
    count: u64,
}

fn key<G: GeneralGame>(game: &G) -> Option<u128> {
    exact((game.turn() != Turn::Over).then(|| game.key())?)
}

impl<'a, G: GeneralGame> Keys<'a, G> {
    pub fn new(start: &'a G) -> Self {
        Self {
            start,
            lines: Vec::new(),
            seen: HashMap::new(),
            count: 0,
        }
    }

    /// Compares the start, and each child of the line's positions, with earlier ones of its key.
    pub fn add(&mut self, line: &[G::Move]) -> Result<(), Failure<G::Move>> {
        self.lines.push(line.to_vec());
        let mut game = self.start.clone();
        let mut moves = Vec::new();
        let mut result = Ok(());
        let visited = catch_panic(|| {
            result = self.visit(game.clone(), 0, None).and_then(|()| {
                for (plies, played) in line.iter().enumerate() {
                    for mv in possible_moves(&game) {
                        moves.truncate(plies);
                        moves.push(mv.clone());
                        self.visit(game.after(mv.clone()), plies, Some(mv))?;
                    }
                    moves.truncate(plies);
                    moves.push(played.clone());
                    game.play(played.clone());
                }
                Ok(())
            });
            Ok(())
        });
        visited
            .map_err(|violation| failure(violation, &moves))
            .and(result)
    }

    fn visit(
        &mut self,
        game: G,
        plies: usize,
        last_move: Option<G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        let Some(key) = key(&game) else {
            return Ok(());
        };
        let line = self.lines.len() - 1;
        let new = First {
            game,
            line,
            plies,
            last_move,
            comparisons: 0,
        };
        let Some(first) = self.seen.get_mut(&key) else {
            if self.seen.len() < MAX_KEYS {
                self.seen.insert(key, new);
            }
            return Ok(());
        };
        let moves =
            |it: &First<G>| [&self.lines[it.line][..it.plies], it.last_move.as_slice()].concat();
        if first.comparisons == COMPARISONS_PER_KEY || moves(first) == moves(&new) {
            return Ok(());
        }
        first.comparisons += 1;
        self.count += 1;
        let Err(violation) = check_pair(&new.game, &first.game, self.count) else {
            return Ok(());
        };

        let of_pair = |violation, pair: &[Vec<G::Move>]| Failure {
            other_moves: Some(pair[1].clone()),
            ..failure(violation, &pair[0])
        };
        let pair = vec![moves(&new), moves(first)];
        Err(shrink(of_pair(violation, &pair), pair, |pair| {
            let [a, b] = [0, 1].map(|side| replay(self.start, &pair[side]));
            let violation = check_pair(&a?, &b?, self.count).err()?;
            Some((of_pair(violation, pair), pair.to_vec()))
        }))
    }
}

/// Checks that two positions with equal keys stay alike through a random continuation.
fn check_pair<G: GeneralGame>(a: &G, b: &G, seed: u64) -> CheckResult {
    if key(a).is_none() || key(a) != key(b) {
        return Ok(());
    }
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut games = [a.clone(), b.clone()];
    let mut played = Vec::new();
    while played.len() < CONTINUATION_PLIES {
        if let Some(difference) = difference(&games[0], &games[1]) {
            let detail = match played[..] {
                [] => format!("the two have the same key, but {difference}"),
                _ => {
                    format!("the two have the same key, but after {played:?} in both, {difference}")
                }
            };
            return Err(Violation(Law::Key, detail));
        }
        let Some(mv) = random_move(&games[0], false, &mut rng) else {
            break;
        };
        games = games.map(|game| game.after(mv.clone()));
        played.push(mv);
    }
    Ok(())
}
