//! The options and the laws that apply to a `Game`.

use std::fmt;

use game_core::general::AsGeneral;
use game_core::{Cells, Game, Notation, Scored, StableId};

use crate::driver::Driver;
use crate::failure::{CheckResult, Failure, Law};
use crate::identity::{Identity, exact, score_difference};
use crate::search::legal_moves;
use crate::{cells, hints, history, margins, move_hints, null_move, rules, text};

/// Playouts and the uniformity of random moves are slow to check, so that is done only in a few
/// games, every `PLAYOUT_STEP` plies.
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
    driver: Driver<AsGeneral<G>>,
    is_equal: rules::Equality<G>,
    margins: Option<fn(&G, u64) -> CheckResult>,
    cells: Option<fn(&G, &G) -> CheckResult>,
}

impl<G: Game> Checker<G> {
    /// Checks the rules and hints over 50 games from `start`, with seed 0.
    pub fn new(start: &G) -> Self {
        let moves = |game: &AsGeneral<G>| legal_moves(&game.0);
        let is_thorough = |ply| ply % PLAYOUT_STEP == 0;
        Self {
            driver: Driver::new(
                AsGeneral(start.clone()),
                Identity::of_keys(),
                moves,
                is_thorough,
            ),
            is_equal: None,
            margins: None,
            cells: None,
        }
    }

    /// Plays this many games, at least one.
    pub fn games(mut self, games: usize) -> Self {
        self.driver.games = games.max(1);
        self
    }

    /// Seeds the random games.
    pub fn seed(mut self, seed: u64) -> Self {
        self.driver.seed = seed;
        self
    }

    /// Sets the node budget of the minimax that checks each position's hints; 2,000 by default.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.driver.nodes = nodes;
        self
    }

    /// Accepts random games that have not ended after 10,000 plies.
    pub fn endless(mut self) -> Self {
        self.driver.may_be_endless = true;
        self
    }

    /// Also requires `==` after `unplay`, which catches corrupt state before it affects play.
    pub fn equality(mut self) -> Self
    where
        G: PartialEq,
    {
        self.is_equal = Some(G::eq);
        self
    }

    /// Also checks that moves and positions round-trip through text.
    pub fn notation(mut self) -> Self
    where
        G: Notation,
    {
        self.driver.text = Some(|start, game, moves, last_move| {
            text::check(start, game, moves, last_move, rules::difference, |it| {
                it.0.key()
            })
        });
        self
    }

    /// Also checks the ids that opening books use.
    pub fn stable_id(mut self) -> Self
    where
        G: StableId,
    {
        self.driver.identities.push(Identity {
            law: Law::StableId,
            id: |game| game.0.position_id(),
            difference: |a, b, nodes| score_difference(&a.0, &b.0, nodes),
        });
        self
    }

    /// Also checks the margin, and the hints of [`Scored`].
    pub fn margins(mut self) -> Self
    where
        G: Scored,
    {
        self.margins = Some(margins::check);
        self.driver.identities.push(Identity {
            law: Law::GainKey,
            id: |AsGeneral(game)| exact(game.outcome().is_none().then(|| game.gain_key())?),
            difference: |a, b, nodes| margins::gain_difference(&a.0, &b.0, nodes),
        });
        self
    }

    /// Also checks the cells that learners see, and the hints of [`Cells`].
    pub fn cells(mut self) -> Self
    where
        G: Cells,
    {
        self.cells = Some(cells::check);
        self
    }

    /// Runs the check.
    ///
    /// # Errors
    /// The first broken law found.
    pub fn run(&self) -> Result<(), Failure<G::Move>> {
        let lines = self.driver.run(&|fresh, reused, is_thorough| {
            self.check_position(&fresh.0, &mut reused.0, is_thorough)
        })?;
        history::check(&self.driver.start.0, &lines)
    }

    /// Only `reused` ever has a move taken back.
    fn check_position(&self, fresh: &G, reused: &mut G, is_thorough: bool) -> CheckResult {
        let Driver { seed, nodes, .. } = self.driver;
        let start = &self.driver.start.0;
        rules::check_moves(fresh)?;
        move_hints::check_threat(fresh)?;
        rules::check_unplay(reused, fresh, self.is_equal)?;
        move_hints::check_random_move(fresh, seed, is_thorough)?;
        if let Some(check_margins) = self.margins {
            check_margins(fresh, nodes)?;
        }
        if let Some(check_cells) = self.cells {
            check_cells(start, fresh)?;
        }
        if fresh.outcome().is_some() {
            return Ok(());
        }
        hints::check_proofs(fresh, nodes)?;
        move_hints::check_indices(fresh, start)?;
        move_hints::check_noisy_moves(fresh)?;
        null_move::check(reused, fresh, self.is_equal)?;
        if is_thorough {
            hints::check_playouts(fresh, seed)?;
        }
        Ok(())
    }
}

impl<G: Game> fmt::Debug for Checker<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.driver.fmt(f)
    }
}
