use core::ops::AddAssign;

use crate::{Outcome, Player};

/// How a number of games ended.
///
/// ```
/// # use game_core::{Outcome, Player, Tally};
/// let mut tally = Tally::default();
/// tally.add(Outcome::Win(Player::First), 3);
/// tally.add(Outcome::Draw, 1);
/// assert_eq!(tally.games(), 4);
/// assert_eq!(tally.mean(), 0.75);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    wins: [u64; 2],
    draws: u64,
}

impl Tally {
    /// Records `games` more games that ended in `outcome`.
    #[inline]
    pub const fn add(&mut self, outcome: Outcome, games: u64) {
        match outcome {
            Outcome::Win(player) => self.wins[player.index()] += games,
            Outcome::Draw => self.draws += games,
        }
    }

    /// The games that `player` won.
    #[inline]
    pub const fn wins(self, player: Player) -> u64 {
        self.wins[player.index()]
    }

    /// The games that were drawn.
    #[inline]
    pub const fn draws(self) -> u64 {
        self.draws
    }

    /// All the games.
    #[inline]
    pub const fn games(self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The mean [`Outcome::value`], so positive favours the first player; 0 for no games.
    #[inline]
    pub fn mean(self) -> f64 {
        (self.wins[0] as f64 - self.wins[1] as f64) / self.games().max(1) as f64
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.wins = [self.wins[0] + other.wins[0], self.wins[1] + other.wins[1]];
        self.draws += other.draws;
    }
}
