//! Plays random games, and holds every position of them to the laws.

use std::collections::HashMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use game_core::{Game, Notation, StableId};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{Broken, Failure, Law, Verdict};
use crate::identity::Naming;
use crate::shrink::shrink;
use crate::truth::{after, legal_moves, random_move};
use crate::{hints, rules, text};

/// A random game that lasts this long does not end. It is also where solvers cut playouts short.
const PLY_LIMIT: usize = 10_000;
/// The plies of each game that are checked.
const CHECKED_PLIES: usize = 400;
/// Playouts are compared at every fourth ply of this many games.
const PLAYOUT_GAMES: usize = 2;
/// The names remembered, to bound memory.
const MOST_NAMES: usize = 500_000;
/// Positions that are compared with the first one of their name.
const COMPARISONS_FOR_A_NAME: u32 = 3;

/// Checks the rules and hints of the game that starts at `start`, with [`Checker`]'s defaults.
///
/// # Panics
/// If a law is broken, with the [`Failure`] as the message.
#[track_caller]
pub fn check<G: Game>(start: &G) {
    if let Err(failure) = Checker::new(start).run() {
        panic!("{failure}");
    }
}

type TextCheck<G> = fn(&G, &G, Option<&<G as Game>::Move>) -> Verdict;

/// A check of a game's laws over seeded random games.
///
/// Hints are judged by plain search, which reaches the end only from late positions. Check
/// a small board or late starts too, where it sees more.
///
/// ```
/// use game_check::Checker;
///
/// Checker::new(&tictactoe::TicTacToe::new()).equality().notation().stable_id().games(20).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Checker<G: Game> {
    start: G,
    games: usize,
    seed: u64,
    nodes: u64,
    may_be_endless: bool,
    is_equal: Option<fn(&G, &G) -> bool>,
    text: Option<TextCheck<G>>,
    namings: Vec<Naming<G>>,
}

/// A position: a game's number, the plies played of it, and one more move.
type Address<M> = (usize, usize, M);
/// For each naming and name: the first position that had it, and how often it has come up since.
type Names<M> = HashMap<(usize, u128), (Address<M>, u32)>;

impl<G: Game> Checker<G> {
    /// Checks the rules and hints over 50 games from `start`, with seed 0.
    pub fn new(start: &G) -> Self {
        Self {
            start: start.clone(),
            games: 50,
            seed: 0,
            nodes: 2_000,
            may_be_endless: false,
            is_equal: None,
            text: None,
            namings: Naming::of_keys(),
        }
    }

    /// Plays this many games, at least one.
    pub fn games(self, games: usize) -> Self {
        Self {
            games: games.max(1),
            ..self
        }
    }

    /// Draws the games from `seed`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets plain search spend this many nodes, instead of 2,000, on judging the hints of each position.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Accepts random games that have not ended after 10,000 plies.
    pub fn endless(self) -> Self {
        Self {
            may_be_endless: true,
            ..self
        }
    }

    /// Also requires `==` after `unplay`, which catches at once what is not yet observable.
    pub fn equality(self) -> Self
    where
        G: PartialEq,
    {
        Self {
            is_equal: Some(G::eq),
            ..self
        }
    }

    /// Also checks that moves and positions read back as they were written.
    pub fn notation(self) -> Self
    where
        G: Notation,
    {
        Self {
            text: Some(text::check_text),
            ..self
        }
    }

    /// Also checks the ids that opening books use.
    pub fn stable_id(mut self) -> Self
    where
        G: StableId,
    {
        self.namings.push(Naming {
            law: Law::StableId,
            name: G::position_id,
        });
        self
    }

    /// Runs the check.
    ///
    /// # Errors
    /// The first broken law found.
    pub fn run(&self) -> Result<(), Failure<G::Move>> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let (mut lines, mut names) = (Vec::new(), Names::new());
        for number in 0..self.games {
            let (mut line, mut game) = (Vec::new(), self.start.clone());
            // A panic here is met again, and reported, when the line is checked.
            let _ = guarded(|| {
                while let Some(mv) = random_move(&game, &mut rng).filter(|_| line.len() < PLY_LIMIT)
                {
                    line.push(mv.clone());
                    game.play(mv);
                }
                Ok(())
            });
            let playout_step = if number < PLAYOUT_GAMES {
                4
            } else {
                usize::MAX
            };
            self.check_line(&line[..line.len().min(CHECKED_PLIES)], 0, playout_step)
                .map_err(|failure| self.shrunk(failure))?;
            if line.len() == PLY_LIMIT && !self.may_be_endless {
                return Err(failure(
                    Broken(
                        Law::GamesEnd,
                        format!("a random game went on for {PLY_LIMIT} plies"),
                    ),
                    &line,
                ));
            }
            line.truncate(CHECKED_PLIES);
            lines.push(line);
            self.check_names(&lines, &mut names)?;
        }
        Ok(())
    }

    /// Checks the positions along `line` from ply `from` on. The line ends early at an illegal move.
    fn check_line(
        &self,
        line: &[G::Move],
        from: usize,
        playout_step: usize,
    ) -> Result<(), Failure<G::Move>> {
        let (mut fresh, mut worn, mut ply) = (self.start.clone(), self.start.clone(), 0);
        let verdict = guarded(|| {
            loop {
                if ply >= from {
                    rules::check_moves(&fresh)?;
                    rules::check_unplay(&mut worn, &fresh, self.is_equal)?;
                    self.text.map_or(Ok(()), |check| {
                        check(&self.start, &fresh, line[..ply].last())
                    })?;
                }
                if ply >= from && fresh.outcome().is_none() {
                    hints::check_proofs(&fresh, self.nodes)?;
                    if playout_step < usize::MAX && ply % playout_step == 0 {
                        hints::check_playouts(&fresh, self.seed, PLY_LIMIT)?;
                    }
                }
                let Some(mv) = line.get(ply).filter(|mv| legal_moves(&fresh).contains(mv)) else {
                    return Ok(());
                };
                fresh.play(mv.clone());
                worn.play(mv.clone());
                ply += 1;
            }
        });
        verdict.map_err(|broken| failure(broken, &line[..ply]))
    }

    /// Compares the children of the newest line's positions with earlier positions of the same name.
    fn check_names(
        &self,
        lines: &[Vec<G::Move>],
        names: &mut Names<G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        let (number, mut game) = (lines.len() - 1, self.start.clone());
        let line_to = |(number, ply, mv): &Address<G::Move>| {
            [&lines[*number][..*ply], std::slice::from_ref(mv)].concat()
        };
        for (ply, played) in lines[number].iter().enumerate() {
            for mv in legal_moves(&game) {
                let (child, address) = (after(&game, &mv), (number, ply, mv));
                for (which, naming) in self.namings.iter().enumerate() {
                    let Some(name) = (naming.name)(&child) else {
                        continue;
                    };
                    if let Some((first, count)) = names.get_mut(&(which, name)) {
                        let pair = [line_to(&address), line_to(first)];
                        *count += u32::from(pair[0] != pair[1]);
                        if pair[0] != pair[1] && *count <= COMPARISONS_FOR_A_NAME {
                            self.check_pair(naming, &pair).map_err(|found| {
                                shrink(found, pair.to_vec(), |pair| {
                                    Some((self.check_pair(naming, pair).err()?, pair.to_vec()))
                                })
                            })?;
                        }
                    } else if names.len() < MOST_NAMES {
                        names.insert((which, name), (address.clone(), 0));
                    }
                }
            }
            game.play(played.clone());
        }
        Ok(())
    }

    fn check_pair(
        &self,
        naming: &Naming<G>,
        pair: &[Vec<G::Move>],
    ) -> Result<(), Failure<G::Move>> {
        let replay = |line: &[G::Move]| {
            line.iter().try_fold(self.start.clone(), |game, mv| {
                legal_moves(&game).contains(mv).then(|| after(&game, mv))
            })
        };
        let verdict = guarded(|| {
            replay(&pair[0])
                .zip(replay(&pair[1]))
                .map_or(Ok(()), |(a, b)| naming.check(&a, &b, self.nodes / 4))
        });
        verdict.map_err(|broken| Failure {
            other_moves: Some(pair[1].clone()),
            ..failure(broken, &pair[0])
        })
    }

    fn shrunk(&self, found: Failure<G::Move>) -> Failure<G::Move> {
        let (law, lines) = (found.law, vec![found.moves.clone()]);
        shrink(found, lines, |lines| {
            // Only `unplay` can fail for what happened on the way.
            let from = if law == Law::Unplay {
                0
            } else {
                lines[0].len()
            };
            let found = self
                .check_line(
                    &lines[0],
                    from,
                    if law == Law::Playouts { 1 } else { usize::MAX },
                )
                .err()
                .filter(|found| found.law == law)?;
            let lines = vec![found.moves.clone()];
            Some((found, lines))
        })
    }
}

fn failure<M: Clone>(Broken(law, detail): Broken, moves: &[M]) -> Failure<M> {
    Failure {
        law,
        moves: moves.to_vec(),
        other_moves: None,
        detail,
    }
}

/// Turns a panic in the game into a broken law.
fn guarded(check: impl FnOnce() -> Verdict) -> Verdict {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Broken(
            Law::NoPanic,
            format!(
                "a panic here or a few moves on: {}",
                message.unwrap_or("no message")
            ),
        ))
    })
}

impl<G: Game> fmt::Debug for Checker<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
