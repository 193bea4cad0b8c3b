//! The result of a match.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use crate::record::{Ending, GameRecord};
use crate::statistics::{SprtVerdict, Standing};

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
}

impl<M> MatchReport<M> {
    /// The number of different move sequences. Repeated games add no evidence.
    pub fn distinct_games(&self) -> usize {
        self.games
            .iter()
            .map(|game| game.fingerprint)
            .collect::<HashSet<_>>()
            .len()
    }

    /// Each contestant's mean time for a move.
    pub fn time_per_move(&self) -> [Duration; 2] {
        [0, 1].map(|side| {
            let mut total = Duration::ZERO;
            let mut moves = 0;
            for game in &self.games {
                total += game.clocks[side].0;
                moves += game.clocks[side].1;
            }
            total.div_f64(moves.max(1) as f64)
        })
    }

    /// How many games each contestant lost by overstepping [`Match::clock`](crate::Match::clock).
    pub fn losses_on_time(&self) -> [usize; 2] {
        let mut losses = [0; 2];
        for game in &self.games {
            losses[game.loser()] += usize::from(game.ending == Ending::OutOfTime);
        }
        losses
    }

    /// For each forfeited game: its index, the name of who forfeited, and why.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.games.iter().enumerate().filter_map(|(index, game)| {
            let Ending::Forfeit(reason) = &game.ending else {
                return None;
            };
            Some((index, self.names[game.loser()].as_str(), reason.as_str()))
        })
    }
}

impl<M> fmt::Display for MatchReport<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FORFEITS_SHOWN: usize = 5;
        let [name, other] = &self.names;
        let standing = &self.standing;
        let (low, high) = standing.score_interval();
        let [time, other_time] = self.time_per_move();
        writeln!(
            f,
            "{name} against {other}: {} games, {} distinct",
            standing.games(),
            self.distinct_games()
        )?;
        writeln!(
            f,
            "Wins {}, draws {}, losses {}",
            standing.wins(),
            standing.draws(),
            standing.losses()
        )?;
        writeln!(
            f,
            "Score {:.1}% (95%: {:.1} to {:.1})",
            100.0 * standing.score(),
            100.0 * low,
            100.0 * high
        )?;
        writeln!(f, "Elo {}", standing.elo())?;
        write!(f, "Time a move {time:.2?} against {other_time:.2?}")?;
        match self.verdict {
            Some(SprtVerdict::High) => {
                write!(f, "\nSPRT: the games favour the higher Elo difference")?
            }
            Some(SprtVerdict::Low) => {
                write!(f, "\nSPRT: the games favour the lower Elo difference")?
            }
            None => {}
        }
        for (index, name, reason) in self.forfeits().take(FORFEITS_SHOWN) {
            write!(f, "\nGame {}: {name} forfeits: {reason}", index + 1)?;
        }
        if let more @ 1.. = self.forfeits().skip(FORFEITS_SHOWN).count() {
            write!(f, "\n{more} more games were forfeited")?;
        }
        for (name, losses) in self.names.iter().zip(self.losses_on_time()) {
            if losses > 0 {
                write!(f, "\n{name} lost {losses} of the games on time")?;
            }
        }
        let endings = self.games.iter().map(|game| &game.ending);
        let cut = endings
            .filter(|&ending| *ending == Ending::PlyLimit)
            .count();
        if cut > 0 {
            write!(f, "\n{cut} games reached the ply limit, and count as draws")?;
        }
        Ok(())
    }
}
