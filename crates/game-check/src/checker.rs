//! Plays random games, and checks the laws in every position of them.

use std::collections::HashMap;
use std::fmt;

use game_core::{Cells, Game, Notation, Scored, StableId};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::failure::{CheckResult, Failure, Law, Violation, catch_panic, failure};
use crate::identity::{Identity, exact, score_difference};
use crate::search::{after, legal_moves, random_move};
use crate::shrink::shrink;
use crate::{cells, hints, history, margins, move_hints, null_move, random_moves, rules, text};

/// A random game that lasts this long counts as endless. Solvers cut playouts short here too.
pub const PLY_LIMIT: usize = 10_000;
/// The plies of each game that are checked.
pub const CHECKED_PLIES: usize = 400;
/// Playouts and the uniformity of random moves are slow to check, so that is done only in this many
/// games, every `PLAYOUT_STEP` plies.
pub const PLAYOUT_GAMES: usize = 2;
const PLAYOUT_STEP: usize = 4;
/// The most keys and ids that are remembered, to bound memory.
const MAX_IDS: usize = 500_000;
/// How many later positions are compared with the first that had a key or an id.
const COMPARISONS_PER_ID: u32 = 3;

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

/// A position, as the first `plies` moves of a random game and then `last_move`.
#[derive(Clone)]
struct Path<M> {
    game: usize,
    plies: usize,
    last_move: M,
}

impl<M: Clone> Path<M> {
    fn moves(&self, games: &[Vec<M>]) -> Vec<M> {
        let mut moves = games[self.game][..self.plies].to_vec();
        moves.push(self.last_move.clone());
        moves
    }
}

/// Maps (index into `identities`, id) to the first position with that id, and the number of
/// positions compared with it so far.
type Seen<M> = HashMap<(usize, u128), (Path<M>, u32)>;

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
        let mut lines = Vec::new();
        let mut seen = Seen::new();
        for number in 0..self.games {
            let line = self.random_game(&mut rng);
            let checked = &line[..line.len().min(CHECKED_PLIES)];
            let playout_step = (number < PLAYOUT_GAMES).then_some(PLAYOUT_STEP);
            self.check_line(checked, 0, playout_step)
                .map_err(|failure| self.shrunk(failure))?;
            if line.len() == PLY_LIMIT && !self.may_be_endless {
                let detail = format!("a random game went on for {PLY_LIMIT} plies");
                return Err(failure(Violation(Law::GamesEnd, detail), &line));
            }
            lines.push(checked.to_vec());
            self.check_ids(&lines, &mut seen)?;
        }
        self.check_history(&lines)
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

    /// Compares each child of the last line's positions with earlier ones of the same key or id.
    fn check_ids(
        &self,
        lines: &[Vec<G::Move>],
        seen: &mut Seen<G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        let last = lines.len() - 1;
        let mut game = self.start.clone();
        for (plies, played) in lines[last].iter().enumerate() {
            for last_move in legal_moves(&game) {
                let child = after(&game, &last_move);
                let path = Path {
                    game: last,
                    plies,
                    last_move,
                };
                self.check_ids_of(&child, &path, lines, seen)?;
            }
            game.play(played.clone());
        }
        Ok(())
    }

    fn check_ids_of(
        &self,
        game: &G,
        path: &Path<G::Move>,
        lines: &[Vec<G::Move>],
        seen: &mut Seen<G::Move>,
    ) -> Result<(), Failure<G::Move>> {
        for (index, identity) in self.identities.iter().enumerate() {
            let Some(id) = (identity.id)(game) else {
                continue;
            };
            let Some((first, comparisons)) = seen.get_mut(&(index, id)) else {
                if seen.len() < MAX_IDS {
                    seen.insert((index, id), (path.clone(), 0));
                }
                continue;
            };
            let pair = vec![path.moves(lines), first.moves(lines)];
            if pair[0] == pair[1] || *comparisons == COMPARISONS_PER_ID {
                continue;
            }
            *comparisons += 1;
            if let Err(found) = self.check_pair(identity, &pair) {
                return Err(shrink(found, pair, |pair| {
                    let found = self.check_pair(identity, pair).err()?;
                    Some((found, pair.to_vec()))
                }));
            }
        }
        Ok(())
    }

    /// Checks the positions after two lines, unless one of the lines is illegal.
    fn check_pair(
        &self,
        identity: &Identity<G>,
        pair: &[Vec<G::Move>],
    ) -> Result<(), Failure<G::Move>> {
        let result = catch_panic(|| match (self.replay(&pair[0]), self.replay(&pair[1])) {
            (Some(a), Some(b)) => identity.check(&a, &b, self.nodes / 4),
            _ => Ok(()),
        });
        result.map_err(|violation| Failure {
            other_moves: Some(pair[1].clone()),
            ..failure(violation, &pair[0])
        })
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
        let lines = vec![found.moves.clone()];
        let playout_step = matches!(law, Law::Playouts | Law::RandomMove).then_some(1);
        shrink(found, lines, |lines| {
            // Only the law of `unplay` depends on the positions before the last.
            let from = if law == Law::Unplay {
                0
            } else {
                lines[0].len()
            };
            let found = self.check_line(&lines[0], from, playout_step).err()?;
            let lines = vec![found.moves.clone()];
            (found.law == law).then_some((found, lines))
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
