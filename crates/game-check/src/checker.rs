//! Plays random games, and checks the laws in every position of them.

use std::fmt;

use game_core::{Cells, Game, Notation, Scored, StableId};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Failure, Law, Violation, catch_panic, endless_game, failure};
use crate::identity::{Identity, exact, score_difference};
use crate::search::{after, legal_moves, random_move};
use crate::shrink::{shrink_line, shrink_pair};
use crate::transpositions::Transpositions;
use crate::{cells, hints, history, margins, move_hints, null_move, random_moves, rules, text};

/// A random game that lasts this long counts as endless. Solvers cut playouts short here too.
pub const PLY_LIMIT: usize = 10_000;
/// The plies of each game that are checked.
pub const CHECKED_PLIES: usize = 400;
/// Playouts and the uniformity of random moves are slow to check, so that is done only in this many
/// games, every `PLAYOUT_STEP` plies.
pub const PLAYOUT_GAMES: usize = 2;
const PLAYOUT_STEP: usize = 4;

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

type TextCheck<G> = fn(&G, &G, Option<&<G as Game>::Move>) -> CheckResult;

/// A check of a game's laws over seeded random games.
///
/// Hints are judged by plain search, which reaches the end only from late positions. Check
/// a small board or late starts too, where it sees more.
///
/// ```
/// use game_check::Checker;
///
/// let start = tictactoe::TicTacToe::new();
/// Checker::new(&start).equality().notation().stable_id().games(20).run()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Checker<G: Game> {
    start: G,
    games: usize,
    seed: u64,
    nodes: u64,
    may_be_endless: bool,
    is_equal: rules::Equality<G>,
    text: Option<TextCheck<G>>,
    margins: Option<fn(&G, u64) -> CheckResult>,
    cells: Option<fn(&G, &G) -> CheckResult>,
    identities: Vec<Identity<G>>,
}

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
            margins: None,
            cells: None,
            identities: Identity::of_keys(),
        }
    }

    /// Plays this many games, at least one.
    pub fn games(self, games: usize) -> Self {
        Self {
            games: games.max(1),
            ..self
        }
    }

    /// Seeds the random games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the node budget of the minimax that checks each position's hints; 2,000 by default.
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

    /// Also requires `==` after `unplay`, which catches corrupt state before it affects play.
    pub fn equality(self) -> Self
    where
        G: PartialEq,
    {
        Self {
            is_equal: Some(G::eq),
            ..self
        }
    }

    /// Also checks that moves and positions round-trip through text.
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
        self.identities.push(Identity {
            law: Law::StableId,
            id: G::position_id,
            difference: score_difference,
        });
        self
    }

    /// Also checks the margin, and the hints of [`Scored`].
    pub fn margins(mut self) -> Self
    where
        G: Scored,
    {
        self.margins = Some(margins::check);
        self.identities.push(Identity {
            law: Law::GainKey,
            id: |game| exact(game.outcome().is_none().then(|| game.gain_key())?),
            difference: margins::gain_difference,
        });
        self
    }

    /// Also checks the cells that learners see, and the hints of [`Cells`].
    pub fn cells(self) -> Self
    where
        G: Cells,
    {
        Self {
            cells: Some(cells::check),
            ..self
        }
    }

    /// Runs the check.
    ///
    /// # Errors
    /// The first broken law found.
    pub fn run(&self) -> Result<(), Failure<G::Move>> {
        let mut rng = Pcg64Mcg::seed_from_u64(self.seed);
        let mut seen = Transpositions::new();
        for number in 0..self.games {
            let line = self.random_game(&mut rng);
            let checked = &line[..line.len().min(CHECKED_PLIES)];
            let playout_step = (number < PLAYOUT_GAMES).then_some(PLAYOUT_STEP);
            self.check_line(checked, 0, playout_step)
                .map_err(|failure| self.shrunk(failure))?;
            if line.len() == PLY_LIMIT && !self.may_be_endless {
                return Err(endless_game(&line));
            }
            self.check_ids(checked, &mut seen)?;
        }
        self.check_history(&seen.games)
    }

    fn check_history(&self, lines: &[Vec<G::Move>]) -> Result<(), Failure<G::Move>> {
        let mut omission = None;
        let search = catch_panic(|| {
            omission = history::find_omission(&self.start, lines);
            Ok(())
        });
        search.map_err(|violation| failure(violation, &[]))?;
        let Some(found) = omission else {
            return Ok(());
        };
        let detail = format!(
            "the key has come back, but {}, so the rules use history",
            found.difference
        );
        Err(Failure {
            other_moves: Some(found.earlier_moves),
            ..failure(Violation(Law::Key, detail), &found.moves)
        })
    }

    /// The moves of a random game, up to its end, the ply limit or a panic.
    fn random_game(&self, rng: &mut Pcg64Mcg) -> Vec<G::Move> {
        let mut game = self.start.clone();
        let mut line = Vec::new();
        // A panic here is met again, and reported, when the line is checked.
        let _ = catch_panic(|| {
            while line.len() < PLY_LIMIT
                && let Some(mv) = random_move(&game, rng)
            {
                line.push(mv.clone());
                game.play(mv);
            }
            Ok(())
        });
        line
    }

    /// Checks the positions along `line` from ply `from` on, and the playouts and random moves of
    /// every `playout_step`th. The line ends early at an illegal move.
    fn check_line(
        &self,
        line: &[G::Move],
        from: usize,
        playout_step: Option<usize>,
    ) -> Result<(), Failure<G::Move>> {
        // Only `reused` ever has a move taken back.
        let mut fresh = self.start.clone();
        let mut reused = self.start.clone();
        let mut ply = 0;
        let result = catch_panic(|| {
            loop {
                if ply >= from {
                    rules::check_moves(&fresh)?;
                    move_hints::check_threat(&fresh)?;
                    rules::check_unplay(&mut reused, &fresh, self.is_equal)?;
                    random_moves::check_legality(&fresh, self.seed)?;
                    if let Some(check_margins) = self.margins {
                        check_margins(&fresh, self.nodes)?;
                    }
                    if let Some(check_cells) = self.cells {
                        check_cells(&self.start, &fresh)?;
                    }
                    if let Some(check_text) = self.text {
                        check_text(&self.start, &fresh, line[..ply].last())?;
                    }
                }
                if ply >= from && fresh.outcome().is_none() {
                    hints::check_proofs(&fresh, self.nodes)?;
                    move_hints::check_indices(&fresh, &self.start)?;
                    move_hints::check_noisy_moves(&fresh)?;
                    null_move::check(&mut reused, &fresh, self.is_equal)?;
                    if playout_step.is_some_and(|step| ply % step == 0) {
                        random_moves::check_uniformity(&fresh, self.seed)?;
                        hints::check_playouts(&fresh, self.seed, PLY_LIMIT)?;
                    }
                }
                let Some(mv) = line.get(ply).filter(|mv| legal_moves(&fresh).contains(mv)) else {
                    return Ok(());
                };
                fresh.play(mv.clone());
                reused.play(mv.clone());
                ply += 1;
            }
        });
        result.map_err(|violation| failure(violation, &line[..ply]))
    }

    /// Compares each child of the line's positions with earlier ones of the same key or id.
    fn check_ids(
        &self,
        line: &[G::Move],
        seen: &mut Transpositions<G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        seen.games.push(line.to_vec());
        let mut game = self.start.clone();
        for (plies, played) in line.iter().enumerate() {
            for mv in legal_moves(&game) {
                let child = after(&game, &mv);
                for (kind, identity) in self.identities.iter().enumerate() {
                    if let Some(id) = (identity.id)(&child)
                        && let Some(pair) = seen.visit((kind, id), plies, Some(&mv))
                    {
                        self.check_pair(identity, &child, pair)?;
                    }
                }
            }
            game.play(played.clone());
        }
        Ok(())
    }

    /// Compares `game`, to which the first line of `pair` leads, with the position after the second.
    fn check_pair(
        &self,
        identity: &Identity<G>,
        game: &G,
        pair: [Vec<G::Move>; 2],
    ) -> Result<(), Failure<G::Move>> {
        let check = |a: &G, b: &G| identity.check(a, b, self.nodes / 4);
        let checked = catch_panic(|| {
            self.replay(&pair[1])
                .map_or(Ok(()), |other| check(game, &other))
        });
        checked.map_err(|violation| shrink_pair(violation, pair, |line| self.replay(line), check))
    }

    /// The position after `line`; `None` if a move is illegal.
    fn replay(&self, line: &[G::Move]) -> Option<G> {
        let mut game = self.start.clone();
        for mv in line {
            if !legal_moves(&game).contains(mv) {
                return None;
            }
            game.play(mv.clone());
        }
        Some(game)
    }

    /// Shrinks `found` to the shortest line it can find that breaks the same law.
    fn shrunk(&self, found: Failure<G::Move>) -> Failure<G::Move> {
        let law = found.law;
        let playout_step = matches!(law, Law::Playouts | Law::RandomMove).then_some(1);
        shrink_line(found, |line| {
            // Only the law of `unplay` depends on the positions before the last.
            let from = if law == Law::Unplay { 0 } else { line.len() };
            self.check_line(line, from, playout_step).err()
        })
    }
}

impl<G: Game> fmt::Debug for Checker<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
