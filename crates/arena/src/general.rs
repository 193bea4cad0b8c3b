//! Matches on games with chance, and with one to eight players.
//!
//! ```
//! use arena::general::{Contestant, Match};
//! use solvers::Limits;
//! use solvers::general::{Mcts, Random};
//!
//! let mcts = Contestant::new("mcts", |seed| Mcts::new().seed(seed));
//! let random = Contestant::new("random", |seed| Random::new().seed(seed));
//! let terms = Match::new(sample_games::Pig::new(3, 20)?).games(90);
//! let report = terms.play(&mcts.limits(Limits::new().nodes(100)), &random)?;
//! println!("{report}");
//! assert!(report.payoff_intervals()[0].0 > 1.0 / 3.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use game_core::general::{GeneralGame, GeneralNotation, write_moves};
use game_play::{Ending, General};
use solvers::PLAYOUT_PLY_LIMIT;
use solvers::general::SearchError;

use crate::contestant::ContestantOf;
use crate::kind::MatchKind;
use crate::matches::MatchOf;
use crate::report::ReportOf;

/// A match on a [`GeneralGame`]. In each round the first contestant takes each seat in turn, or each
/// whole team, the second takes all the others, and each seat has the same dice every time. In a game
/// for one player or team, each plays once.
pub type Match<G> = MatchOf<G, General>;

/// One side of a [`Match`].
pub type Contestant<'a, G> = ContestantOf<'a, G, General>;

/// The result of a [`Match`].
pub type MatchReport<M> = ReportOf<GameRecord<M>>;

/// A finished game of a [`MatchReport`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRecord<M> {
    /// The seat of the match's first contestant, or the first of its team's. `None` if the second
    /// played a game for one.
    pub seat: Option<usize>,
    /// The legal moves and chance's outcomes from the start, the opening included.
    pub moves: Vec<M>,
    /// Each seat's result: its rewards plus its payoff. [`Ending`] says what an early end pays.
    pub payoffs: Vec<f64>,
    /// How the game ended.
    pub ending: Ending,
}

impl<M: Clone> GameRecord<M> {
    /// The moves as text that [`GeneralNotation::parse_position`] reads, given the match's start.
    pub fn to_text<G: GeneralNotation<Move = M>>(&self, start: &G) -> String {
        write_moves(start, &self.moves).join(" ")
    }
}

impl<G: GeneralGame> MatchKind<G> for General {
    type Record = GameRecord<G::Move>;
    type Checked<T> = Result<T, SearchError>;

    const MAX_PLIES: u32 = PLAYOUT_PLY_LIMIT;
    const IS_UNFAIR: fn(&G) -> bool = |_| false;

    fn record(game: Self::Record) -> Self::Record {
        game
    }

    fn checked<T>(result: Result<T, SearchError>) -> Self::Checked<T> {
        result
    }
}
