//! What the report of any kind of match counts, whatever its games' moves and results are like.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use crate::clock::{Usage, time_per_move, total};
use crate::openings::MAX_FINGERPRINTS;
use crate::record::Ending;
use crate::statistics::{SprtVerdict, Standing};

const FORFEITS_SHOWN: usize = 5;

/// How one game went.
pub struct Conduct<'a> {
    pub ending: &'a Ending,
    /// The index of the contestant who forfeited or ran out of time, if one did.
    pub offender: usize,
    pub clocks: [Usage; 2],
    pub fingerprint: u64,
    /// Tells the games of a round apart: the first contestant's seat, below 16.
    pub seat: usize,
    /// Dice that fall as they did before are still a fresh sample of the game.
    pub has_chance: bool,
}

#[derive(Clone, Default, PartialEq)]
pub struct Tally {
    pub games: usize,
    pub distinct_games: usize,
    pub losses_on_time: [usize; 2],
    /// The games without chance that had been played before, from the same seats.
    repeats: usize,
    at_ply_limit: usize,
    clocks: [Usage; 2],
    /// Each as the game's index, the offender's, and the reason.
    forfeits: Vec<(usize, usize, String)>,
    /// For each game's fingerprint, a bit for each seat that it was played from.
    seen: HashMap<u64, u16>,
}

impl Tally {
    pub fn add(&mut self, game: &Conduct<'_>) {
        let seats = self.seen.get(&game.fingerprint).copied().unwrap_or(0);
        if seats != 0 || self.seen.len() < MAX_FINGERPRINTS {
            self.seen.insert(game.fingerprint, seats | 1 << game.seat);
        }
        self.distinct_games += usize::from(seats == 0);
        self.repeats += usize::from(seats >> game.seat & 1 == 1 && !game.has_chance);
        self.clocks = [0, 1].map(|side| total([self.clocks[side], game.clocks[side]]));
        match game.ending {
            Ending::Rules => {}
            Ending::Forfeit(why) => self.forfeits.push((self.games, game.offender, why.clone())),
            Ending::PlyLimit => self.at_ply_limit += 1,
            Ending::OutOfTime => self.losses_on_time[game.offender] += 1,
        }
        self.games += 1;
    }

    /// The share of the games that add no evidence.
    pub fn repeated_share(&self) -> f64 {
        self.repeats as f64 / self.games.max(1) as f64
    }

    pub fn time_per_move(&self) -> [Duration; 2] {
        self.clocks.map(time_per_move)
    }

    pub fn forfeits<'a>(
        &'a self,
        names: &'a [String; 2],
    ) -> impl Iterator<Item = (usize, &'a str, &'a str)> {
        let forfeits = self.forfeits.iter();
        forfeits.map(|(index, offender, why)| (*index, &*names[*offender], &**why))
    }

    /// Writes a whole report, with the lines of `payoffs` below the first.
    pub fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        names: &[String; 2],
        standing: &Standing,
        verdict: Option<SprtVerdict>,
        payoffs: &str,
    ) -> fmt::Result {
        let [name, other] = names;
        let [time, other_time] = self.time_per_move();
        writeln!(
            f,
            "{name} against {other}: {} games, {} distinct",
            self.games, self.distinct_games
        )?;
        writeln!(
            f,
            "{payoffs}Wins {}, draws {}, losses {}",
            standing.wins(),
            standing.draws(),
            standing.losses()
        )?;
        writeln!(
            f,
            "Score {}",
            percentage(standing.score(), standing.score_interval())
        )?;
        writeln!(f, "Elo {}", standing.elo())?;
        write!(f, "Time a move {time:.2?} against {other_time:.2?}")?;
        if let Some(verdict) = verdict {
            let end = if verdict == SprtVerdict::High {
                "higher"
            } else {
                "lower"
            };
            write!(f, "\nSPRT: the games favour the {end} Elo difference")?;
        }

        for (index, name, reason) in self.forfeits(names).take(FORFEITS_SHOWN) {
            write!(f, "\nGame {}: {name} forfeits: {reason}", index + 1)?;
        }
        if let more @ 1.. = self.forfeits.len().saturating_sub(FORFEITS_SHOWN) {
            write!(f, "\n{more} more games were forfeited")?;
        }
        for (name, losses) in names.iter().zip(self.losses_on_time) {
            if losses > 0 {
                write!(f, "\n{name} lost {losses} of the games on time")?;
            }
        }
        if let cut @ 1.. = self.at_ply_limit {
            write!(
                f,
                "\n{cut} of the games reached the ply limit, and count as endless"
            )?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} distinct", self.games, self.distinct_games)
    }
}

/// As in `61.0% (95%: 51.2 to 70.0)`.
pub fn percentage(share: f64, (low, high): (f64, f64)) -> String {
    let [share, low, high] = [share, low, high].map(|it| 100.0 * it);
    format!("{share:.1}% (95%: {low:.1} to {high:.1})")
}
