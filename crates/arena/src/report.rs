//! The result of a match.

use std::fmt;
use std::time::Duration;

use crate::record::GameRecord;
use crate::statistics::{SprtVerdict, Standing};
use crate::tally::{Conduct, Tally};

/// The result of a match, or of the part played so far. It prints as a summary.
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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchReport<M> {
    /// The contestants' names.
    pub names: [String; 2],
    /// The first contestant's results.
    pub standing: Standing,
    /// The games, opening by opening.
    pub games: Vec<GameRecord<M>>,
    /// What ended the match early, if a test did.
    pub verdict: Option<SprtVerdict>,
    tally: Tally,
}

impl<M: Clone> MatchReport<M> {
    pub(crate) fn new(names: [String; 2]) -> Self {
        Self {
            names,
            standing: Standing::default(),
            games: Vec::new(),
            verdict: None,
            tally: Tally::default(),
        }
    }

    /// Counts the games of one opening, as one observation.
    pub(crate) fn count(&mut self, games: &[GameRecord<M>]) {
        for game in games {
            self.tally.add(&Conduct {
                ending: &game.ending,
                offender: game.loser(),
                clocks: game.clocks,
                fingerprint: game.fingerprint,
                seat: game.seat.index(),
                has_chance: false,
            });
        }
        let points: Vec<_> = games.iter().map(GameRecord::points).collect();
        self.standing.add_opening(&points);
        self.standing.discount(self.tally.repeated_share());
    }
}

impl<M> MatchReport<M> {
    /// The number of games, whether or not [`Self::games`] keeps them.
    pub fn games_played(&self) -> usize {
        self.tally.games
    }

    /// The number of different move sequences. A game that is repeated from the same seats counts in
    /// the score, but does not narrow its interval or sway a test.
    pub fn distinct_games(&self) -> usize {
        self.tally.distinct_games
    }

    /// Each contestant's mean time for a move.
    pub fn time_per_move(&self) -> [Duration; 2] {
        self.tally.time_per_move()
    }

    /// How many games each contestant lost by overstepping [`Match::clock`](crate::Match::clock).
    pub fn losses_on_time(&self) -> [usize; 2] {
        self.tally.losses_on_time
    }

    /// For each forfeited game: its index, the name of who forfeited, and why.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.tally.forfeits(&self.names)
    }
}

impl<M> fmt::Display for MatchReport<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.tally).write(f, &self.names, &self.standing, self.verdict, "")
    }
}
