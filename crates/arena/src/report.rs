//! The result of a match.

use std::fmt;
use std::time::Duration;

use crate::referee::{Conduct, Usage};
use crate::statistics::{Mean, SprtVerdict, Standing};
use crate::tally::Tally;

const FORFEITS_SHOWN: usize = 5;

/// The result of a match, or of the part played so far. It prints as a summary.
///
/// It is a [`MatchReport`](crate::MatchReport) or a
/// [`general::MatchReport`](crate::general::MatchReport), which differ in their games' records.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReportOf<R> {
    /// The contestants' names.
    pub names: [String; 2],
    /// The first contestant's results. Each game is scored against each other seat, and the higher
    /// payoff wins. A one-player game is scored against the second contestant's with the same dice.
    ///
    /// So equal contestants score a half with any number of players.
    pub standing: Standing,
    /// The games, round by round.
    pub games: Vec<R>,
    /// What ended the match early, if a test did.
    pub verdict: Option<SprtVerdict>,
    tally: Tally,
    payoffs: [Mean; 2],
    players: usize,
    /// Whether the mean payoffs say more than the score does.
    shows_payoffs: bool,
}

impl<R> ReportOf<R> {
    pub(crate) fn new(names: [String; 2], players: usize, has_chance: bool) -> Self {
        Self {
            names,
            standing: Standing::default(),
            games: Vec::new(),
            verdict: None,
            tally: Tally::default(),
            payoffs: Default::default(),
            players,
            shows_payoffs: has_chance || players != 2,
        }
    }

    /// Counts the games of one round, as one observation.
    pub(crate) fn count(&mut self, games: &[Conduct]) {
        for game in games {
            self.tally.add(game);
            self.shows_payoffs |= !matches!(game.payoffs[..], [1.0, 0.0] | [0.5, 0.5] | [0.0, 1.0]);
        }
        let payoffs = |games: &[Conduct], side| -> Vec<_> {
            games.iter().flat_map(|it| it.payoffs_of(side)).collect()
        };
        for (side, mean) in self.payoffs.iter_mut().enumerate() {
            let payoffs = payoffs(games, side);
            mean.add(payoffs.iter().sum(), payoffs.len() as f64);
            mean.repeated_share = self.tally.repeated_share();
        }
        let mut points = Vec::new();
        for table in games.chunks(if self.players == 1 { 2 } else { 1 }) {
            let own = payoffs(table, 0)[0];
            let against =
                |other: f64| f64::midpoint(f64::from(own > other), f64::from(own >= other));
            points.extend(payoffs(table, 1).into_iter().map(against));
        }
        self.standing.set_results_per_game(self.players - 1);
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
    /// repeated from the same seats counts in the score, but not in the intervals or the SPRT.
    pub fn distinct_games(&self) -> usize {
        self.tally.distinct_games
    }

    /// Each contestant's mean time for a move.
    pub fn time_per_move(&self) -> [Duration; 2] {
        let mean = |(time, moves): Usage| time.div_f64(moves.max(1) as f64);
        self.tally.clocks.map(mean)
    }

    /// How many games each contestant lost by overstepping the [`clock`](crate::MatchOf::clock).
    pub fn losses_on_time(&self) -> [usize; 2] {
        self.tally.losses_on_time
    }

    /// For each forfeited game: its index, the name of who forfeited, and why.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        let forfeits = self.tally.forfeits.iter();
        forfeits.map(|(index, offender, why)| (*index, &*self.names[*offender], &**why))
    }

    /// Writes a line for each way in which games ended other than by the rules.
    fn write_mishaps(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, name, reason) in self.forfeits().take(FORFEITS_SHOWN) {
            write!(f, "\nGame {}: {name} forfeits: {reason}", index + 1)?;
        }
        if let more @ 1.. = self.tally.forfeits.len().saturating_sub(FORFEITS_SHOWN) {
            write!(f, "\n{more} more games were forfeited")?;
        }
        for (name, losses) in self.names.iter().zip(self.losses_on_time()) {
            if losses > 0 {
                write!(f, "\n{name} lost {losses} of the games on time")?;
            }
        }
        if let cut @ 1.. = self.tally.at_ply_limit {
            write!(
                f,
                "\n{cut} of the games reached the ply limit, and count as endless"
            )?;
        }
        Ok(())
    }
}

impl<R> fmt::Display for ReportOf<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [name, other] = &self.names;
        let (games, distinct) = (self.games_played(), self.distinct_games());
        writeln!(
            f,
            "{name} against {other}: {games} games, {distinct} distinct"
        )?;
        if self.shows_payoffs {
            let [own, other] = self.payoffs.map(|it| percentage(it.value(), it.interval()));
            writeln!(f, "Mean payoff {own} against {other}")?;
        }
        match self.players {
            1 => writeln!(f, "With the same dice:")?,
            2 => {}
            _ => writeln!(f, "Against each other seat:")?,
        }

        let standing = &self.standing;
        let (wins, draws, losses) = (standing.wins(), standing.draws(), standing.losses());
        let score = percentage(standing.score(), standing.score_interval());
        let [time, other_time] = self.time_per_move();
        writeln!(f, "Wins {wins}, draws {draws}, losses {losses}")?;
        writeln!(f, "Score {score}\nElo {}", standing.elo())?;
        write!(f, "Time a move {time:.2?} against {other_time:.2?}")?;
        if let Some(verdict) = self.verdict {
            let end = match verdict {
                SprtVerdict::High => "higher",
                SprtVerdict::Low => "lower",
            };
            write!(f, "\nSPRT: the games favour the {end} Elo difference")?;
        }
        self.write_mishaps(f)
    }
}

/// As in `61.0% (95%: 51.2 to 70.0)`.
fn percentage(share: f64, (low, high): (f64, f64)) -> String {
    let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
    format!("{share:.1}% (95%: {low:.1} to {high:.1})")
}
