//! The tree policy: which child gets the next visit.
//!
//! With `Q` a child's mean result, `n` its visits, `N` its parent's, `P` its prior and `c` the
//! exploration constant, the child with the greatest of these is selected:
//!
//! ```text
//! UCT    Q + c sqrt(ln N / n)                               Kocsis and Szepesvári, 2006
//! PUCT   Q + 2 c P sqrt(N) / (1 + n)                        Rosin, 2011; Silver et al., 2018
//! RAVE   (n Q + m A) / (n + m) + t c sqrt(ln N / (n + m))   Gelly and Silver, 2011
//! ```
//!
//! Under UCT an unvisited child comes before any other. Under PUCT it has a `Q` of 0. Under RAVE,
//! `A` is the mean of the child's `a` AMAF results, which count for `m = a k / (a + k)` visits:
//! that is Silver's minimum-error schedule, with `k` and `t` from [`RaveParameters`].
//!
//! AMAF results mislead where a move is good now and bad later. So UCT makes one in eight of a RAVE
//! node's selections, and a child is worth at least the lower confidence bound `Q - 2 / sqrt(n)`.

use std::hint::select_unpredictable;

use super::node::{Node, Policy, uct_exploration};
use super::parameters::{
    MIN_CHILDREN_TO_BISECT, RaveParameters, SELECTIONS_PER_UCT_TURN, SIGNIFICANCE,
};
use super::tree::Tree;
use crate::machinery::math::fast_ln;
use crate::machinery::memory::prefetch;
use crate::machinery::table::short_hash;

#[derive(Clone, Copy)]
pub struct Weights {
    /// `c`.
    pub exploration: f32,
    pub rave: RaveParameters,
}

/// The open one of `parent`'s child `nodes` that most deserves a visit; of equals, the first.
#[inline(always)]
pub fn select<'a>(
    tree: &Tree,
    parent: &Node,
    policy: Policy,
    nodes: &'a [Node],
    weights: Weights,
) -> Option<&'a Node> {
    let Weights { exploration, rave } = weights;
    let visits = parent.visits() as f32;
    let chosen = match policy {
        Policy::Uct => {
            let weight = exploration * fast_ln(visits).sqrt();
            let value = |child: &Node| child.mean() + weight * child.exploration();
            first_unvisited(nodes).or_else(|| greatest(nodes, value))
        }
        Policy::Puct => {
            let weight = 2.0 * exploration * visits.sqrt();
            let share = |child: &Node| child.exploration() / (1.0 + child.visits() as f32);
            greatest(nodes, |child| child.mean() + weight * share(child))
        }
        Policy::Rave if is_uct_turn(parent.visits(), nodes.len()) => {
            let weight = exploration * fast_ln(visits).sqrt();
            let bonus = |child: &Node| weight * uct_exploration(child.visits());
            let value = |child: &Node| child.amaf().map(|_| child.mean() + bonus(child));
            greatest(nodes, |child| value(child).unwrap_or(f32::NEG_INFINITY))
        }
        Policy::Rave => {
            let weight = rave.exploration * exploration * fast_ln(visits).sqrt();
            greatest(nodes, |child| rave_value(child, weight, rave.equivalence))
        }
    }?;
    // The next step down will read these.
    for grandchild in tree.children(chosen).iter().step_by(2).take(4) {
        prefetch(grandchild);
    }
    Some(chosen)
}

/// Under UCT, children get their first visits in order, so a wide node finds the next by bisection.
#[inline]
fn first_unvisited(nodes: &[Node]) -> Option<&Node> {
    let is_unvisited = |node: &Node| node.visits() == 0 && node.exploration() > 0.0;
    if nodes.len() < MIN_CHILDREN_TO_BISECT || !is_unvisited(nodes.last()?) {
        return None;
    }
    // Closed children may lie anywhere, so this finds an unvisited one, if not always the first.
    let next = nodes.partition_point(|node| !is_unvisited(node));
    nodes.get(next).filter(|node| is_unvisited(node))
}

/// Whether this is one of the selections that a well-visited RAVE node leaves to UCT.
fn is_uct_turn(visits: u32, children: usize) -> bool {
    // Hash the count: visits come in batches, so `visits % 8` could skip 0 every time.
    let is_drawn = short_hash(visits.into()) < u32::MAX / SELECTIONS_PER_UCT_TURN;
    is_drawn && visits as usize > SELECTIONS_PER_UCT_TURN as usize * children
}

/// RAVE's formula, with its fractions over one denominator.
#[inline]
fn rave_value(child: &Node, weight: f32, k: f32) -> f32 {
    let Some((samples, total)) = child.amaf() else {
        return f32::NEG_INFINITY;
    };
    let scale = samples + k;
    let visits = child.visits() as f32 * scale;
    let inverse = (visits + k * samples).recip();
    let value = (visits * child.mean() + k * total) * inverse + weight * (scale * inverse).sqrt();

    // Real results that are significantly better show that the AMAF results mislead.
    let lead = (child.mean() - value).max(0.0);
    if lead * lead * child.visits() as f32 > SIGNIFICANCE * SIGNIFICANCE {
        child.mean() - SIGNIFICANCE * uct_exploration(child.visits())
    } else {
        value
    }
}

/// The node with the greatest `value`, which is at least -1 unless the node is closed.
#[inline(always)]
fn greatest(nodes: &[Node], value: impl Fn(&Node) -> f32) -> Option<&Node> {
    // Adding 2 makes an open node's value positive, and a closed one's stays negative. Positive
    // floats order like their bits, so the choice needs no branch.
    let mut best = (0, None);
    for node in nodes {
        let value = (2.0 + value(node)).to_bits() as i32;
        best = select_unpredictable(value > best.0, (value, Some(node)), best);
    }
    best.1
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::searches::mcts::tree::tests::hinted;

    /// The move selected among children with these visits and means.
    fn selected(statistics: &[(u32, f32)], weights: &[f32], closed: &[usize]) -> Option<usize> {
        let mut tree = Tree::growing();
        tree.restart(statistics.len()).unwrap();
        let root = tree.root();
        tree.expand(root, &mut hinted(statistics.len()), weights, &[]);
        let policy = root.children().unwrap().policy;
        let children = tree.children(root);
        for (child, &(visits, mean)) in children.iter().zip(statistics) {
            root.add_visits(visits, Policy::Uct);
            child.add_visits(visits, policy);
            child.add_results(visits, mean * visits as f32);
        }
        for &index in closed {
            children[index].close();
        }
        let weights = Weights {
            exploration: 1.0,
            rave: RaveParameters::LIGHT,
        };
        select(&tree, root, policy, children, weights).map(Node::move_index)
    }

    #[test]
    fn selection_follows_the_formulas() {
        // With N = 100, UCT's bonuses are 0.23 and 0.68.
        assert_eq!(selected(&[(90, 0.5), (10, 0.0)], &[], &[]), Some(0));
        assert_eq!(selected(&[(90, 0.4), (10, 0.0)], &[], &[]), Some(1));
        assert_eq!(selected(&[(90, 1.0), (0, 0.0)], &[], &[]), Some(1));
        // PUCT's are 0.20 and 0.18.
        assert_eq!(selected(&[(90, 0.0), (10, 0.0)], &[9.0, 1.0], &[]), Some(0));
        assert_eq!(selected(&[(90, 0.0), (10, 0.1)], &[9.0, 1.0], &[]), Some(1));
    }

    #[test]
    fn a_closed_child_is_never_selected() {
        for weights in [&[][..], &[9.0, 1.0]] {
            assert_eq!(selected(&[(1, 1.0), (99, -1.0)], weights, &[0]), Some(1));
            assert_eq!(selected(&[(1, 1.0), (99, -1.0)], weights, &[0, 1]), None);
        }
    }
}
