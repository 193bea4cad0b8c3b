//! One game of a match on a general game.

use game_core::general::{GeneralNotation, write_moves};

use crate::clock::Usage;
use crate::record::Ending;

/// A finished game, from [`MatchReport::games`](super::MatchReport::games).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameRecord<M> {
    /// The seat of the match's first contestant. `None` if the second played a game for one.
    pub seat: Option<usize>,
    /// The legal moves and chance's outcomes from the start, the opening included.
    pub moves: Vec<M>,
    /// Each seat's payoff.
    ///
    /// One that forfeits or runs out of time gets nothing, and the others share 1. At the ply limit
    /// each gets the payoff of endless play.
    pub payoffs: Vec<f64>,
    /// How the game ended.
    pub ending: Ending,
    /// The index of the contestant who was the last to be asked for a move.
    pub(crate) last_mover: usize,
    /// For each contestant.
    pub(crate) clocks: [Usage; 2],
    /// Tells games with different moves apart.
    pub(crate) fingerprint: u64,
    /// Whether chance had a turn.
    pub(crate) has_chance: bool,
}

impl<M: Clone> GameRecord<M> {
    /// The moves as text that [`GeneralNotation::parse_position`] reads, given the match's start.
    pub fn to_text<G: GeneralNotation<Move = M>>(&self, start: &G) -> String {
        write_moves(start, &self.moves).join(" ")
    }
}

impl<M> GameRecord<M> {
    /// The payoffs of the seats that the contestant with this index had.
    pub(crate) fn payoffs_of(&self, side: usize) -> impl Iterator<Item = f64> {
        let seats = (0..self.payoffs.len()).filter(move |&seat| side_in(self.seat, seat) == side);
        seats.map(|seat| self.payoffs[seat])
    }
}

/// The index of the contestant in `seat`, where the first has `first_seat`.
pub fn side_in(first_seat: Option<usize>, seat: usize) -> usize {
    usize::from(first_seat != Some(seat))
}
