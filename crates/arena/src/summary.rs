//! All that a report needs to know of a match, as plain data that can be sent to another machine.

use std::time::Duration;

use game_core::general::MAX_PLAYERS;
use game_play::Ending;

/// What is known of a game before a match begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameType {
    /// The number of seats.
    pub players: usize,
    /// The number of teams. A player without partners is one.
    pub teams: usize,
    /// Whether chance takes turns.
    pub has_chance: bool,
    /// Whether results are known to be points.
    pub counts_points: bool,
}

impl GameType {
    /// Whether `games` can be counted as a round.
    pub(crate) fn allows(&self, games: &[GameSummary]) -> bool {
        let fits = |it: &GameSummary| {
            it.payoffs.len() == self.teams && it.payoffs.iter().all(|it| it.is_finite())
        };
        let teams: Vec<_> = games.iter().map(|it| it.team).collect();
        let is_seated = match self.teams {
            1 => teams == [Some(0), None],
            2..=MAX_PLAYERS => {
                (1..=self.teams).contains(&games.len())
                    && teams.into_iter().eq((0..games.len()).map(Some))
            }
            _ => false,
        };
        is_seated && games.iter().all(fits)
    }
}

/// How one game went. Teams are counted from 0, in the order of their first seats.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameSummary {
    /// The first contestant's team. `None` if the second played a game for one.
    pub team: Option<usize>,
    /// Each team's result.
    pub payoffs: Vec<f64>,
    /// How the game ended.
    pub ending: Ending,
    /// The team that forfeited or ran out of time. It comes last, whatever its result.
    pub loser: Option<usize>,
    /// Each contestant's time spent thinking, and its number of moves.
    pub usage: [(Duration, u64); 2],
    /// Tells games with different moves apart.
    pub fingerprint: u64,
    /// Whether chance took a turn.
    pub has_rolls: bool,
}

impl GameSummary {
    /// A game with these `moves`, no loser, no time spent and no chance.
    pub fn new(team: Option<usize>, moves: &str, payoffs: Vec<f64>, ending: Ending) -> Self {
        Self {
            team,
            payoffs,
            ending,
            loser: None,
            usage: Default::default(),
            fingerprint: crate::openings::fingerprint(moves),
            has_rolls: false,
        }
    }

    /// The index of the contestant who had `team`.
    pub(crate) fn side_of(&self, team: Option<usize>) -> usize {
        usize::from(self.team != team)
    }

    /// For each team that the contestant with this index had: whether it played on, and its payoff.
    pub(crate) fn results_of(&self, side: usize) -> impl Iterator<Item = (bool, f64)> {
        let teams = (0..self.payoffs.len()).filter(move |&team| self.side_of(Some(team)) == side);
        teams.map(|team| (self.loser != Some(team), self.payoffs[team]))
    }
}
