//! Matches on a [`Game`]: its typed names, and openings that are fair.

use std::marker::PhantomData;

use game_core::general::AsGeneral;
use game_core::{Game, Notation, Outcome, Player, write_moves};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use solvers::general::SearchError;
use solvers::{Request, SEARCH_PLY_LIMIT, Strategy};

use crate::contestant::{ContestantOf, Factory, Mover};
use crate::kind::Kind;
use crate::matches::MatchOf;
use crate::openings::Openings;
use crate::referee::{Conduct, Ending, Round};
use crate::report::ReportOf;
use crate::rounds::Terms;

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

impl<'a, G: Game> Contestant<'a, G> {
    /// `make` gets a different seed for each game.
    pub fn new<S: Strategy<G> + 'a>(
        name: impl Into<String>,
        make: impl Fn(u64) -> S + Sync + 'a,
    ) -> Self {
        Self::with_factory(name.into(), (make, PhantomData))
    }
}

impl<G: Game, S: Strategy<G>, F: Fn(u64) -> S + Sync> Factory<G, TwoPlayer>
    for (F, PhantomData<fn() -> S>)
{
    fn make(&self, seed: u64) -> Mover<'_, G, TwoPlayer> {
        let mut strategy = self.0(seed);
        Box::new(move |game, limits, history| {
            let request = Request::new(limits).history(history);
            Ok(strategy.run(&game.0, request).best_move)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TwoPlayer;

#[derive(Debug)]
pub struct Schedule {
    games_left: u64,
    openings: Openings,
    seeds: Pcg64Mcg,
}

impl<G: Game> Kind<G> for TwoPlayer {
    type View = AsGeneral<G>;
    type Record = GameRecord<G::Move>;
    type Checked<T> = T;
    type Schedule = Schedule;

    const DEFAULT_MAX_PLIES: u32 = SEARCH_PLY_LIMIT;
    const SHOWS_PAYOFFS: bool = false;

    fn view(game: &G) -> AsGeneral<G> {
        AsGeneral(game.clone())
    }

    fn schedule(_: &G, terms: &Terms) -> Result<Schedule, SearchError> {
        let mut seeds = Pcg64Mcg::seed_from_u64(terms.seed);
        let plies = terms.opening_plies.map_or(2..=8, |plies| plies..=plies);
        Ok(Schedule {
            games_left: terms.games,
            openings: Openings::new(seeds.next_u64(), plies),
            seeds,
        })
    }

    fn next_round(schedule: &mut Schedule, start: &G) -> Option<Round> {
        let count = Some(schedule.games_left.min(2)).filter(|&count| count > 0)?;
        schedule.games_left -= count;
        let game = |seat| {
            // The first contestant gets the first seed, in either seat.
            let mut seeds = vec![schedule.seeds.next_u64(), schedule.seeds.next_u64()];
            seeds.rotate_right(seat);
            (Some(seat), seeds)
        };
        Some(Round {
            games: (0..count as usize).map(game).collect(),
            opening: schedule.openings.next(start),
            ..Round::default()
        })
    }

    fn record(conduct: &Conduct, moves: Vec<G::Move>) -> Self::Record {
        let has_won = |player: &Player| conduct.payoffs[player.index()] > 0.5;
        let winner = PLAYERS.into_iter().find(has_won);
        GameRecord {
            seat: PLAYERS[conduct.seat.unwrap_or(0)],
            moves,
            outcome: winner.map_or(Outcome::Draw, Outcome::Win),
            ending: conduct.ending.clone(),
        }
    }

    fn checked<T>(result: Result<T, SearchError>) -> T {
        // Only a game whose `outcome` disagrees with its `moves` can fail.
        result.unwrap_or_else(|error| panic!("{error}"))
    }
}
