//! The law of a general game's keys: positions that share one have the same futures.

use game_core::general::{GeneralGame, Turn};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::line::{possible_moves, random_move, replay};
use super::rules::difference;
use crate::failure::{CheckResult, Failure, Law, Violation, catch_panic, failure};
use crate::identity::exact;
use crate::shrink::shrink_pair;
use crate::transpositions::{Transpositions, future_difference};

pub struct Keys<'a, G: GeneralGame> {
    start: &'a G,
    seen: Transpositions<G::Move>,
    /// The number of comparisons so far, which seeds each one's random continuation.
    count: u64,
}

impl<'a, G: GeneralGame> Keys<'a, G> {
    pub fn new(start: &'a G) -> Self {
        Self {
            start,
            seen: Transpositions::new(),
            count: 0,
        }
    }

    /// Compares the start, and each child of the line's positions, with earlier ones of its key.
    pub fn add(&mut self, line: &[G::Move]) -> Result<(), Failure<G::Move>> {
        self.seen.games.push(line.to_vec());
        let mut game = self.start.clone();
        self.visit(&game, &[], None)?;
        for (plies, played) in line.iter().enumerate() {
            for mv in possible_moves(&game) {
                self.visit(&game, &line[..plies], Some(&mv))?;
            }
            game.play(played.clone());
        }
        Ok(())
    }

    /// Visits the position after `mv` in `parent`, to which `line` leads.
    fn visit(
        &mut self,
        parent: &G,
        line: &[G::Move],
        mv: Option<&G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        let mut pair = None;
        let checked = catch_panic(|| {
            let game = mv.iter().fold(parent.clone(), |game, mv| after(&game, mv));
            pair = key(&game).and_then(|key| self.seen.visit((0, key), line.len(), mv));
            let Some([_, earlier]) = &pair else {
                return Ok(());
            };
            self.count += 1;
            // The moves are known to be legal, and `replay` is slow in a wide game.
            let earlier = earlier
                .iter()
                .fold(self.start.clone(), |game, mv| after(&game, mv));
            check_pair(&game, &earlier, self.count)
        });
        checked.map_err(|violation| match pair {
            Some(pair) => {
                let check = |a: &G, b: &G| check_pair(a, b, self.count);
                shrink_pair(violation, pair, |line| replay(self.start, line), check)
            }
            None => failure(violation, &[line, mv.cloned().as_slice()].concat()),
        })
    }
}

fn key<G: GeneralGame>(game: &G) -> Option<u128> {
    exact((game.turn() != Turn::Over).then(|| game.key())?)
}

fn after<G: GeneralGame>(game: &G, mv: &G::Move) -> G {
    game.after(mv.clone())
}

/// Checks that two positions with equal keys stay alike through a random continuation.
fn check_pair<G: GeneralGame>(a: &G, b: &G, seed: u64) -> CheckResult {
    if key(a).is_none() || key(a) != key(b) {
        return Ok(());
    }
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let random_move = |game: &G| random_move(game, false, &mut rng);
    let Some(difference) = future_difference([a, b], difference, random_move, after) else {
        return Ok(());
    };
    let detail = format!("the two have the same key, but {difference}");
    Err(Violation(Law::Key, detail))
}
