//! The result of a match.

use std::fmt;
use std::time::Duration;

use solvers::general::Points;

use crate::statistics::{Mean, Sprt, SprtVerdict, Standing};
use crate::summary::{GameSummary, GameType};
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
    /// The first contestant's results. Each game is scored against each other seat or team, and the
    /// higher result wins. A game for one is scored against the second contestant's with the same dice.
    ///
    /// So equal contestants score a half with any number of players.
    pub standing: Standing,
    /// The games, round by round.
    pub games: Vec<R>,
    /// What ended the match early, if a test did.
    pub verdict: Option<SprtVerdict>,
    /// The rounds of a [shard](crate::MatchOf::shard), for [`Self::of_rounds`]. Otherwise empty.
    pub rounds: Vec<Vec<GameSummary>>,
    /// What was known of the game beforehand.
    pub game_type: GameType,
    tally: Tally,
    payoffs: [Mean; 2],
    lead: Mean,
    counts_points: bool,
    /// Whether the mean payoffs say more than the score does.
    shows_payoffs: bool,
}

impl<R> ReportOf<R> {
    pub(crate) fn new(names: [String; 2], game_type: GameType) -> Self {
        Self {
            names,
            standing: Standing::default(),
            games: Vec::new(),
            verdict: None,
            rounds: Vec::new(),
            game_type,
            tally: Tally::default(),
            payoffs: Default::default(),
            lead: Mean::default(),
            counts_points: game_type.counts_points,
            shows_payoffs: game_type.has_chance || game_type.players != 2,
        }
    }

    /// The report of a match whose [`rounds`](Self::rounds) were played in shards. Give them in the
    /// match's order: each shard's first, then each one's second, and so on.
    ///
    /// It ends where `sprt` has a verdict, and has no [`games`](Self::games). `None` if a round does
    /// not fit `game_type`.
    pub fn of_rounds(
        names: [String; 2],
        game_type: GameType,
        rounds: impl IntoIterator<Item = Vec<GameSummary>>,
        sprt: Option<Sprt>,
    ) -> Option<Self> {
        let mut report = Self::new(names, game_type);
        for round in rounds {
            game_type
                .allows(&round)
                .then(|| report.count(&round, sprt))?;
            if report.verdict.is_some() {
                break;
            }
        }
        Some(report)
    }

    /// Counts the games of one round, as one observation, and asks `sprt` for its verdict.
    pub(crate) fn count(&mut self, games: &[GameSummary], sprt: Option<Sprt>) {
        for game in games {
            self.tally.add(game);
            self.shows_payoffs |= !matches!(game.payoffs[..], [1.0, 0.0] | [0.5, 0.5] | [0.0, 1.0]);
            self.counts_points |= game.payoffs.iter().any(|it| !(0.0..=1.0).contains(it));
        }
        let results = |games: &[GameSummary], side| -> Vec<_> {
            games.iter().flat_map(|it| it.results_of(side)).collect()
        };
        let [own, other] = [0, 1].map(|side| {
            let results = results(games, side);
            let total = results.iter().map(|it| it.1).sum();
            self.payoffs[side].add(total, results.len() as f64);
            total / results.len() as f64
        });
        self.lead.add(own - other, 1.0);
        for mean in self.payoffs.iter_mut().chain([&mut self.lead]) {
            mean.repeated_share = self.tally.repeated_share();
        }
        let mut points = Vec::new();
        for table in games.chunks(if self.game_type.teams == 1 { 2 } else { 1 }) {
            let own = results(table, 0)[0];
            let against = |other| f64::midpoint(f64::from(own > other), f64::from(own >= other));
            points.extend(results(table, 1).into_iter().map(against));
        }
        self.standing.set_results_per_game(self.game_type.teams - 1);
        self.standing.add_opening(&points);
        self.standing.discount(self.tally.repeated_share());
        self.verdict = sprt.and_then(|test| test.verdict(&self.standing));
    }

    /// Each contestant's mean result for a seat; a half before any game.
    pub fn payoffs(&self) -> [f64; 2] {
        self.payoffs.map(|mean| mean.value())
    }

    /// The 95% interval of each. For chances it is as for [`Standing::score_interval`]. For points it
    /// is Student's, from their spread between the rounds, and infinite until there are two.
    pub fn payoff_intervals(&self) -> [(f64, f64); 2] {
        self.payoffs.map(|mean| {
            if self.counts_points {
                mean.interval_of_points()
            } else {
                mean.interval()
            }
        })
    }

    /// Student's 95% interval of the first contestant's mean result less the second's. A round has
    /// the same dice for both, so this is often narrower than their own intervals suggest.
    pub fn lead_interval(&self) -> (f64, f64) {
        self.lead.interval_of_points()
    }

    /// Whether the results are points, and not chances from 0 to 1.
    pub const fn counts_points(&self) -> bool {
        self.counts_points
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
        let mean = |(time, moves): (Duration, u64)| time.div_f64(moves.max(1) as f64);
        self.tally.usage.map(mean)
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
        if self.counts_points {
            let [own, other, lead] = [self.payoffs[0], self.payoffs[1], self.lead].map(points);
            writeln!(f, "Mean points {own} against {other}\nLead {lead}")?;
        } else if self.shows_payoffs {
            let [own, other] = self.payoffs.map(|it| percentage(it.value(), it.interval()));
            writeln!(f, "Mean payoff {own} against {other}")?;
        }
        match self.game_type.teams {
            1 => writeln!(f, "With the same dice:")?,
            2 => {}
            teams if teams < self.game_type.players => writeln!(f, "Against each other team:")?,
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

/// As in `12.5 (95%: 11.25 to 13.75)`.
fn points(mean: Mean) -> String {
    let (value, (low, high)) = (Points(mean.value()), mean.interval_of_points());
    if low.is_finite() {
        format!("{value} (95%: {} to {})", Points(low), Points(high))
    } else {
        format!("{value} (too few games for an interval)")
    }
}
