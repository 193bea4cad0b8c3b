//! Learns which move answers which, so that playouts keep up the fights that decide the position.
//!
//! Random play lets a player cut through a link that any opponent would repair, such as a bridge in
//! a connection game. The results show it: a move `a` of the first player is worth more, or less,
//! in the playouts in which the second plays `b`. With `W` the first player's share of wins among
//! the playouts that have or lack each move, at any time, their *interaction* is
//!
//! ```text
//! W(a, b) - W(not a, b) - (W(a, not b) - W(not a, not b))
//! ```
//!
//! If that is positive, `a` answers `b`. If it is negative, `b` answers `a`. A move's reply is the
//! answer with the most significant interaction.
//!
//! Every playout tells of every pair, so a few hundred are enough. Each move has a bit for each
//! playout of a round, and a pair is counted for the whole round at once.

use game_core::Player;

use super::move_ids::MoveId;
use super::parameters::{MAX_PAIRED_MOVES, REPLY_SIGNIFICANCE, REPLY_WINDOW};
use crate::machinery::cpu::with_cpu_features;

/// A set of the playouts in a round.
type Playouts = u128;

/// Counts of playouts, in which older ones weigh less.
#[derive(Clone, Copy, Default)]
struct Count {
    played: f32,
    /// By the first player.
    won: f32,
}

impl Count {
    /// Adds a round's `playouts`, given all that the first player has `won` in it.
    #[inline(always)]
    fn and(self, playouts: Playouts, won: Playouts) -> Self {
        let kept = 1.0 - Playouts::BITS as f32 / REPLY_WINDOW;
        Self {
            played: kept * self.played + playouts.count_ones() as f32,
            won: kept * self.won + (playouts & won).count_ones() as f32,
        }
    }
}

/// One player's move.
#[derive(Clone, Copy, Default)]
struct Record {
    playouts: Playouts,
    count: Count,
    /// Its row or column among the pairs, if it was played in the last round.
    place: Option<u16>,
    reply: Option<MoveId>,
    /// The square of the reply's interaction, in standard errors.
    significance: f32,
}

#[derive(Clone, Default)]
pub struct Replies {
    /// For each id and player.
    records: Vec<[Record; 2]>,
    /// A row for each move of the first player, and a column for each of the second.
    pairs: Vec<Count>,
    columns: usize,
    all: Count,
    /// The playouts of this round that are finished.
    finished: u32,
    won: Playouts,
}

impl Replies {
    pub const EMPTY: Self = Self {
        records: Vec::new(),
        pairs: Vec::new(),
        columns: 0,
        all: Count {
            played: 0.0,
            won: 0.0,
        },
        finished: 0,
        won: 0,
    };

    /// Notes a move of the current playout. Returns its reply, unless either player has made that.
    #[inline(always)]
    pub fn note(&mut self, player: Player, id: MoveId) -> Option<MoveId> {
        let index = usize::from(id.0);
        if index >= self.records.len() {
            if id == MoveId::NONE {
                return None;
            }
            self.grow(index + 1);
        }
        let current: Playouts = 1 << self.finished;
        let record = &mut self.records[index][player.index()];
        record.playouts |= current;
        let reply = record.reply?;
        let [first, second] = &self.records[usize::from(reply.0)];
        ((first.playouts | second.playouts) & current == 0).then_some(reply)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, len: usize) {
        self.records.resize(len, Default::default());
    }

    /// Ends the current playout, with its `result` for the first player.
    pub fn finish(&mut self, result: i8) {
        self.won |= Playouts::from(result > 0) << self.finished;
        self.finished += 1;
        if self.finished == Playouts::BITS {
            with_cpu_features!(|| self.end_round());
        }
    }

    /// Adds the round to the counts, and chooses every reply afresh.
    #[inline(always)]
    fn end_round(&mut self) {
        let won = self.won;
        self.all = self.all.and(Playouts::MAX, won);
        let [mut rows, mut columns] = [0, 1].map(|player| self.take_played(player));
        let mut pairs = Vec::with_capacity(rows.len() * columns.len());
        for (a, first) in &mut rows {
            for (b, second) in &mut columns {
                let places = first.place.zip(second.place);
                let old = places.map_or_else(Count::default, |(row, column)| {
                    self.pairs[usize::from(row) * self.columns + usize::from(column)]
                });
                let both = old.and(first.playouts & second.playouts, won);
                pairs.push(both);

                let (size, variance) = interaction(self.all, first.count, second.count, both);
                if size * size > REPLY_SIGNIFICANCE * REPLY_SIGNIFICANCE * variance {
                    let (answered, reply) = if size > 0.0 {
                        (&mut *second, *a)
                    } else {
                        (&mut *first, *b)
                    };
                    let significance = size * size / variance;
                    if significance > answered.significance {
                        answered.significance = significance;
                        answered.reply = Some(reply);
                    }
                }
            }
        }
        (self.pairs, self.columns) = (pairs, columns.len());
        for (player, played) in [rows, columns].into_iter().enumerate() {
            for (place, (id, record)) in (0..).zip(played) {
                self.records[usize::from(id.0)][player] = Record {
                    playouts: 0,
                    place: Some(place),
                    ..record
                };
            }
        }
        (self.finished, self.won) = (0, 0);
    }

    /// Clears a player's records. Returns those of the moves in this round, with it counted.
    fn take_played(&mut self, player: usize) -> Vec<(MoveId, Record)> {
        let mut played = Vec::new();
        for (id, records) in (0..=u16::MAX).zip(&mut self.records) {
            let mut record = std::mem::take(&mut records[player]);
            if record.playouts != 0 && played.len() < MAX_PAIRED_MOVES {
                record.count = record.count.and(record.playouts, self.won);
                (record.reply, record.significance) = (None, 0.0);
                played.push((MoveId(id), record));
            }
        }
        played
    }
}

/// The interaction of two moves, and the variance of that estimate.
#[inline(always)]
fn interaction(all: Count, a: Count, b: Count, both: Count) -> (f32, f32) {
    // The playouts with both moves, with only one, and with neither.
    let split =
        |all: f32, a: f32, b: f32, both: f32| [both, a - both, b - both, all - a - b + both];
    let played = split(all.played, a.played, b.played, both.played);
    let won = split(all.won, a.won, b.won, both.won);

    // Two imagined playouts with the mean result keep an empty class from counting.
    let mean = all.won / all.played;
    let weights = played.map(|played| (played + 2.0).recip());
    let share = |class: usize| (won[class] + 2.0 * mean) * weights[class];
    // The floor keeps a few upsets in a decided game from looking significant.
    let variance = (mean * (1.0 - mean) + 0.01) * weights.iter().sum::<f32>();
    (share(0) - share(1) - share(2) + share(3), variance)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::machinery::playout::rng_for;

    #[test]
    fn a_player_who_needs_one_of_two_cells_answers_either_with_the_other() {
        for (needy, other) in [
            (Player::First, Player::Second),
            (Player::Second, Player::First),
        ] {
            let mut replies = Replies::EMPTY;
            let mut rng = rng_for(0, 0);
            for _ in 0..4 * Playouts::BITS {
                let own = rng.next_u32();
                for cell in 0..6 {
                    let player = if own >> cell & 1 == 1 { needy } else { other };
                    replies.note(player, MoveId(cell));
                }
                let has_one = own.trailing_zeros() < 2;
                replies.finish(if has_one { needy } else { other }.sign());
            }
            let mut reply = |player, cell| replies.note(player, MoveId(cell)).map(|id| id.0);
            assert_eq!(reply(other, 5), None);
            assert_eq!(reply(other, 0), Some(1));
            // Cell 0 is taken by now.
            assert_eq!(reply(other, 1), None);
        }
    }
}
