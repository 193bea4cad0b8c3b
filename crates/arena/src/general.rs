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

use std::marker::PhantomData;

use game_core::general::{GeneralNotation, write_moves};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::PLAYOUT_PLY_LIMIT;
use solvers::general::{
    GeneralGame, GeneralStrategy, SearchError, Turn, checked_turn, random_move,
};

use self::sealed::{General, Schedule};
use crate::contestant::{ContestantOf, Factory, Mover};
use crate::kind::Kind;
use crate::matches::MatchOf;
use crate::referee::{Conduct, Ending, Round};
use crate::report::ReportOf;
use crate::rounds::Terms;

/// The random moves for each player that open a game without chance.
const OPENING_MOVES: u32 = 2;

/// A match on a [`GeneralGame`]. In each round the first contestant takes each seat in turn, the
/// second takes all the others, and each seat has the same dice every time. In a game for one, each
/// plays once. In a game of teams, the first contestant's partners are thus the second's.
pub type Match<G> = MatchOf<G, General>;

/// One side of a [`Match`].
pub type Contestant<'a, G> = ContestantOf<'a, G, General>;

/// The result of a [`Match`].
pub type MatchReport<M> = ReportOf<GameRecord<M>>;

/// A finished game of a [`MatchReport`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRecord<M> {
    /// The seat of the match's first contestant. `None` if the second played a game for one.
    pub seat: Option<usize>,
    /// The legal moves and chance's outcomes from the start, the opening included.
    pub moves: Vec<M>,
    /// Each seat's payoff.
    ///
    /// One that forfeits or runs out of time gets nothing, and the others share 1. At the ply limit
    /// each gets the payoff of endless play.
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

impl<'a, G: GeneralGame> Contestant<'a, G> {
    /// `make` gets a different seed for each seat of each game.
    pub fn new<S: GeneralStrategy<G> + 'a>(
        name: impl Into<String>,
        make: impl Fn(u64) -> S + Sync + 'a,
    ) -> Self {
        Self::with_factory(name.into(), (make, PhantomData))
    }
}

impl<G: GeneralGame, S: GeneralStrategy<G>, F: Fn(u64) -> S + Sync> Factory<G, General>
    for (F, PhantomData<fn() -> S>)
{
    fn make(&self, seed: u64) -> Mover<'_, G, General> {
        let mut strategy = self.0(seed);
        Box::new(move |game, limits, _| Ok(strategy.search(game, limits)?.best_move))
    }
}

mod sealed {
    #[derive(Clone, Copy, Debug)]
    pub struct General;

    #[derive(Debug)]
    pub struct Schedule {
        pub games_left: u64,
        pub random_plies: u32,
        pub seeds: rand_pcg::Pcg64Mcg,
    }
}

impl<G: GeneralGame> Kind<G> for General {
    type View = G;
    type Record = GameRecord<G::Move>;
    type Checked<T> = Result<T, SearchError>;
    type Schedule = Schedule;

    const DEFAULT_MAX_PLIES: u32 = PLAYOUT_PLY_LIMIT;
    const SHOWS_PAYOFFS: bool = true;

    fn view(game: &G) -> G {
        game.clone()
    }

    fn schedule(start: &G, terms: &Terms) -> Result<Schedule, SearchError> {
        checked_turn(start)?;
        let random_plies = match terms.opening_plies {
            Some(plies) => plies,
            None if has_chance(start.clone())? => 0,
            None => OPENING_MOVES * start.players() as u32,
        };
        Ok(Schedule {
            games_left: terms.games,
            random_plies,
            seeds: Pcg64Mcg::seed_from_u64(terms.seed),
        })
    }

    fn next_round(schedule: &mut Schedule, start: &G) -> Option<Round> {
        let players = start.players();
        let seats: Vec<_> = match players {
            _ if schedule.games_left == 0 => return None,
            1 => vec![Some(0), None],
            _ => (0..players).map(Some).collect(),
        };
        schedule.games_left = schedule.games_left.saturating_sub(seats.len() as u64);
        let mut seeds = Pcg64Mcg::seed_from_u64(schedule.seeds.next_u64());
        let dice = seeds.next_u64();
        let game = |seat| (seat, (0..players).map(|_| seeds.next_u64()).collect());
        Some(Round {
            opening: Vec::new(),
            random_plies: schedule.random_plies,
            dice,
            games: seats.into_iter().map(game).collect(),
        })
    }

    fn record(conduct: &Conduct, moves: Vec<G::Move>) -> Self::Record {
        GameRecord {
            seat: conduct.seat,
            moves,
            payoffs: conduct.payoffs.clone(),
            ending: conduct.ending.clone(),
        }
    }

    fn checked<T>(result: Result<T, SearchError>) -> Self::Checked<T> {
        result
    }
}

/// Whether chance has a turn in a random game.
fn has_chance<G: GeneralGame>(mut game: G) -> Result<bool, SearchError> {
    for ply in 0..PLAYOUT_PLY_LIMIT {
        match random_move(&game, ply.into())? {
            _ if game.turn() == Turn::Chance => return Ok(true),
            Some(mv) => game.play(mv),
            None => break,
        }
    }
    Ok(false)
}
