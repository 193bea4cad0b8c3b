//! One thread's simulations: select, expand, evaluate, back up.
//!
//! One more result hardly changes the choice at a node that has had thousands. So a chosen move gets a
//! streak of simulations, and each simulation starts below the last unfinished streak, not at the root.

use std::cmp::Reverse;
use std::hint::select_unpredictable;
use std::ops::Range;

use game_core::{Bounds, Candidate, Game, Player, Score};

use super::tree::{Node, Sprout, Tree};
use crate::evaluator::Evaluator;
use crate::walk::{Walk, seen_by};

/// A leaf gets children after this many visits. Most leaves never earn them, which saves time and memory.
const VISITS_TO_EXPAND: u32 = 3;
/// A move gets one simulation in a row for this many that it has had, and one more.
const VISITS_PER_REPEAT: u32 = 8;
/// Keeps a streak's total accurate, and reports of progress fresh.
const LONGEST_STREAK: u32 = 1 << 16;

/// What all the threads of a search use.
pub struct Shared<'a> {
    pub tree: &'a Tree,
    pub exploration: f32,
    pub has_priors: bool,
    pub ply_limit: usize,
}

/// A node on the current line, and the simulations that it has been granted in a row.
#[derive(Clone, Copy)]
struct Streak {
    index: usize,
    /// The player whose move the node is.
    chooser: Player,
    granted: u32,
    done: u32,
    /// The sum of their results, for the first player.
    total: f32,
}

pub struct Simulator<'a, G: Game, E> {
    shared: &'a Shared<'a>,
    walk: Walk<G>,
    evaluator: &'a mut E,
    /// From the root down.
    path: Vec<Streak>,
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
        tree.node(root)
            .set_bounds(review(tree, tree.node(root).children()));
    }

    /// Runs one simulation. Its result reaches a node when that node's streak ends.
    #[inline(always)]
    pub fn simulate(&mut self) {
        let tree = self.shared.tree;
        let mut streak = match self.path.last() {
            Some(&streak) => streak,
            None => self.begin_streak(tree.root, self.walk.game().turn(), LONGEST_STREAK),
        };
        // Whether the last node of the path may know more than its parent does.
        let mut has_news = false;

        let result = loop {
            let (node, mover) = (tree.node(streak.index), self.walk.game().turn());
            if let Some(outcome) = node.bounds().outcome(streak.chooser) {
                node.close();
                has_news = true;
                break f32::from(outcome.value());
            }
            let may_go_on = self.walk.ply() < self.shared.ply_limit;
            if may_go_on
                && node.children().is_empty()
                && (node.visits() > VISITS_TO_EXPAND || self.shared.has_priors && node.visits() > 1)
                && tree.claim(streak.index)
            {
                self.expand(streak.index);
                has_news = self.update_bounds();
                if has_news && let Some(outcome) = node.bounds().outcome(streak.chooser) {
                    break f32::from(outcome.value());
                }
            }
            let child = if may_go_on { self.select(node) } else { None };
            let Some((child, mv)) = child.and_then(|child| {
                Some((
                    child,
                    self.walk.game().moves().nth(tree.node(child).place())?,
                ))
            }) else {
                // With children but none to choose, another thread's proof has yet to reach this node.
                has_news |= self.update_bounds();
                break self
                    .evaluator
                    .evaluate_in_place(self.walk.game_mut())
                    .expected() as f32
                    * f32::from(mover.sign());
            };
            self.walk.play(mv);
            streak = self.begin_streak(child, mover, streak.granted - streak.done);
        };
        self.back_up(result, has_news);
    }

    /// Ends every streak, so that the tree has all the results.
    pub fn finish(mut self) {
        let (mut done, mut total) = (0, 0.0);
        while let Some(streak) = self.path.pop() {
            done += streak.done;
            total = self.end_streak(streak, done, streak.total + total);
        }
    }

    #[inline(always)]
    fn begin_streak(&mut self, index: usize, chooser: Player, most: u32) -> Streak {
        let (tree, node) = (self.shared.tree, self.shared.tree.node(index));
        let granted = (1 + node.visits() / VISITS_PER_REPEAT).min(most);
        node.visit(granted, self.shared.has_priors.then(|| tree.prior(index)));
        let streak = Streak {
            index,
            chooser,
            granted,
            done: 0,
            total: 0.0,
        };
        self.path.push(streak);
        streak
    }

    /// The open child that most deserves a visit; of equals, the first.
    #[inline(always)]
    fn select(&self, node: Node<'_>) -> Option<usize> {
        let (children, visits) = (node.children(), node.visits() as f32);
        let eagerness = self.shared.exploration
            * if self.shared.has_priors {
                2.0 * visits.sqrt()
            } else {
                rough_ln(visits).sqrt()
            };
        // Positive floats order like their bits, so the choice needs no branch. A closed child's are negative.
        let mut best = (0, None);
        for (index, child) in children.clone().zip(self.shared.tree.nodes(children)) {
            let appeal = (2.0 + child.mean() + eagerness * child.novelty()).to_bits() as i32;
            best = select_unpredictable(appeal > best.0, (appeal, Some(index)), best);
        }
        best.1
            .inspect(|&index| self.shared.tree.prefetch_children(index))
    }

    /// Gives the leaf at `index`, which is the current position, a child for each candidate, the most promising first.
    fn expand(&mut self, index: usize) {
        self.moves.clear();
        self.moves.extend(self.walk.game().moves());
        self.candidates.clear();
        // Candidates mostly come in the order of the moves, so each search starts where the last one ended.
        let mut from = 0;
        for candidate in self.walk.game().candidates() {
            if let Some(place) = (from..self.moves.len())
                .chain(0..from)
                .find(|&place| self.moves[place] == *candidate.mv())
            {
                self.candidates.push((place, candidate));
                from = place + 1;
            }
        }
        self.candidates
            .sort_unstable_by_key(|(place, candidate)| (Reverse(candidate.priority()), *place));

        self.weights.clear();
        if self.shared.has_priors {
            self.evaluator
                .priors(self.walk.game(), &self.moves, &mut self.weights);
        }
        // A floor keeps every move in reach, whatever the evaluator gave.
        let weight = |place: usize| {
            self.weights
                .get(place)
                .filter(|weight| weight.is_finite())
                .map_or(0.0, |weight| weight.max(0.0))
                + 1e-6
        };
        let total: f32 = if self.shared.has_priors {
            self.candidates
                .iter()
                .map(|&(place, _)| weight(place))
                .sum()
        } else {
            1.0
        };

        self.sprouts.clear();
        for (place, candidate) in &self.candidates {
            let prior = self.shared.has_priors.then(|| weight(*place) / total);
            self.sprouts.push(Sprout {
                place: *place,
                bounds: self.walk.preview(candidate).0,
                prior,
            });
        }
        self.shared.tree.expand(index, &self.sprouts);
    }

    /// Tightens the bounds of the current position's node from its children, and says whether they changed.
    #[inline(always)]
    fn update_bounds(&self) -> bool {
        let (tree, Streak { index, chooser, .. }) = (self.shared.tree, self.path[self.walk.ply()]);
        let node = tree.node(index);
        if node.children().is_empty() {
            return false;
        }
        let below = seen_by(
            chooser,
            self.walk.game().turn(),
            review(tree, node.children()),
        );
        // The root's bounds are those of its position, and any other node's those of the move to it.
        let old = node.bounds();
        let new = old.intersect(if index == tree.root {
            below
        } else {
            below.delayed()
        });
        node.set_bounds(new);
        new != old
    }

    /// Adds `result` to the last streak, and passes results up through those that end. A new proof ends one early.
    #[inline(always)]
    fn back_up(&mut self, result: f32, mut has_news: bool) {
        let (mut done, mut total) = (1, result);
        while let Some(last) = self.path.last_mut() {
            (done, total) = (last.done + done, last.total + total);
            if done < last.granted && !has_news {
                (last.done, last.total) = (done, total);
                return;
            }
            let streak = *last;
            self.path.pop();
            total = self.end_streak(streak, done, total);
            has_news = has_news && !self.path.is_empty() && self.update_bounds();
        }
    }

    /// Records `done` simulations and steps back up. Returns their total as the parent should count it.
    #[inline(always)]
    fn end_streak(&mut self, streak: Streak, done: u32, total: f32) -> f32 {
        self.walk.back();
        let node = self.shared.tree.node(streak.index);
        node.give_back(streak.granted - done);
        // A player whose other moves look worse than a proven draw would take the draw.
        if node.record(done, total * f32::from(streak.chooser.sign())) {
            0.0
        } else {
            total
        }
    }
}

/// The bounds of a player who may choose among `children`. Closes those that cannot improve the outcome.
fn review(tree: &Tree, children: Range<usize>) -> Bounds {
    let better =
        |a: Bounds, b: Bounds| Bounds::new(a.lower().max(b.lower()), a.upper().max(b.upper()));
    let best = tree
        .nodes(children.clone())
        .map(Node::bounds)
        .reduce(better)
        .unwrap_or(Bounds::UNKNOWN);
    let needed = if best.lower() >= Score::DRAW {
        Score::SLOWEST_WIN
    } else {
        Score::DRAW
    };
    tree.nodes(children)
        .filter(|child| child.bounds().upper() < needed)
        .for_each(Node::close);
    best
}

/// The natural logarithm of `x >= 1` to within 0.06 and never 0, read off the float's bits. It is the same on every platform.
#[inline(always)]
fn rough_ln(x: f32) -> f32 {
    (x.to_bits() - 1.0_f32.to_bits() + 1) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}
