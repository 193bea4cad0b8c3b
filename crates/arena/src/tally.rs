//! A match's running totals, so that it need not keep its games.

use std::collections::HashMap;
use std::fmt;
use std::time::Duration;

use game_core::general::MAX_PLAYERS;
use game_play::Ending;

use crate::openings::MAX_FINGERPRINTS;
use crate::summary::GameSummary;

#[derive(Clone, Default, PartialEq)]
pub struct Tally {
    pub games: usize,
    pub distinct_games: usize,
    pub losses_on_time: [usize; 2],
    pub at_ply_limit: usize,
    pub usage: [(Duration, u64); 2],
    /// Each as the game's index, the offender's, and the reason.
    pub forfeits: Vec<(usize, usize, String)>,
    /// The games that had been played before, from the same seats. Those with chance do not count,
    /// since dice that fall as they did before are still a fresh sample of the game.
    repeats: usize,
    /// For each game's fingerprint, a bit for each seat that the first contestant played it from.
    seen: HashMap<u64, u16>,
}

impl Tally {
    pub fn add(&mut self, game: &GameSummary) {
        let seat = 1 << game.team.unwrap_or(MAX_PLAYERS);
        let seats = self.seen.get(&game.fingerprint).copied().unwrap_or(0);
        if seats != 0 || self.seen.len() < MAX_FINGERPRINTS {
            self.seen.insert(game.fingerprint, seats | seat);
        }
        self.distinct_games += usize::from(seats == 0);
        self.repeats += usize::from(seats & seat != 0 && !game.has_rolls);
        for (total, (time, moves)) in self.usage.iter_mut().zip(game.usage) {
            *total = (total.0.saturating_add(time), total.1.saturating_add(moves));
        }
        let offender = game.side_of(game.loser);
        match &game.ending {
            Ending::Forfeit(why) => self.forfeits.push((self.games, offender, why.clone())),
            Ending::PlyLimit => self.at_ply_limit += 1,
            Ending::OutOfTime => self.losses_on_time[offender] += 1,
            _ => {}
        }
        self.games += 1;
    }

    /// The share of the games that add no evidence.
    pub fn repeated_share(&self) -> f64 {
        self.repeats as f64 / self.games.max(1) as f64
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} games, {} distinct", self.games, self.distinct_games)
    }
}
