//! Decides how far to look ahead before a node's moves are searched.
//!
//! A good first move saves work in proportion to the size of the proof, which is not known
//! beforehand. So a thread keeps moving averages of the cost of proofs at each ply, and of
//! lookaheads at each depth.

use crate::searches::exact::parameters::{
    COST_PLIES, COST_WINDOW, DEFAULT_BRANCHING, FREE_LOOKAHEAD_NODES, LOOKAHEAD_PER_NODE,
    LOOKAHEAD_SHARE, MAX_LOOKAHEAD_DEPTH, MIN_BRANCHING,
};

/// Each average is 0 until something is known.
#[derive(Clone)]
pub struct Costs {
    /// For each ply, the nodes of a proof from there, without its lookaheads.
    proofs: [f32; COST_PLIES],
    /// For each depth, the nodes that it takes to order a node's moves.
    lookaheads: [f32; MAX_LOOKAHEAD_DEPTH],
    proof_count: u64,
    lookahead_nodes: u64,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            proofs: [0.0; COST_PLIES],
            lookaheads: [0.0; MAX_LOOKAHEAD_DEPTH],
            proof_count: 0,
            lookahead_nodes: 0,
        }
    }
}

impl Costs {
    /// The lookahead depth for the moves at `ply`; `None` if even a static estimate costs too much.
    #[inline]
    pub fn depth_at(&self, ply: usize) -> Option<usize> {
        let allowed = LOOKAHEAD_PER_NODE * self.proof_count + FREE_LOOKAHEAD_NODES;
        let throttle = (allowed as f32 / (self.lookahead_nodes + 1) as f32).min(1.0);
        let nodes = LOOKAHEAD_SHARE * throttle.powi(2) * self.proofs[ply % COST_PLIES];
        let mut cost = 1.0;
        let is_affordable = |&&known: &&f32| {
            cost = if known == 0.0 {
                DEFAULT_BRANCHING * cost
            } else {
                known.max(MIN_BRANCHING * cost)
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
        average_in(&mut self.proofs[ply % COST_PLIES], nodes);
    }

    /// Notes a proof that was stopped after `nodes`, which is on average about half of it.
    pub fn note_unfinished(&mut self, ply: usize, nodes: u64) {
        let mean = &mut self.proofs[ply % COST_PLIES];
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
    let weight = if *mean == 0.0 { 1.0 } else { 1.0 / COST_WINDOW };
    *mean += weight * (nodes as f32 - *mean);
}
