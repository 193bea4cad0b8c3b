//! All that differs between kinds of game. Matches, the referee and reports are written against it.

use solvers::general::SearchError;

use crate::general::GameRecord;

/// A [kind of game](game_play::Kind), with the types that its matches give.
///
/// Use it as a bound to write code for a [match](crate::MatchOf) of any kind.
pub trait MatchKind<G>: game_play::Kind<G> {
    /// A finished game.
    type Record;
    /// `T`, or a `Result` where a game can break its rules.
    type Checked<T>;

    /// The default of [`max_plies`](crate::MatchOf::max_plies).
    const MAX_PLIES: u32;
    /// The default of [`avoid_openings`](crate::MatchOf::avoid_openings).
    const IS_UNFAIR: fn(&G) -> bool;

    /// Converts a general record to this kind's `Record`.
    fn record(game: GameRecord<Self::Move>) -> Self::Record;

    /// Converts a match's result to this kind's `Checked`.
    fn checked<T>(result: Result<T, SearchError>) -> Self::Checked<T>;
}
