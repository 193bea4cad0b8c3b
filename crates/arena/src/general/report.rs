//! The result of a match on a general game.

use std::fmt;
use std::time::Duration;

use super::record::GameRecord;
use crate::statistics::{Mean, SprtVerdict, Standing};
use crate::tally::{Conduct, Tally, percentage};

/// The result of a match, or of the part played so far. It prints as a summary.
///
/// The [module](crate::general) has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchReport<M> {
    /// The contestants' names.
    pub names: [String; 2],
    /// The first contestant's results against each other seat, of which the higher payoff wins. In a
    /// game for one, they are against the second's game with the same dice.
    ///
    /// So equal contestants score a half with any number of players.
    pub standing: Standing,
    /// The games, round by round.
    pub games: Vec<GameRecord<M>>,
    /// What ended the match early, if a test did.
    pub verdict: Option<SprtVerdict>,
    tally: Tally,
    payoffs: [Mean; 2],
    players: usize,
}

impl<M> MatchReport<M> {
    pub(crate) fn new(names: [String; 2], players: usize) -> Self {
        Self {
            names,
            standing: Standing::default(),
            games: Vec::new(),
            verdict: None,
            tally: Tally::default(),
            payoffs: Default::default(),
            players,
        }
    }

    /// Counts the games of one round, as one observation.
    pub(crate) fn count(&mut self, games: &[GameRecord<M>]) {
        for game in games {
            self.tally.add(&Conduct {
                ending: &game.ending,
                offender: game.last_mover,
                clocks: game.clocks,
                fingerprint: game.fingerprint,
                seat: game.seat.unwrap_or(self.players),
                has_chance: game.has_chance,
            });
        }
        let payoffs = |games: &[GameRecord<M>], side| -> Vec<_> {
            games
                .iter()
                .flat_map(|game| game.payoffs_of(side))
                .collect()
        };
        for (side, mean) in self.payoffs.iter_mut().enumerate() {
            let payoffs = payoffs(games, side);
            mean.add(payoffs.iter().sum(), payoffs.len() as f64);
            mean.repeated_share = self.tally.repeated_share();
        }
        let is_solitaire = games.iter().any(|game| game.seat.is_none());
        let mut points = Vec::new();
        for table in games.chunks(if is_solitaire { 2 } else { 1 }) {
            let own = payoffs(table, 0)[0];
            let against =
                |other: f64| f64::midpoint(f64::from(own > other), f64::from(own >= other));
            points.extend(payoffs(table, 1).into_iter().map(against));
        }
        self.standing
            .set_results_per_game(points.len() / games.len());
        self.standing.add_opening(&points);
        self.standing.discount(self.tally.repeated_share());
    }

    /// Each contestant's mean payoff for a seat; a half before any game.
    pub fn payoffs(&self) -> [f64; 2] {
        self.payoffs.map(|mean| mean.value())
    }

    /// The 95% interval of each, as for [`Standing::score_interval`].
    pub fn payoff_intervals(&self) -> [(f64, f64); 2] {
        self.payoffs.map(|mean| mean.interval())
    }

    /// The number of games, whether or not [`Self::games`] keeps them.
    pub fn games_played(&self) -> usize {
        self.tally.games
    }

    /// The number of different sequences of moves and outcomes. A game without chance that is
    /// repeated from the same seats counts in the score, but does not narrow an interval or sway a test.
    pub fn distinct_games(&self) -> usize {
        self.tally.distinct_games
    }

    /// Each contestant's mean time for a move.
    pub fn time_per_move(&self) -> [Duration; 2] {
        self.tally.time_per_move()
    }

    /// How many games each contestant ended by overstepping [`Match::clock`](super::Match::clock).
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
        let [own, other] = self
            .payoffs
            .map(|mean| percentage(mean.value(), mean.interval()));
        let pairing = match self.players {
            1 => "With the same dice:\n",
            2 => "",
            _ => "Against each other seat:\n",
        };
        let payoffs = format!("Mean payoff {own} against {other}\n{pairing}");
        (self.tally).write(f, &self.names, &self.standing, self.verdict, &payoffs)
    }
}
