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

mod contestant;
mod matches;
mod record;
mod referee;
mod report;

pub use self::contestant::Contestant;
pub use self::matches::Match;
pub use self::record::GameRecord;
pub use self::report::MatchReport;
