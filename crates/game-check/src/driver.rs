//! Plays random games, and checks the laws in every position of them. A `Game` takes part as an
//! `AsGeneral`, with laws of its own.

use std::fmt;

use game_core::general::{GeneralGame, Turn};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Failure, Law, Violation, catch_panic, failure};
use crate::general::rules::check_rules;
use crate::identity::Identity;
use crate::line::{is_possible, random_move};
use crate::shrink::shrink_line;
use crate::transpositions::Transpositions;

/// A random game that lasts this long counts as endless. Solvers cut playouts short here too.
pub const PLY_LIMIT: usize = 10_000;
/// The plies of each game that are checked in full. After them, only the rules and the end are.
const CHECKED_PLIES: usize = 400;
/// Playouts and the distribution of random moves are slow to check, so that is done only in this
/// many games.
const THOROUGH_GAMES: usize = 2;

/// Checks a position's text, given the start, the position, its moves and the move that led to it.
type TextCheck<G, M> = fn(&G, &G, &[M], Option<&M>) -> CheckResult;

/// Checks a position, and if the flag is set its slow laws too. The second copy of the position is
/// kept through the whole game, for the check to take moves back on.
type Laws<'a, G> = &'a dyn Fn(&G, &mut G, bool) -> CheckResult;

pub struct Driver<G: GeneralGame> {
    pub start: G,
    pub games: usize,
    pub seed: u64,
    /// The budget of each search that checks a hint.
    pub nodes: u64,
    pub may_be_endless: bool,
    pub text: Option<TextCheck<G, G::Move>>,
    pub identities: Vec<Identity<G>>,
    /// Lists the moves whose text and resulting ids are checked.
    pub moves: fn(&G) -> Vec<G::Move>,
    /// Picks the plies of the [`THOROUGH_GAMES`] at which the slow laws are checked.
    is_thorough: fn(usize) -> bool,
}

impl<G: GeneralGame> Driver<G> {
    pub fn new(
        start: G,
        identities: Vec<Identity<G>>,
        moves: fn(&G) -> Vec<G::Move>,
        is_thorough: fn(usize) -> bool,
    ) -> Self {
        Self {
            start,
            games: 50,
            seed: 0,
            nodes: 2_000,
            may_be_endless: false,
            text: None,
            identities,
            moves,
            is_thorough,
        }
    }

    /// Returns the checked moves of each game, or the first broken law.
    pub fn run(&self, laws: Laws<'_, G>) -> Result<Vec<Vec<G::Move>>, Failure<G::Move>> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut seen = Transpositions::new(self);
        for number in 0..self.games {
            let mut line = Vec::new();
            let played = catch_panic(|| self.play(&mut line, number % 2 == 0, &mut rng));
            // The laws come first, since they say more exactly what went wrong.
            let is_thorough = |ply| number < THOROUGH_GAMES && (self.is_thorough)(ply);
            self.check_line(laws, &line, 0, &is_thorough)
                .map_err(|found| self.shrunk(laws, found))?;
            played.map_err(|violation| failure(violation, &line))?;
            line.truncate(CHECKED_PLIES);
            seen.add(&line)?;
        }
        Ok(seen.games)
    }

    /// Adds the moves of a random game to `line`, up to its end or the ply limit.
    fn play(&self, line: &mut Vec<G::Move>, is_weighted: bool, rng: &mut Pcg64Mcg) -> CheckResult {
        let mut game = self.start.clone();
        // With outcomes that ignore their weights, a sound game may go on and on.
        let mut must_end = !self.may_be_endless;
        while line.len() < PLY_LIMIT {
            must_end &= is_weighted || game.turn() != Turn::Chance;
            let Some(mv) = random_move(&game, is_weighted, rng) else {
                return Ok(());
            };
            line.push(mv.clone());
            game.play(mv);
        }
        if must_end {
            let detail = format!("a random game went on for {PLY_LIMIT} plies");
            return Err(Violation(Law::GamesEnd, detail));
        }
        Ok(())
    }

    /// Checks the positions along `line` from ply `from` on. The line ends early at an illegal move.
    fn check_line(
        &self,
        laws: Laws<'_, G>,
        line: &[G::Move],
        from: usize,
        is_thorough: &dyn Fn(usize) -> bool,
    ) -> Result<(), Failure<G::Move>> {
        let mut game = self.start.clone();
        let mut reused = self.start.clone();
        let mut ply = 0;
        let result = catch_panic(|| {
            loop {
                if ply >= from && (ply <= CHECKED_PLIES || ply == line.len()) {
                    laws(&game, &mut reused, is_thorough(ply))?;
                    if let Some(check_text) = self.text {
                        check_text(&self.start, &game, &(self.moves)(&game), line[..ply].last())?;
                    }
                } else if ply >= from {
                    check_rules(&self.start, &game)?;
                }
                let Some(mv) = line.get(ply).filter(|mv| is_possible(&game, mv)) else {
                    return Ok(());
                };
                ply += 1;
                game.play(mv.clone());
                reused.play(mv.clone());
            }
        });
        result.map_err(|violation| failure(violation, &line[..ply]))
    }

    /// Shrinks `found` to the shortest line it can find that breaks the same law.
    fn shrunk(&self, laws: Laws<'_, G>, found: Failure<G::Move>) -> Failure<G::Move> {
        let law = found.law;
        let is_slow = matches!(law, Law::Playouts | Law::RandomMove | Law::RandomOutcome);
        shrink_line(found, |line| {
            // Only the law of `unplay` depends on the positions before the last.
            let from = if law == Law::Unplay { 0 } else { line.len() };
            self.check_line(laws, line, from, &|_| is_slow).err()
        })
    }
}

impl<G: GeneralGame> fmt::Debug for Driver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
