//! One thread's simulations: select, expand, evaluate, back up.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use game_core::{Bounds, Candidate, Game, Player, Score};

use super::tree::{Node, Sprout, Tree};
use crate::evaluator::Evaluator;
use crate::walk::{Walk, seen_by};

/// A leaf gets children after this many visits. Most leaves never earn them, which saves time and memory.
const VISITS_TO_EXPAND: u32 = 3;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub tree: &'a Tree,
    pub exploration: f32,
    pub has_priors: bool,
    pub ply_limit: usize,
}

pub struct Simulator<'a, G: Game, E> {
    shared: &'a Shared<'a>,
    walk: Walk<G>,
    evaluator: &'a mut E,
    /// The nodes from the root down, each with the player who chose it.
    path: Vec<(usize, Player)>,
    candidates: Vec<(usize, Candidate<G::Move>)>,
    moves: Vec<G::Move>,
    weights: Vec<f32>,
    sprouts: Vec<Sprout>,
}

impl<'a, G: Game, E: Evaluator<G>> Simulator<'a, G, E> {
    pub fn new(shared: &'a Shared<'a>, game: G, evaluator: &'a mut E) -> Self {
        Self {
            shared,
            walk: Walk::new(game),
            evaluator,
            path: Vec::new(),
            candidates: Vec::new(),
            moves: Vec::new(),
            weights: Vec::new(),
            sprouts: Vec::new(),
        }
    }

    /// Gives the root its children if it has none, and lets them alone decide its bounds, so that a proof comes with a move.
    pub fn prepare_root(&mut self) {
        let (tree, root) = (self.shared.tree, self.shared.tree.root);
        if tree.node(root).children().is_empty() {
            self.expand(root);
        }
        tree.node(root).set_bounds(review(tree, tree.node(root).children()));
    }

    #[inline(always)]
    pub fn simulate(&mut self) {
        let tree = self.shared.tree;
        let (mut index, mut chooser) = (tree.root, self.walk.game().turn());
        // Whether the last node of the path may know more than its parent does.
        let mut has_news = false;
        self.path.clear();

        let result = loop {
            let (node, mover) = (tree.node(index), self.walk.game().turn());
            node.visit(self.shared.has_priors.then(|| tree.prior(index)));
            self.path.push((index, chooser));
            if let Some(outcome) = node.bounds().outcome(chooser) {
                node.close();
                has_news = true;
                break f32::from(outcome.value());
            }
            let may_go_on = self.walk.ply() < self.shared.ply_limit;
            if may_go_on
                && node.children().is_empty()
                && (node.visits() > VISITS_TO_EXPAND || self.shared.has_priors && node.visits() > 1)
                && tree.claim(index)
            {
                self.expand(index);
                has_news = self.update_bounds(self.path.len() - 1, mover);
                if has_news && let Some(outcome) = node.bounds().outcome(chooser) {
                    break f32::from(outcome.value());
                }
            }
            let child = if may_go_on { self.select(node) } else { None };
            let Some((child, mv)) = child
                .and_then(|child| Some((child, self.walk.game().moves().nth(tree.node(child).place())?)))
            else {
                // With children but none to choose, another thread's proof has yet to reach this node.
                has_news |= self.update_bounds(self.path.len() - 1, mover);
                break self.evaluator.evaluate_in_place(self.walk.game_mut()).expected() as f32
                    * f32::from(mover.sign());
            };
            self.walk.play(mv);
            (index, chooser) = (child, mover);
        };

        self.back_up(result, has_news);
        self.walk.back_to(0);
    }

    /// The open child that most deserves a visit; of equals, the first.
    #[inline(always)]
    fn select(&self, node: Node<'_>) -> Option<usize> {
        let (children, visits) = (node.children(), node.visits() as f32);
        let eagerness = self.shared.exploration
            * if self.shared.has_priors { 2.0 * visits.sqrt() } else { rough_ln(visits).sqrt() };
        // Positive floats order like their bits, so the choice needs no branch. A closed child's are negative.
        let mut best = (0, None);
        for (index, child) in children.clone().zip(self.shared.tree.nodes(children)) {
            let appeal = (2.0 + child.mean() + eagerness * child.novelty()).to_bits() as i32;
            best = select_unpredictable(appeal > best.0, (appeal, Some(index)), best);
        }
        best.1.inspect(|&index| self.shared.tree.prefetch_children(index))
    }

    /// Gives the leaf at `index`, which is the current position, a child for each candidate, the most promising first.
    fn expand(&mut self, index: usize) {
        self.moves.clear();
        self.moves.extend(self.walk.game().moves());
        self.candidates.clear();
        // Candidates mostly come in the order of the moves, so each search starts where the last one ended.
        let mut from = 0;
        for candidate in self.walk.game().candidates() {
            if let Some(place) =
                (from..self.moves.len()).chain(0..from).find(|&place| self.moves[place] == *candidate.mv())
            {
                self.candidates.push((place, candidate));
                from = place + 1;
            }
        }
        self.candidates.sort_unstable_by_key(|(place, candidate)| (Reverse(candidate.priority()), *place));

        self.weights.clear();
        if self.shared.has_priors {
            self.evaluator.priors(self.walk.game(), &self.moves, &mut self.weights);
        }
        // A floor keeps every move in reach, whatever the evaluator gave.
        let weight = |place: usize| {
            self.weights.get(place).filter(|weight| weight.is_finite()).map_or(0.0, |weight| weight.max(0.0))
                + 1e-6
        };
        let total: f32 = if self.shared.has_priors {
            self.candidates.iter().map(|&(place, _)| weight(place)).sum()
        } else {
            1.0
        };

        self.sprouts.clear();
        for (place, candidate) in &self.candidates {
            let prior = self.shared.has_priors.then(|| weight(*place) / total);
            self.sprouts.push(Sprout { place: *place, bounds: self.walk.preview(candidate).0, prior });
        }
        self.shared.tree.expand(index, &self.sprouts);
    }

    /// Tightens the bounds of the path's node at `step` from its children, which `mover` chooses among.
    fn update_bounds(&self, step: usize, mover: Player) -> bool {
        let (tree, (index, chooser)) = (self.shared.tree, self.path[step]);
        let node = tree.node(index);
        if node.children().is_empty() {
            return false;
        }
        let (old, below) = (node.bounds(), seen_by(chooser, mover, review(tree, node.children())));
        // The root's bounds are those of its position, and any other node's those of the move to it.
        let new = old.intersect(if step == 0 { below } else { below.delayed() });
        node.set_bounds(new);
        new != old
    }

    /// Passes `result`, for the first player, and any new proof up the path.
    #[inline(always)]
    fn back_up(&self, mut result: f32, mut has_news: bool) {
        for (step, &(index, chooser)) in self.path.iter().enumerate().rev() {
            if let Some(&(_, mover)) = self.path.get(step + 1) {
                has_news = has_news && self.update_bounds(step, mover);
            }
            let node = self.shared.tree.node(index);
            // A player whose other moves look worse than a proven draw would take the draw.
            if node.record(result * f32::from(chooser.sign())) {
                result = 0.0;
            }
        }
    }
}

/// The bounds of a player who may choose among `children`. Closes those that cannot improve the outcome.
fn review(tree: &Tree, children: Range<usize>) -> Bounds {
    let better = |a: Bounds, b: Bounds| Bounds::new(a.lower().max(b.lower()), a.upper().max(b.upper()));
    let best = tree.nodes(children.clone()).map(Node::bounds).reduce(better).unwrap_or(Bounds::UNKNOWN);
    let needed = if best.lower() >= Score::DRAW { Score::SLOWEST_WIN } else { Score::DRAW };
    tree.nodes(children).filter(|child| child.bounds().upper() < needed).for_each(Node::close);
    best
}

/// The natural logarithm of `x >= 1` to within 0.06 and never 0, read off the float's bits. It is the same on every platform.
#[inline(always)]
fn rough_ln(x: f32) -> f32 {
    (x.to_bits() - 1.0_f32.to_bits() + 1) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
