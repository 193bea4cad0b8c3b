//! Gumbel search (Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with
//! Gumbel", 2022).
//!
//! With `q` a move's result scaled to lie from 0 to 1, and `n` the visits:
//!
//! ```text
//! σ(q) = (50 + max n) q
//! π'   = softmax(ln P + σ(q))     the improved policy
//! ```
//!
//! An unvisited move's `q` is a mix of its parent's value and its siblings' results. The root
//! samples moves by `g + ln P`, with Gumbel noise `g`, and applies sequential halving by
//! `g + ln P + σ(q)`. Other nodes select the move with the greatest `π' - n / N`, where `N` is the
//! node's visits.

use rand_pcg::Pcg64Mcg;

use super::parameters::{FIRST_HALVING_BUDGET, MAX_HALVING_BUDGET, VISITS_OFFSET};
use super::sampling::gumbel;
use super::tree::{Node, arg_max, normalised};
use crate::machinery::score::seen_by;

/// `ln P + σ(q)` for each child; minus infinity for a proven loss.
fn improved_logits(parent: &Node, children: &[Node]) -> Vec<f32> {
    let mover = children[0].chooser;
    let value = seen_by(mover, parent.chooser, parent.value.unwrap_or(0.0));
    let mut visits = 0.0;
    let mut most_visits = 0.0_f32;
    let mut priors = f32::MIN_POSITIVE;
    let mut weighted = 0.0;
    for child in children.iter().filter(|child| child.visits > 0) {
        visits += child.visits as f32;
        most_visits = most_visits.max(child.visits as f32);
        priors += child.prior;
        weighted += child.prior * child.mean().unwrap_or(0.0);
    }
    let mixed = (value + visits * (weighted / priors)) / (1.0 + visits);
    let logit = |child: &Node| {
        let q = f32::midpoint(1.0, child.mean().unwrap_or(mixed));
        let logit = child.prior.ln() + (VISITS_OFFSET + most_visits) * q;
        if child.is_lost() {
            f32::NEG_INFINITY
        } else {
            logit
        }
    };
    children.iter().map(logit).collect()
}

/// The improved policy `π'`. At least one child must not be lost.
pub fn improved_policy(parent: &Node, children: &[Node]) -> Vec<f32> {
    let logits = improved_logits(parent, children);
    let greatest = logits.iter().copied().fold(f32::MIN, f32::max);
    normalised(logits.into_iter().map(|it| (it - greatest).exp()).collect())
}

/// The child to visit, below the root.
pub fn select(parent: &Node, children: &[Node]) -> Option<usize> {
    let policy = improved_policy(parent, children);
    let deficit = |index: usize| {
        policy[index] - children[index].virtual_visits() as f32 / parent.virtual_visits() as f32
    };
    let open = (0..children.len()).filter(|&index| children[index].is_selectable());
    arg_max(open.map(|index| (index, deficit(index))))
}

/// Sequential halving at the root (Karnin, Koren and Somekh, 2013).
pub struct Halving {
    noise: Vec<f32>,
    /// How many moves it starts with.
    moves: usize,
    /// The simulations that all its phases share.
    budget: u64,
    /// The moves that are left, the best first.
    survivors: Vec<usize>,
    /// The visits that each of them has at the end of this phase.
    target: u64,
}

impl Halving {
    pub fn new(
        children: usize,
        moves: usize,
        simulations: Option<u64>,
        noise_scale: f32,
        rng: &mut Pcg64Mcg,
    ) -> Self {
        let budget = simulations.map_or(FIRST_HALVING_BUDGET, |it| it.clamp(1, MAX_HALVING_BUDGET));
        Self {
            noise: (0..children).map(|_| noise_scale * gumbel(rng)).collect(),
            moves: moves.min(children).min(budget as usize),
            budget,
            survivors: Vec::new(),
            target: 0,
        }
    }

    /// The child to visit; `None` if pending evaluations must come back first.
    pub fn select(&mut self, root: &Node, children: &[Node]) -> Option<usize> {
        let needs_visits =
            |child: &Node, target| !child.is_lost() && u64::from(child.virtual_visits()) < target;
        while !self
            .survivors
            .iter()
            .any(|&it| needs_visits(&children[it], self.target))
        {
            if root.in_flight > 0 {
                return None;
            }
            self.next_phase(root, children);
        }
        let survivors = self.survivors.iter().copied();
        survivors
            .filter(|&it| needs_visits(&children[it], self.target) && !children[it].is_blocked)
            .min_by_key(|&it| children[it].virtual_visits())
    }

    /// Keeps the better half. Once the budget is spent or every move lost, it starts again.
    fn next_phase(&mut self, root: &Node, children: &[Node]) {
        let mut kept = self.survivors.len().div_ceil(2).max(2);
        self.survivors.retain(|&it| !children[it].is_lost());
        let is_spent = u64::from(root.visits) > self.budget;
        if is_spent {
            self.budget *= 4;
        }
        if is_spent || self.survivors.is_empty() {
            self.survivors = (0..children.len()).collect();
            kept = self.moves;
        }
        let scores = self.scores(root, children);
        self.survivors
            .sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        self.survivors.truncate(kept);
        let phases = self.moves.next_power_of_two().ilog2().max(1);
        self.target += (self.budget / (u64::from(phases) * kept as u64)).max(1);
    }

    fn scores(&self, root: &Node, children: &[Node]) -> Vec<f32> {
        let pairs = improved_logits(root, children).into_iter().zip(&self.noise);
        pairs.map(|(logit, noise)| logit + noise).collect()
    }

    /// The move to play. At least one child must not be lost.
    pub fn winner(&self, root: &Node, children: &[Node]) -> Option<usize> {
        let scores = self.scores(root, children);
        let survivors = self.survivors.iter().filter(|&&it| !children[it].is_lost());
        arg_max(survivors.map(|&it| (it, scores[it])))
            .or_else(|| arg_max(scores.iter().copied().enumerate()))
    }
}
