//! What a position's threats prove without search.
//!
//! Nothing here branches on the stones, so that all the moves of a position can be judged side by side.

use game_core::{Bounds, Score};

use crate::bits::{Bits, Lanes};
use crate::lines::{above, crossing_fours, upright_fours};
use crate::position::Position;
use crate::shape::Layout;

/// The bounds of the player to move.
pub fn bounds<S: Layout>(position: &Position<S>) -> Bounds {
    let [own_threats, _] = position.threats();
    if (own_threats & position.playable()).any() {
        return Bounds::exact(Score::win_in(1));
    }
    -unpack(Verdict::new(position, 0).bounds)
}

/// The moves, as cells, after which the waiter cannot win at once.
#[inline(always)]
pub fn safe_moves<S: Layout, L: Lanes<S::Bits>>(position: &Position<S, L>, waiter_threats: L) -> L {
    let playable = position.playable();
    let to_block = playable & waiter_threats;
    let moves = to_block | (playable & to_block.if_none());
    moves & !(waiter_threats >> 1) & to_block.without_first().if_none()
}

/// How the waiter stands in a position where the mover cannot win at once.
pub struct Verdict<L> {
    /// The rank of the lower bound in bits 0 to 15, and of the upper in bits 16 to 31.
    pub bounds: L,
    pub threats: L,
    /// The mover's safe moves.
    pub replies: L,
    /// A mask: whether answering by rote holds at least a draw.
    pub cannot_lose: L,
}

impl<L> Verdict<L> {
    /// The bounds count plies from `earlier` plies before `position`.
    #[inline(always)]
    pub fn new<S: Layout>(position: &Position<S, L>, earlier: u32) -> Self
    where
        L: Lanes<S::Bits>,
    {
        let left = position.plies_left();
        // A result that would come after the board is full is a draw.
        let win_in = |plies: u32| {
            if plies <= left {
                Score::win_in(earlier + plies)
            } else {
                Score::DRAW
            }
        };
        let threats = position.waiter_threats();
        let replies = safe_moves(position, threats);

        let follow_up = follow_up(position, threats);
        let cannot_lose = follow_up.mover_fours.if_none();
        let win_by_rote = rank::<S, L>(win_in(left)) + follow_up.unfilled;
        let lower = cannot_lose.choose(
            win_by_rote & follow_up.waiter_fours.if_any(),
            rank::<S, L>(-win_in(3)),
        );
        // A four within a column can always be blocked, unless another line is threatened too.
        let upper =
            rank::<S, L>(win_in(4)) & crossing_fours::<S, L>(position.mover ^ S::BOARD).if_any();

        let bounds = replies
            .if_none()
            .choose(exactly::<S, L>(win_in(2)), lower | upper << 16);
        Self {
            bounds,
            threats,
            replies,
            cannot_lose,
        }
    }
}

/// An exact score in the form of [`Verdict::bounds`].
#[inline(always)]
pub fn exactly<S: Layout, L: Lanes<S::Bits>>(score: Score) -> L {
    rank::<S, L>(score) | rank::<S, L>(score) << 16
}

#[inline(always)]
fn rank<S: Layout, L: Lanes<S::Bits>>(score: Score) -> L {
    L::number((score.rank() as u16).into())
}

/// Reads one lane of [`Verdict::bounds`].
#[inline(always)]
pub fn unpack(lane: impl Bits) -> Bounds {
    Bounds::new(
        Score::from_rank(lane.low_word() as i16),
        Score::from_rank((lane.low_word() >> 16) as i16),
    )
}

/// What the waiter achieves by answering every move by rote.
struct FollowUp<L> {
    /// The lines that the mover may still complete.
    mover_fours: L,
    /// The lines that the waiter will.
    waiter_fours: L,
    /// How many cells stay empty, because the waiter wins first.
    unfilled: L,
}

/// Allis's *claimeven*, *baseinverse* and *odd threat* rules in one pairing of the empty cells.
///
/// Pair each column's empty cells from the top down. The waiter answers the
/// lower cell of a pair with the upper one, and so claims every upper cell. A
/// playable cell left over is *loose*: the waiter answers it with another loose
/// cell, and we count all of them as the mover's.
///
/// ```text
///  w w w w     w  claimed by the waiter
///  m m m m     m  may become the mover's
///  w m w m        (loose in columns 2 and 4)
///  m # m #     #  a stone
/// ```
///
/// That needs an even number of loose cells, which is an even number of empty
/// ones. If it is odd, a threat of the waiter's on a lower cell mends it: its
/// column is paired from the threat down, which adds or removes one loose cell.
#[inline(always)]
fn follow_up<S: Layout, L: Lanes<S::Bits>>(
    position: &Position<S, L>,
    waiter_threats: L,
) -> FollowUp<L> {
    let pairable = position.empty() & !position.playable();
    let claimed = if position.plies_left().is_multiple_of(2) {
        pairable & S::TOP_PARITY
    } else {
        let spare_threats = waiter_threats & pairable & !S::TOP_PARITY;
        let threat = spare_threats ^ spare_threats.without_first();
        pairable & (column_of::<S, L>(threat) ^ S::TOP_PARITY) & threat.if_any()
    };
    let traps = waiter_threats & claimed;
    let out_of_reach = above::<S, L>(traps);
    // The mover can put off playing under a trap, and need spring only one.
    let unsprung = (traps & !out_of_reach).without_first();
    let waiter_share = position.waiter() | claimed;
    let mover_share = !(waiter_share | out_of_reach) & S::BOARD;
    FollowUp {
        // A waiter with no claims to keep is free to block a column.
        mover_fours: crossing_fours::<S, L>(mover_share)
            | upright_fours(mover_share) & claimed.if_any(),
        waiter_fours: crossing_fours::<S, L>(waiter_share),
        unfilled: (out_of_reach | unsprung | unsprung >> 1).counts(),
    }
}

/// The whole column of `cell`, which is a single cell or none.
#[inline(always)]
fn column_of<S: Layout, L: Lanes<S::Bits>>(cell: L) -> L {
    // Adding the board carries into the spare bit of just that column.
    let spare = (cell + S::BOARD) & !S::BOARD;
    spare - (spare >> S::HEIGHT)
}
