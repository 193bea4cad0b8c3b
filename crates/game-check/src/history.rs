//! The law that a key covers any history that the rules use.
//!
//! Random games seldom repeat a position often enough to trigger such a rule. So this finds a cycle
//! of moves that returns to a key, and plays it repeatedly. It checks hashed keys as well as exact
//! ones.

use std::collections::HashMap;

use game_core::{Game, Key};

use crate::failure::{Failure, Law, catch_panic, failure};
use crate::rules::Snapshot;
use crate::search::{after, legal_moves};

const CYCLES_PER_GAME: usize = 4;
/// Enough for fivefold repetition, and for a counter like that of chess's fifty-move rule.
const MIN_LAPS: usize = 6;
const PLIES: usize = 400;
/// A hash with at most this many distinct values repeats by collision.
const FEW_HASHES: usize = 16;

/// Fails with the shortest counterexample found by repeating the cycles along `lines`.
pub fn check<G: Game>(start: &G, lines: &[Vec<G::Move>]) -> Result<(), Failure<G::Move>> {
    let shortest = || {
        if !start.key()?.is_exact() && hashes_collide(start, lines) {
            return None;
        }
        let failures = lines.iter().filter_map(|line| along(start, line));
        failures.min_by_key(|failure| failure.moves.len())
    };
    let found = catch_panic(|| Ok(shortest())).map_err(|violation| failure(violation, &[]))?;
    found.map_or(Ok(()), Err)
}

/// Whether the hash collides too often for a repeated key to imply a repeated position.
fn hashes_collide<G: Game>(start: &G, lines: &[Vec<G::Move>]) -> bool {
    let mut seen: HashMap<Option<Key>, Snapshot<G::Move>> = HashMap::new();
    for line in lines {
        let mut game = start.clone();
        for mv in line {
            let first = seen
                .entry(game.key())
                .or_insert_with(|| Snapshot::of(&game));
            if *first != Snapshot::of(&game) {
                return true;
            }
            game.play(mv.clone());
        }
    }
    seen.len() <= FEW_HASHES
}

fn along<G: Game>(start: &G, line: &[G::Move]) -> Option<Failure<G::Move>> {
    let mut game = start.clone();
    let mut plies_of_keys = HashMap::new();
    let mut cycles = 0;
    for (ply, played) in line.iter().enumerate() {
        plies_of_keys.insert(game.key()?, ply);
        for mv in legal_moves(&game) {
            let key = after(&game, &mv).key();
            if let Some(&from) = key.and_then(|key| plies_of_keys.get(&key)) {
                let cycle = [&line[from..ply], &[mv]].concat();
                let found = go_round(start, &line[..from], &cycle);
                cycles += 1;
                if found.is_some() || cycles == CYCLES_PER_GAME {
                    return found;
                }
            }
        }
        game.play(played.clone());
    }
    None
}

/// Plays `opening`, then repeats `cycle` for as long as the keys match those of its first lap.
fn go_round<G: Game>(
    start: &G,
    opening: &[G::Move],
    cycle: &[G::Move],
) -> Option<Failure<G::Move>> {
    let mut game = opening
        .iter()
        .fold(start.clone(), |game, mv| after(&game, mv));
    let mut moves = opening.to_vec();
    let mut first_lap = Vec::new();
    let plies = PLIES.max(MIN_LAPS * cycle.len());
    for (ply, mv) in cycle.iter().cycle().take(plies).enumerate() {
        let snapshot = Snapshot::of(&game);
        let place = ply % cycle.len();
        if ply < cycle.len() {
            first_lap.push((game.key()?, snapshot));
        } else if game.key()? != first_lap[place].0 {
            return None;
        } else if let Some(difference) = snapshot.difference(&first_lap[place].1) {
            let may_be_chance =
                ply == cycle.len() && !game.key()?.is_exact() && game.outcome().is_none();
            return (!may_be_chance).then(|| Failure {
                law: Law::Key,
                other_moves: Some(moves[..opening.len() + place].to_vec()),
                moves,
                detail: format!(
                    "the key has come back, but {difference}, so the rules use history"
                ),
            });
        }
        game.play(mv.clone());
        moves.push(mv.clone());
    }
    None
}
