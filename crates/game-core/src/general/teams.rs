//! Who plays with whom.

use super::game::{GeneralGame, MAX_PLAYERS};

/// A game's teams, from [`GeneralGame::team`]. Each is named by its *leader*: its first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teams {
    leaders: [u8; MAX_PLAYERS],
    players: usize,
}

impl Teams {
    /// The teams of `game`'s first [`MAX_PLAYERS`] players.
    #[inline]
    pub fn of(game: &impl GeneralGame) -> Self {
        let players = game.players().min(MAX_PLAYERS);
        let mut leaders = core::array::from_fn(|player| player as u8);
        for (player, leader) in leaders[..players].iter_mut().enumerate() {
            let partner = (0..player).find(|&other| game.team(other) == game.team(player));
            *leader = partner.unwrap_or(player) as u8;
        }
        Self { leaders, players }
    }

    /// The number of players.
    #[inline]
    pub const fn players(&self) -> usize {
        self.players
    }

    /// The number of teams.
    #[inline]
    pub fn count(&self) -> usize {
        self.leaders().count()
    }

    /// The first player of `player`'s team.
    #[inline]
    pub fn leader(&self, player: usize) -> usize {
        self.leaders[player].into()
    }

    /// The first player of each team, in order.
    #[inline]
    pub fn leaders(&self) -> impl Iterator<Item = usize> {
        (0..self.players).filter(|&player| self.leader(player) == player)
    }

    /// The players of `player`'s team, in order.
    #[inline]
    fn members(&self, player: usize) -> impl Iterator<Item = usize> {
        (0..self.players).filter(move |&other| self.leader(other) == self.leader(player))
    }

    /// The mean of `value` over `player`'s team.
    #[inline]
    pub fn share(&self, player: usize, mut value: impl FnMut(usize) -> f64) -> f64 {
        let add = |(sum, count), member| (sum + value(member), count + 1.0);
        let (sum, count) = self.members(player).fold((0.0, 0.0), add);
        sum / count
    }
}
