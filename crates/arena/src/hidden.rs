//! Matches on games with hidden information. Each contestant gets its own seats' views alone.
//!
//! ```
//! use arena::hidden::{Contestant, Match};
//! use solvers::Limits;
//! use solvers::hidden::{Ismcts, Random};
//!
//! let ismcts = Contestant::new("ismcts", |seed| Ismcts::new().seed(seed));
//! let random = Contestant::new("random", |seed| Random::new().seed(seed));
//! let terms = Match::new(sample_games::OhHell::new(3, 3)?).games(90);
//! let report = terms.play(&ismcts.limits(Limits::new().nodes(100)), &random)?;
//! println!("{report}");
//! assert!(report.lead_interval().0 > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use game_core::general::Hidden;
use game_play::Imperfect;
use solvers::PLAYOUT_PLY_LIMIT;
use solvers::general::SearchError;

use crate::contestant::ContestantOf;
pub use crate::general::{GameRecord, MatchReport};
use crate::kind::MatchKind;
use crate::matches::MatchOf;

/// A match on a [`Hidden`] game, with seats and deals as in a [general one](crate::general::Match).
pub type Match<G> = MatchOf<G, Imperfect>;

/// One side of a [`Match`].
pub type Contestant<'a, G> = ContestantOf<'a, G, Imperfect>;

impl<G: Hidden> MatchKind<G> for Imperfect {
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
