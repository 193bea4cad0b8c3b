//! The result of a match.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use crate::record::{Ending, GameRecord};
use crate::statistics::{SprtVerdict, Standing};

/// The result of a match, or of the part played so far. It prints as a summary.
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
    /// The number of different move sequences. Far fewer than the games means that the match says less than it seems to.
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
            let clocks = || self.games.iter().map(|game| game.clocks[side]);
            let moves: u64 = clocks().map(|(_, moves)| moves).sum();
            clocks()
                .map(|(time, _)| time)
                .sum::<Duration>()
                .div_f64(moves.max(1) as f64)
        })
    }

    /// For each forfeited game: its index, the name of who forfeited, and why.
    pub fn forfeits(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.games.iter().enumerate().filter_map(|(index, game)| {
            let Ending::Forfeit(reason) = &game.ending else {
                return None;
            };
            let loser = usize::from(game.outcome.winner() == Some(game.seat));
            Some((index, self.names[loser].as_str(), reason.as_str()))
        })
    }
}

impl<M> fmt::Display for MatchReport<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FORFEITS_SHOWN: usize = 5;
        let ([name, other], standing) = (&self.names, &self.standing);
        let ((low, high), [time, other_time]) = (standing.score_interval(), self.time_per_move());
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
        match self
            .games
            .iter()
            .filter(|game| game.ending == Ending::PlyLimit)
            .count()
        {
            0 => Ok(()),
            cut => write!(f, "\n{cut} games reached the ply limit, and count as draws"),
        }
    }
}
