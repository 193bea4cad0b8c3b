//! *All moves as first*: in many games a move is about as good later as now, so a simulation says
//! something of every move that was played in it (Brügmann, 1993).
//!
//! A thread keeps one running total for each move. A node's AMAF results are the growth of those
//! totals while it is on the path, so a whole batch of simulations costs it one update.

use game_core::Player;

use super::move_ids::MoveId;
use super::node::Node;
use super::parameters::AMAF_WINDOW;
use super::replies::Replies;

/// The results of the simulations in which a move was played, for the player who made it.
#[derive(Clone, Copy, Default)]
struct Record {
    sum: Sum,
    /// The mean of the latest results.
    recent: f32,
}

/// Only differences are read, so both numbers may wrap.
#[derive(Clone, Copy, Default)]
struct Sum {
    count: i32,
    total: i32,
}

#[derive(Clone, Default)]
pub struct Amaf {
    /// For each id and player.
    records: Vec<[Record; 2]>,
    /// For the children of the path's nodes, from the root down: their sums at the last update.
    seen: Vec<Sum>,
    /// The same statistics for pairs of moves.
    pub replies: Replies,
}

impl Amaf {
    pub const EMPTY: Self = Self {
        records: Vec::new(),
        seen: Vec::new(),
        replies: Replies::EMPTY,
    };

    /// Adds `count` simulations in which `player` made a move, with their `total` result for them.
    #[inline(always)]
    pub fn add(&mut self, player: Player, id: MoveId, count: i32, total: i32) {
        let index = usize::from(id.0);
        if index >= self.records.len() {
            if id == MoveId::NONE {
                return;
            }
            self.grow(index + 1);
        }
        let Record { sum, recent } = &mut self.records[index][player.index()];
        sum.count = sum.count.wrapping_add(count);
        sum.total = sum.total.wrapping_add(total);
        let weight = (count as f32 + AMAF_WINDOW).recip();
        *recent += weight * (total as f32 - *recent * count as f32);
    }

    /// Adds a playout in which these moves were `played`, with its `result` for the first player.
    pub fn add_playout(&mut self, played: &[(Player, MoveId)], result: i8) {
        for &(player, id) in played {
            self.add(player, id, 1, (result * player.sign()).into());
        }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, len: usize) {
        self.records.resize(len, Default::default());
    }

    /// A move's mean result lately, anywhere in the search. It starts at 0.
    #[inline]
    pub fn recent(&self, player: Player, id: MoveId) -> f32 {
        record(&self.records, player, id).recent
    }

    /// The offset in `seen` at which the next node on the path will keep its children's sums.
    #[inline]
    pub fn mark(&self) -> usize {
        self.seen.len()
    }

    /// Gives the last node's `children` the results since its last update, if it has had one.
    pub fn update(&mut self, mark: usize, children: &[Node], mover: Player) {
        let now = |child: &Node| record(&self.records, mover, child.id()).sum;
        if self.seen.len() == mark {
            return self.seen.extend(children.iter().map(now));
        }
        for (child, seen) in children.iter().zip(&mut self.seen[mark..]) {
            let now = now(child);
            let count = now.count.wrapping_sub(seen.count);
            child.add_amaf(count, now.total.wrapping_sub(seen.total));
            *seen = now;
        }
    }

    /// Takes the last node off the path.
    #[inline]
    pub fn leave(&mut self, mark: usize) {
        self.seen.truncate(mark);
    }
}

#[inline]
fn record(records: &[[Record; 2]], player: Player, id: MoveId) -> Record {
    let both = records.get(usize::from(id.0));
    both.map_or_else(Record::default, |both| both[player.index()])
}
