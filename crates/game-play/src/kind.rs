//! The one place above the searches that tells a `Game` from a `GeneralGame`.

use std::fmt::Debug;

use game_core::Game;
use game_core::general::{AsGeneral, GeneralGame};
use solvers::general::{GeneralStrategy, SearchError};
use solvers::{Report, Request, Strategy};

use crate::verdict::Verdict;

/// Marks `G` as a `Game` ([`TwoPlayer`]) or a `GeneralGame` ([`General`]).
///
/// Use it as a bound to write code once for both.
pub trait Kind<G> {
    /// The game's own type of move.
    type Move: Clone + Eq + Debug;
    /// `G` as a `GeneralGame`.
    type View: GeneralGame<Move = Self::Move>;

    /// Wraps a position.
    fn view(game: G) -> Self::View;

    /// Unwraps one.
    fn game(view: &Self::View) -> &G;
}

/// The kind of a [`Game`].
#[derive(Clone, Copy, Debug)]
pub struct TwoPlayer;

/// The kind of a [`GeneralGame`].
#[derive(Clone, Copy, Debug)]
pub struct General;

impl<G: Game> Kind<G> for TwoPlayer {
    type Move = G::Move;
    type View = AsGeneral<G>;

    fn view(game: G) -> AsGeneral<G> {
        AsGeneral(game)
    }

    fn game(view: &AsGeneral<G>) -> &G {
        &view.0
    }
}

impl<G: GeneralGame> Kind<G> for General {
    type Move = G::Move;
    type View = G;

    fn view(game: G) -> G {
        game
    }

    fn game(view: &G) -> &G {
        view
    }
}

/// Implemented for every [`Strategy`] and [`GeneralStrategy`]. Implement one of those, not this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot play `{G}`",
    note = "a `Game` needs a `Strategy`, and a `GeneralGame` a `GeneralStrategy`"
)]
pub trait Ai<G, K: Kind<G>> {
    /// Runs the strategy.
    ///
    /// # Errors
    /// Those of [`GeneralStrategy::run`].
    fn think(
        &mut self,
        game: &G,
        request: Request<'_, K::Move, Verdict>,
    ) -> Result<Report<K::Move, Verdict>, SearchError>;
}

impl<G: Game, S: Strategy<G>> Ai<G, TwoPlayer> for S {
    fn think(
        &mut self,
        game: &G,
        request: Request<'_, G::Move, Verdict>,
    ) -> Result<Report<G::Move, Verdict>, SearchError> {
        let report = request.relay(with_verdicts, |request| self.run(game, request));
        Ok(with_verdicts(&report))
    }
}

impl<G: GeneralGame, S: GeneralStrategy<G>> Ai<G, General> for S {
    fn think(
        &mut self,
        game: &G,
        request: Request<'_, G::Move, Verdict>,
    ) -> Result<Report<G::Move, Verdict>, SearchError> {
        let report = request.relay(with_verdicts, |request| self.run(game, request))?;
        Ok(with_verdicts(&report))
    }
}

fn with_verdicts<M: Clone, V: Copy + Into<Verdict>>(report: &Report<M, V>) -> Report<M, Verdict> {
    report.map(M::clone, |&value| value.into())
}
