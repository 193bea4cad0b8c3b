//! A node of the tree: a move, and what is known of it for the player who makes it.
//!
//! Threads read and write statistics without synchronising, and may lose each other's updates
//! (Enzenberger and Müller, "A lock-free multithreaded Monte-Carlo tree search algorithm", 2010).
//! That costs a little accuracy. Bounds are proofs, so they are tightened atomically.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use game_core::{Bounds, Score};

use super::move_ids::MoveId;
use crate::machinery::memory::atomic_struct;
use crate::machinery::score::{pack_bounds, unpack_bounds};

/// The value of `first_child` while a thread expands the node, or once there was no room to.
const CLAIMED: u32 = u32::MAX;
/// `child_count` holds the children's [`Policy`] from this bit up.
const POLICY_SHIFT: u32 = 30;
/// The bit of `move_index` that says that a [`MoveId`] lies above its low 15 bits.
const HAS_ID: u32 = 1 << 31;
/// A node with more moves than this has no room for their ids.
pub const MAX_RAVE_MOVES: usize = 1 << 15;
/// `exploration` for a closed node, one that selection must skip: minus infinity.
const CLOSED: u32 = f32::NEG_INFINITY.to_bits();
/// Under RAVE, `exploration = samples * AMAF_SAMPLE + half_points`: 2 for a win, 1 for a draw.
const AMAF_SAMPLE: u32 = 1 << 16;
/// At this many samples, the AMAF statistics are halved to make room.
const MAX_AMAF_SAMPLES: i32 = 1 << 14;

atomic_struct! {
    pub struct Node {
        visits: AtomicU32,
        /// The mean result, an `f32` from -1 to 1.
        mean: AtomicU32,
        /// What its [`Policy`] needs beyond the visits and the mean, or [`CLOSED`].
        exploration: AtomicU32,
        bounds: AtomicU32,
        /// The move's index among the game's moves. Nodes stay small this way, whatever a move is.
        move_index: AtomicU32,
        first_child: AtomicU32,
        child_count: AtomicU32,
    }
}

/// What a node starts with under RAVE.
#[derive(Clone, Copy)]
pub struct RavePrior {
    pub id: MoveId,
    /// A guess at its mean result, which counts for `samples` AMAF results.
    pub guess: f32,
    pub samples: u32,
}

/// How a node's children are selected, and so what their `exploration` holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// `1 / sqrt(visits)`, kept ready so that selection is one multiplication a child.
    Uct,
    /// The prior.
    Puct,
    /// The AMAF statistics.
    Rave,
}

/// Where a node's children lie.
#[derive(Clone, Copy)]
pub struct Children {
    pub first: u32,
    pub count: usize,
    pub policy: Policy,
}

impl Node {
    /// Makes this an unvisited leaf under UCT.
    pub fn reset(&self, move_index: usize, bounds: Bounds) {
        let exploration = uct_exploration(0);
        self.visits.store(0, Relaxed);
        self.mean.store(0, Relaxed);
        self.exploration.store(exploration.to_bits(), Relaxed);
        self.bounds.store(pack_bounds(bounds), Relaxed);
        self.move_index.store(move_index as u32, Relaxed);
        self.first_child.store(0, Relaxed);
        self.child_count.store(0, Relaxed);
    }

    /// Puts a new leaf under PUCT.
    pub fn set_prior(&self, prior: f32) {
        self.exploration.store(prior.to_bits(), Relaxed);
    }

    /// Puts a new leaf under RAVE.
    pub fn set_rave_prior(&self, prior: RavePrior) {
        let RavePrior { id, guess, samples } = prior;
        debug_assert!(self.move_index() < MAX_RAVE_MOVES);
        let word = HAS_ID | u32::from(id.0) << 15 | self.move_index() as u32;
        self.move_index.store(word, Relaxed);
        let half_points = (samples as f32 * (1.0 + guess.clamp(-1.0, 1.0)) + 0.5) as u32;
        let word = samples * AMAF_SAMPLE + half_points;
        self.exploration.store(word, Relaxed);
    }

    /// Copies `other`, which may be this very node. A leaf may be claimed again afterwards.
    pub fn copy_from(&self, other: &Self) {
        for (to, from) in self.fields().into_iter().zip(other.fields()) {
            to.store(from.load(Relaxed), Relaxed);
        }
        if self.children().is_none() {
            self.release();
        }
    }

    fn fields(&self) -> [&AtomicU32; 7] {
        [
            &self.visits,
            &self.mean,
            &self.exploration,
            &self.bounds,
            &self.move_index,
            &self.first_child,
            &self.child_count,
        ]
    }

    #[inline]
    pub fn move_index(&self) -> usize {
        let word = self.move_index.load(Relaxed) as usize;
        if word as u32 & HAS_ID == 0 {
            word
        } else {
            word % MAX_RAVE_MOVES
        }
    }

    /// Under RAVE, the move's id.
    #[inline]
    pub fn id(&self) -> MoveId {
        MoveId((self.move_index.load(Relaxed) >> 15) as u16)
    }

    /// Under RAVE, the number of AMAF samples and the sum of their results; `None` if closed.
    #[inline]
    pub fn amaf(&self) -> Option<(f32, f32)> {
        let word = self.exploration.load(Relaxed);
        let samples = (word / AMAF_SAMPLE) as i32;
        let half_points = (word % AMAF_SAMPLE) as i32;
        (word != CLOSED).then_some((samples as f32, (half_points - samples) as f32))
    }

    /// Under RAVE, adds `count` samples with this `total` result.
    #[inline]
    pub fn add_amaf(&self, count: i32, total: i32) {
        let word = self.exploration.load(Relaxed);
        let mut samples = (word / AMAF_SAMPLE) as i32 + count;
        let mut half_points = (word % AMAF_SAMPLE) as i32 + count + total;
        while samples >= MAX_AMAF_SAMPLES {
            if word == CLOSED {
                return;
            }
            samples /= 2;
            half_points /= 2;
        }
        let word = samples as u32 * AMAF_SAMPLE + half_points as u32;
        self.exploration.store(word, Relaxed);
    }

    #[inline]
    pub fn visits(&self) -> u32 {
        self.visits.load(Relaxed)
    }

    #[inline]
    pub fn mean(&self) -> f32 {
        f32::from_bits(self.mean.load(Relaxed))
    }

    #[inline]
    pub fn exploration(&self) -> f32 {
        f32::from_bits(self.exploration.load(Relaxed))
    }

    /// Counts visits before they are made, which steers other threads elsewhere meanwhile.
    #[inline]
    pub fn add_visits(&self, count: u32, policy: Policy) {
        let visits = self.visits().saturating_add(count);
        self.visits.store(visits, Relaxed);
        if policy == Policy::Uct {
            let exploration = uct_exploration(visits);
            self.exploration.store(exploration.to_bits(), Relaxed);
        }
    }

    /// Takes back visits that were counted but not made.
    pub fn remove_visits(&self, count: u32) {
        if count > 0 {
            let visits = self.visits().saturating_sub(count);
            self.visits.store(visits, Relaxed);
        }
    }

    /// Adds the `total` result of the latest `count` visits to the mean.
    ///
    /// If the proven bounds rule out the mean's sign, the mean becomes 0 and this returns `true`.
    #[inline]
    pub fn add_results(&self, count: u32, total: f32) -> bool {
        let old = self.mean();
        let mean = old + (total - count as f32 * old) / self.visits().max(count).max(1) as f32;
        let bounds = self.bounds();
        let is_ruled_out = (mean < 0.0) & (bounds.lower() >= Score::DRAW)
            | (mean > 0.0) & (bounds.upper() <= Score::DRAW);
        let bits = select_unpredictable(is_ruled_out, 0, mean.to_bits());
        self.mean.store(bits, Relaxed);
        is_ruled_out
    }

    /// Keeps selection away from a move whose search can change nothing.
    pub fn close(&self) {
        self.exploration.store(CLOSED, Relaxed);
    }

    /// Sequentially consistent, so that of two threads that prove siblings, one sees both proofs.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        unpack_bounds(self.bounds.load(SeqCst))
    }

    /// Adds a proof to whatever other threads have proven, and says whether it was new.
    pub fn tighten(&self, proof: Bounds) -> bool {
        let tightened = |old| {
            let new = unpack_bounds(old).intersect(proof);
            Some(pack_bounds(new)).filter(|&new| new != old)
        };
        self.bounds.fetch_update(SeqCst, SeqCst, tightened).is_ok()
    }

    /// Replaces the bounds, while no thread searches.
    pub fn set_bounds(&self, bounds: Bounds) {
        self.bounds.store(pack_bounds(bounds), Relaxed);
    }

    /// `None` for a leaf.
    #[inline]
    pub fn children(&self) -> Option<Children> {
        let count = self.child_count.load(Acquire);
        (count != 0).then(|| Children {
            first: self.first_child.load(Relaxed),
            count: (count % (1 << POLICY_SHIFT)) as usize,
            policy: match count >> POLICY_SHIFT {
                0 => Policy::Uct,
                1 => Policy::Puct,
                _ => Policy::Rave,
            },
        })
    }

    /// Publishes children that have been written.
    pub fn set_children(&self, children: Children) {
        debug_assert!(children.count > 0 && children.first != 0);
        let policy = (children.policy as u32) << POLICY_SHIFT;
        self.first_child.store(children.first, Relaxed);
        self.child_count
            .store(children.count as u32 | policy, Release);
    }

    /// Reserves a leaf for this thread to expand. Each is tried once, so a full tree costs no work.
    pub fn claim(&self) -> bool {
        let claim = || {
            self.first_child
                .compare_exchange(0, CLAIMED, Relaxed, Relaxed)
        };
        self.first_child.load(Relaxed) == 0 && claim().is_ok()
    }

    /// Gives up a claim without expanding.
    pub fn release(&self) {
        self.first_child.store(0, Relaxed);
    }
}

/// `1 / sqrt(visits)`. For no visits it is large enough to come before any visited move.
pub fn uct_exploration(visits: u32) -> f32 {
    (visits as f32 + 1e-12).sqrt().recip()
}
