//! Move ordering for the exact searches, in games that do not order their own moves.
//!
//! Three terms break ties among priorities. A history score (Schaeffer, 1983) rises when a move
//! causes a cutoff, and falls when it was tried before the move that did. *Fastest first* prefers
//! moves that leave few replies, whose proofs tend to be smaller. And games tend to list good moves
//! early.

use game_core::{Game, Key, Player};

use super::table::short_hash;

/// Entries in the history table.
const SLOTS: usize = 1 << 12;
/// History scores lie within this of 0.
const LIMIT: i32 = 1 << 16;
/// A move that leaves more replies than this counts as leaving this many.
const MAX_REPLIES: usize = 64;
/// The rank penalty for each reply that a move leaves.
const REPLY: i64 = 20_000;
/// The rank penalty for each move that the game lists earlier, counting up to `MAX_PLACES`.
const PLACE: i64 = 3_000;
const MAX_PLACES: usize = 16;
/// The rank of one step of priority, which outweighs all other terms.
pub const PRIORITY: i64 = 1 << 24;

/// Stands for the same move of the same player in any position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveId(pub u32);

impl MoveId {
    /// For a move that cannot be told from others.
    pub const NONE: Self = Self(u32::MAX);

    /// From the move's [`Game::move_index`], or else from the XOR of the keys before and after it.
    /// With a bitboard or Zobrist key, a move changes the same bits wherever it is played. With
    /// other keys ids do not recur, so the history has no effect.
    #[inline]
    pub fn new(index: Option<usize>, keys: Option<(Key, Key)>, mover: Player) -> Self {
        let changed_bits = || keys.map(|(before, after)| short_hash(before.bits() ^ after.bits()));
        match index.map(|index| index as u32).or_else(changed_bits) {
            Some(number) => Self(number << 1 | mover.index() as u32),
            None => Self::NONE,
        }
    }

    fn slot(self) -> usize {
        self.0 as usize % SLOTS
    }
}

/// A hash table of scores, in which a new move replaces an old one.
#[derive(Clone)]
pub struct History(Vec<(MoveId, i32)>);

impl History {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn score(&self, mv: MoveId) -> i64 {
        match self.0.get(mv.slot()) {
            Some(&(id, score)) if id == mv => score.into(),
            _ => 0,
        }
    }

    /// `score += (±LIMIT - score) * work² / 2048`, where `work` is the bit length of `nodes`, the
    /// size of the node's proof. Large proofs are rare, and say more.
    pub fn update(&mut self, mv: MoveId, has_won: bool, nodes: u64) {
        if mv == MoveId::NONE {
            return;
        }
        self.0.resize(SLOTS, (MoveId::NONE, 0));
        let old = self.score(mv) as i32;
        let target = if has_won { LIMIT } else { -LIMIT };
        let work = ((nodes | 1).ilog2() as i32 + 1).min(32);
        self.0[mv.slot()] = (mv, old + (target - old) * work * work / 2048);
    }
}

/// The fastest-first term of a move's rank, where `game` is the position after `mover`'s move.
#[inline(always)]
pub fn fastest_first<G: Game>(game: &G, mover: Player) -> i64 {
    if game.turn() == mover {
        return 0;
    }
    -(game.moves().take(MAX_REPLIES).count() as i64) * REPLY
}

/// The list-order term of a move's rank, where the game lists `earlier` moves before it.
#[inline]
pub fn list_order(earlier: usize) -> i64 {
    -(earlier.min(MAX_PLACES) as i64) * PLACE
}
