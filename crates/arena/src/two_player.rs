//! Matches on a [`Game`]: its typed names, and openings that are fair.

use game_core::{Game, Notation, Outcome, Player, write_moves};
use game_play::{Ending, TwoPlayer};
use solvers::general::SearchError;
use solvers::{Exact, Limits, SEARCH_PLY_LIMIT, Strategy};

use crate::contestant::ContestantOf;
use crate::general;
use crate::kind::MatchKind;
use crate::matches::MatchOf;
use crate::report::ReportOf;

/// An opening counts as unfair if the exact solver proves a win within this many nodes.
pub const QUICK_PROOF_NODES: u64 = 1_000;
const PLAYERS: [Player; 2] = [Player::First, Player::Second];

/// A match on a [`Game`]: random openings, each played from both seats.
///
/// ```
/// use arena::{Contestant, Match};
/// use solvers::Random;
///
/// let random = Contestant::new("random", |seed| Random::new().seed(seed));
/// let terms = Match::new(tictactoe::TicTacToe::new()).games(10).seed(7);
/// assert_eq!(terms.play(&random, &random).standing.games(), 10);
/// ```
pub type Match<G> = MatchOf<G, TwoPlayer>;

/// One side of a [`Match`].
///
/// ```
/// use arena::Contestant;
/// use solvers::{Limits, Random};
/// use tictactoe::TicTacToe;
///
/// let random: Contestant<TicTacToe> =
///     Contestant::new("random", |seed| Random::new().seed(seed)).limits(Limits::new().nodes(1));
/// ```
pub type Contestant<'a, G> = ContestantOf<'a, G, TwoPlayer>;

/// The result of a [`Match`].
///
/// ```
/// use arena::{Contestant, Ending, Match};
/// use tictactoe::TicTacToe;
///
/// let start = TicTacToe::new();
/// let random = Contestant::new("random", |seed| solvers::Random::new().seed(seed));
/// let report = Match::new(start).games(4).play(&random, &random);
/// assert_eq!(report.standing.games(), 4);
/// for game in &report.games {
///     assert_eq!(game.ending, Ending::Rules);
///     println!("{}: {}", game.to_text(&start), game.outcome);
/// }
/// ```
pub type MatchReport<M> = ReportOf<GameRecord<M>>;

/// A finished game of a [`MatchReport`], which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameRecord<M> {
    /// The seat of the match's first contestant.
    pub seat: Player,
    /// The legal moves from the start, the opening included.
    pub moves: Vec<M>,
    /// The result.
    pub outcome: Outcome,
    /// How it came about.
    pub ending: Ending,
}

impl<M: Clone> GameRecord<M> {
    /// The first contestant's points: 1, a half or 0.
    pub fn points(&self) -> f64 {
        f64::midpoint(1.0, (self.outcome.value() * self.seat.sign()).into())
    }

    /// The moves as text that [`Notation::parse_position`] reads, given the match's start.
    pub fn to_text<G: Notation<Move = M>>(&self, start: &G) -> String {
        write_moves(start, &self.moves).join(" ")
    }
}

impl<G: Game> MatchKind<G> for TwoPlayer {
    type Record = GameRecord<G::Move>;
    type Checked<T> = T;

    const MAX_PLIES: u32 = SEARCH_PLY_LIMIT;
    const IS_UNFAIR: fn(&G) -> bool = |game| {
        let limits = Limits::new().nodes(QUICK_PROOF_NODES);
        let report = Exact::new().outcome_only().search(game, &limits);
        report.value.outcome().and_then(Outcome::winner).is_some()
    };

    fn record(game: general::GameRecord<G::Move>) -> Self::Record {
        let has_won = |player: &Player| game.payoffs[player.index()] > 0.5;
        let winner = PLAYERS.into_iter().find(has_won);
        GameRecord {
            seat: PLAYERS[game.seat.unwrap_or(0)],
            moves: game.moves,
            outcome: winner.map_or(Outcome::Draw, Outcome::Win),
            ending: game.ending,
        }
    }

    fn checked<T>(result: Result<T, SearchError>) -> T {
        // Only a game whose `outcome` disagrees with its `moves` can fail.
        result.unwrap_or_else(|error| panic!("{error}"))
    }
}
