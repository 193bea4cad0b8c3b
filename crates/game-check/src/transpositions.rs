//! Finds positions that share a key or an id, and compares their futures.

use std::collections::HashMap;

use game_core::general::GeneralGame;

use crate::driver::Driver;
use crate::failure::{Failure, catch_panic, failure};
use crate::shrink::shrink_pair;

/// The most keys and ids that are remembered, to bound memory.
const MAX_IDS: usize = 500_000;
/// How many later positions are compared with the first that had a key or an id.
const COMPARISONS_PER_ID: u32 = 3;

/// An index into the identities, and the id that that one gives.
type Id = (usize, u128);

/// A position, as the first `plies` moves of a random game and then `last_move`.
struct Path<M> {
    game: usize,
    plies: usize,
    last_move: Option<M>,
}

pub struct Transpositions<'a, G: GeneralGame> {
    driver: &'a Driver<G>,
    /// The moves of each random game so far.
    pub games: Vec<Vec<G::Move>>,
    /// Maps an id to the first position with it, and its number of comparisons so far.
    first: HashMap<Id, (Path<G::Move>, u32)>,
}

impl<'a, G: GeneralGame> Transpositions<'a, G> {
    pub fn new(driver: &'a Driver<G>) -> Self {
        Self {
            driver,
            games: Vec::new(),
            first: HashMap::new(),
        }
    }

    /// Compares the start, and each child of the line's positions, with earlier ones of its ids.
    pub fn add(&mut self, line: &[G::Move]) -> Result<(), Failure<G::Move>> {
        self.games.push(line.to_vec());
        let mut game = self.driver.start.clone();
        self.compare(&game, &[], None)?;
        for (plies, played) in line.iter().enumerate() {
            for mv in (self.driver.moves)(&game) {
                self.compare(&game, &line[..plies], Some(&mv))?;
            }
            game.play(played.clone());
        }
        Ok(())
    }

    /// Compares the position after `mv` in `parent`, to which `line` leads.
    fn compare(
        &mut self,
        parent: &G,
        line: &[G::Move],
        mv: Option<&G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        let start = &self.driver.start;
        let here = |violation| failure(violation, &[line, mv.cloned().as_slice()].concat());
        let game = catch_panic(|| Ok(after(parent, mv))).map_err(here)?;
        for (kind, identity) in self.driver.identities.iter().enumerate() {
            if let Some(id) = catch_panic(|| Ok((identity.id)(&game))).map_err(here)?
                && let Some(pair) = self.visit((kind, id), line.len(), mv)
            {
                let check = |a: &G, b: &G| identity.check(a, b, self.driver.nodes / 4);
                catch_panic(|| check(&game, &after(start, &pair[1])))
                    .map_err(|violation| shrink_pair(violation, start, pair, check))?;
            }
        }
        Ok(())
    }

    /// Records the position after `plies` moves of the latest game and then `last_move`.
    ///
    /// If it should be compared with an earlier position, returns the moves to it and to that one.
    fn visit(
        &mut self,
        id: Id,
        plies: usize,
        last_move: Option<&G::Move>,
    ) -> Option<[Vec<G::Move>; 2]> {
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
        let moves = |it: &Path<G::Move>| {
            [&self.games[it.game][..it.plies], it.last_move.as_slice()].concat()
        };
        let pair = [moves(&path), moves(first)];
        (pair[0] != pair[1]).then(|| {
            *comparisons += 1;
            pair
        })
    }
}

/// The position after moves that are known to be legal. Checking them is slow in a wide game.
fn after<'a, G: GeneralGame<Move: 'a>>(
    game: &G,
    moves: impl IntoIterator<Item = &'a G::Move>,
) -> G {
    let mut game = game.clone();
    moves.into_iter().for_each(|mv| game.play(mv.clone()));
    game
}
