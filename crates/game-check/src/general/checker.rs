//! Plays random games of a general game, and checks the laws in every position of them.

use std::fmt;

use game_core::general::{GeneralGame, GeneralNotation, Turn};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::keys::Keys;
use super::line::{random_move, replay};
use super::rules;
use crate::checker::{CHECKED_PLIES, PLAYOUT_GAMES, PLY_LIMIT};
use crate::failure::{CheckResult, Failure, Law, catch_panic, endless_game, failure};
use crate::shrink::shrink_line;

/// The distribution of random moves is slow to check, so that is done only in a few games, where
/// `ply < THOROUGH_PLIES` or `ply % THOROUGH_PLIES == 0`. It is odd, since player and chance nodes
/// often alternate.
const THOROUGH_PLIES: usize = 11;

/// Checks the rules and hints of the game that starts at `start`, with [`Checker`]'s defaults.
///
/// # Panics
/// If a law is broken, with the [`Failure`] as the message.
#[track_caller]
pub fn check<G: GeneralGame>(start: &G) {
    if let Err(failure) = Checker::new(start).run() {
        panic!("{failure}");
    }
}

type TextCheck<G> = fn(&G, &G, Option<&<G as GeneralGame>::Move>) -> CheckResult;

/// A check of a general game's laws over seeded random games.
///
/// Every second game samples chance outcomes uniformly, so that rare ones occur. In a position with
/// over 1,024 moves or outcomes, only the first 1,024 and a few random ones are checked.
///
/// ```
/// use game_check::general::Checker;
///
/// Checker::new(&sample_games::EinStein::new()).notation().games(5).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Checker<G: GeneralGame> {
    start: G,
    games: usize,
    seed: u64,
    may_be_endless: bool,
    text: Option<TextCheck<G>>,
}

impl<G: GeneralGame> Checker<G> {
    /// Checks the rules and hints over 50 games from `start`, with seed 0.
    pub fn new(start: &G) -> Self {
        Self {
            start: start.clone(),
            games: 50,
            seed: 0,
            may_be_endless: false,
            text: None,
        }
    }

    /// Plays this many games, at least one.
    pub fn games(mut self, games: usize) -> Self {
        self.games = games.max(1);
        self
    }

    /// Seeds the random games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Accepts random games that have not ended after 10,000 moves and outcomes.
    pub fn endless(mut self) -> Self {
        self.may_be_endless = true;
        self
    }

    /// Also checks that moves and positions round-trip through text.
    pub fn notation(mut self) -> Self
    where
        G: GeneralNotation,
    {
        self.text = Some(rules::check_text);
        self
    }

    /// Runs the check.
    ///
    /// # Errors
    /// The first broken law found.
    pub fn run(&self) -> Result<(), Failure<G::Move>> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut keys = Keys::new(&self.start);
        for number in 0..self.games {
            let is_weighted = number % 2 == 0;
            let mut line = Vec::new();
            let played =
                catch_panic(|| self.play(&mut line, is_weighted, number < PLAYOUT_GAMES, &mut rng));
            played.map_err(|violation| self.shrunk(failure(violation, &line)))?;
            if line.len() == PLY_LIMIT && is_weighted && !self.may_be_endless {
                return Err(endless_game(&line));
            }
            keys.add(&line[..line.len().min(CHECKED_PLIES)])?;
        }
        Ok(())
    }

    /// Adds the moves of a random game to `line`, up to its end, the ply limit or a broken law.
    fn play(
        &self,
        line: &mut Vec<G::Move>,
        is_weighted: bool,
        is_thorough: bool,
        rng: &mut Pcg64Mcg,
    ) -> CheckResult {
        let mut game = self.start.clone();
        loop {
            let ply = line.len();
            if ply <= CHECKED_PLIES || game.turn() == Turn::Over {
                let is_due = ply < THOROUGH_PLIES || ply.is_multiple_of(THOROUGH_PLIES);
                self.check_position(&game, line.last(), is_thorough && is_due)?;
            } else {
                rules::check_rules(&self.start, &game)?;
            }
            let Some(mv) = random_move(&game, is_weighted, rng).filter(|_| ply < PLY_LIMIT) else {
                return Ok(());
            };
            line.push(mv.clone());
            game.play(mv);
        }
    }

    fn check_position(
        &self,
        game: &G,
        last_move: Option<&G::Move>,
        is_thorough: bool,
    ) -> CheckResult {
        rules::check_rules(&self.start, game)?;
        if game.turn() != Turn::Over {
            rules::check_random_move(game, self.seed, is_thorough)?;
        }
        self.text
            .map_or(Ok(()), |check| check(&self.start, game, last_move))
    }

    /// Shrinks `found` to the shortest line it can find that breaks the same law.
    fn shrunk(&self, found: Failure<G::Move>) -> Failure<G::Move> {
        let is_thorough = matches!(found.law, Law::RandomMove | Law::RandomOutcome);
        shrink_line(found, |line| {
            let checked = catch_panic(|| match replay(&self.start, line) {
                Some(game) => self.check_position(&game, line.last(), is_thorough),
                None => Ok(()),
            });
            Some(failure(checked.err()?, line))
        })
    }
}

impl<G: GeneralGame> fmt::Debug for Checker<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("general::Checker")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
