//! How a game stands, and why it has ended.

/// What a game in progress is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The move of this seat, counted from 0.
    Move(usize),
    /// Chance's outcome.
    Roll,
    /// Nothing: the game has ended, for this reason.
    Over(Ending),
}

/// Why a game ended.
///
/// A player who resigns, forfeits or runs out of time loses for their team. It gets 0, and the other
/// teams share a payoff of 1; in a game of points, all keep only their rewards so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// By the rules.
    Rules,
    /// A position has occurred three times in a game without chance. Each seat gets its
    /// `endless_payoff`, which in a `Game` is a draw.
    Repetition,
    /// The game reached a limit on its length. The payoffs are as for `Repetition`.
    PlyLimit,
    /// The loser gave up.
    Resigned,
    /// The loser's AI chose an illegal move or none, or could not go on. The text says which.
    Forfeit(String),
    /// The loser overstepped the clock. The late move is not played.
    OutOfTime,
}
