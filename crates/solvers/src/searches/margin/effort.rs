//! Decides how far to look ahead before a node's moves are searched.
//!
//! A good first move saves work in proportion to the size of the proof, which is not known
//! beforehand. So a thread keeps moving averages of the cost of proofs at each ply, and of
//! lookaheads at each depth.

use super::lookahead::MAX_DEPTH;

/// A node's lookahead may take `SHARE * thrift²` of the expected nodes of its proof. Along long
/// lines the shares add up, so
/// `thrift = min(1, (MAX_PER_PROOF * nodes proven + GRACE) / lookahead nodes)`.
const SHARE: f32 = 1.0 / 6.0;
/// Lookahead nodes allowed for each node proven, before the share shrinks.
const MAX_PER_PROOF: u64 = 3;
/// Lookahead nodes allowed on top of those.
const GRACE: u64 = 10_000;
/// The assumed growth of a lookahead's cost per ply, for a depth not yet measured.
const FIRST_GROWTH: f32 = 4.0;
/// The least growth per ply assumed for a measured depth.
const MIN_GROWTH: f32 = 1.5;
/// The window of the moving averages, in samples.
const SMOOTHING: f32 = 28.0;
/// Averages are indexed by `ply % PLIES`.
const PLIES: usize = 128;

/// Each average is 0 until something is known.
#[derive(Clone)]
pub struct Effort {
    /// For each ply, the nodes of a proof from there, without its lookaheads.
    proofs: [f32; PLIES],
    /// For each depth, the nodes that it takes to order a node's moves.
    lookaheads: [f32; MAX_DEPTH],
    proof_count: u64,
    lookahead_nodes: u64,
}

impl Effort {
    pub const fn new() -> Self {
        Self {
            proofs: [0.0; PLIES],
            lookaheads: [0.0; MAX_DEPTH],
            proof_count: 0,
            lookahead_nodes: 0,
        }
    }

    /// The lookahead depth for the moves at `ply`; `None` if even a static estimate costs too much.
    #[inline]
    pub fn depth_at(&self, ply: usize) -> Option<usize> {
        let thrift = ((MAX_PER_PROOF * self.proof_count + GRACE) as f32
            / (self.lookahead_nodes + 1) as f32)
            .min(1.0);
        let nodes = SHARE * thrift.powi(2) * self.proofs[ply % PLIES];
        let mut cost = 1.0;
        let is_affordable = |&&known: &&f32| {
            cost = if known == 0.0 {
                FIRST_GROWTH * cost
            } else {
                known.max(MIN_GROWTH * cost)
            };
            cost <= nodes
        };
        self.lookaheads
            .iter()
            .take_while(is_affordable)
            .count()
            .checked_sub(1)
    }

    #[inline]
    pub fn note_proof(&mut self, ply: usize, nodes: u64) {
        self.proof_count += 1;
        average_in(&mut self.proofs[ply % PLIES], nodes);
    }

    /// Notes a proof that was stopped after `nodes`, which is on average about half of it.
    pub fn note_unfinished(&mut self, ply: usize, nodes: u64) {
        let mean = &mut self.proofs[ply % PLIES];
        *mean = mean.max(2.0 * nodes as f32);
    }

    #[inline]
    pub fn note_lookahead(&mut self, depth: usize, nodes: u64) {
        self.lookahead_nodes += nodes;
        average_in(&mut self.lookaheads[depth], nodes);
    }
}

#[inline]
fn average_in(mean: &mut f32, nodes: u64) {
    let weight = if *mean == 0.0 { 1.0 } else { 1.0 / SMOOTHING };
    *mean += weight * (nodes as f32 - *mean);
}
