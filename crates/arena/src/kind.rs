//! All that differs between kinds of game. Matches, the referee and reports are written against it.

use solvers::general::{GeneralGame, SearchError};

use crate::referee::{Conduct, Round};
use crate::rounds::Terms;

pub type MoveOf<G, K> = <<K as Kind<G>>::View as GeneralGame>::Move;

/// A kind of game, of which `G` is one: a `Game`, or a `GeneralGame`.
///
/// Name it to write code for a [match](crate::MatchOf) of either kind. Only this crate can implement
/// it, or has a use for its functions.
#[expect(clippy::missing_errors_doc, reason = "only this crate calls them")]
pub trait Kind<G> {
    /// The game as the referee sees it.
    type View: GeneralGame;
    /// A finished game.
    type Record;
    /// `T`, or a `Result` where a game can break its rules.
    type Checked<T>;
    /// What the rounds of a match are drawn from.
    type Schedule: Send;

    /// When a game counts as endless.
    const DEFAULT_MAX_PLIES: u32;
    /// Whether payoffs can say more than who won, so that reports show them.
    const SHOWS_PAYOFFS: bool;

    /// A copy for the referee.
    fn view(game: &G) -> Self::View;

    /// The schedule before the first round.
    fn schedule(start: &G, terms: &Terms) -> Result<Self::Schedule, SearchError>;

    /// `None` once all games are scheduled.
    fn next_round(schedule: &mut Self::Schedule, start: &G) -> Option<Round>;

    /// A game in the terms of its kind.
    fn record(conduct: &Conduct, moves: Vec<MoveOf<G, Self>>) -> Self::Record;

    /// A match's result in the terms of its kind.
    fn checked<T>(result: Result<T, SearchError>) -> Self::Checked<T>;
}
