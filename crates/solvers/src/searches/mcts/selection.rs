//! The tree policy: which child gets the next visit.
//!
//! With `Q` a child's mean result, `n` its visits, `N` its parent's, `P` its prior and `c` the
//! weight of exploration, the child with the greatest of these is selected:
//!
//! ```text
//! UCT    Q + c * sqrt(ln N / n)          Kocsis and Szepesvári, 2006
//! PUCT   Q + 2c * P * sqrt(N) / (1 + n)  Rosin, 2011, as in AlphaZero (Silver et al., 2018)
//! ```
//!
//! Under UCT an unvisited child comes before any other. Under PUCT it has a `Q` of 0.

use std::f32::consts::LN_2;
use std::hint::select_unpredictable;

use super::node::Node;
use super::tree::Tree;
use crate::machinery::memory::prefetch;

/// The open child of `parent` that most deserves a visit; of equals, the first.
pub fn select<'a>(tree: &'a Tree, parent: &Node, exploration: f32) -> Option<&'a Node> {
    let children = parent.children()?;
    let visits = parent.visits() as f32;
    let nodes = tree.nodes(children);
    let chosen = if children.have_priors {
        let weight = 2.0 * exploration * visits.sqrt();
        let bonus = |child: &Node| weight * child.exploration() / (1.0 + child.visits() as f32);
        greatest(nodes, bonus)
    } else {
        let weight = exploration * fast_ln(visits).sqrt();
        greatest(nodes, |child| weight * child.exploration())
    }?;
    // The next step down will read these.
    for grandchild in tree.children(chosen).iter().step_by(2).take(4) {
        prefetch(grandchild);
    }
    Some(chosen)
}

/// The node with the greatest mean plus `bonus`, unless all are closed.
fn greatest(nodes: &[Node], bonus: impl Fn(&Node) -> f32) -> Option<&Node> {
    // Adding 2 makes an open node's value positive, and a closed one's stays negative. Positive
    // floats order like their bits, so the choice needs no branch.
    let mut best = (0, None);
    for node in nodes {
        let value = (2.0 + node.mean() + bonus(node)).to_bits() as i32;
        best = select_unpredictable(value > best.0, (value, Some(node)), best);
    }
    best.1
}

/// The natural logarithm of `x >= 1`, to within 0.06 and never 0 (Mitchell, 1962).
///
/// A float's bits are its exponent followed by a linear fraction, which is nearly its base-2
/// logarithm. Unlike `f32::ln`, this is the same on every platform.
fn fast_ln(x: f32) -> f32 {
    let fixed_point = x.max(1.0).to_bits() - 1.0_f32.to_bits() + 1;
    fixed_point as f32 * (LN_2 / (1 << 23) as f32)
}

#[cfg(test)]
mod tests {
    use game_core::Bounds;

    use super::*;
    use crate::machinery::hints::Hinted;

    /// The move selected among children with these visits and means.
    fn selected(statistics: &[(u32, f32)], weights: &[f32], closed: &[usize]) -> Option<usize> {
        let mut tree = Tree::growing();
        tree.restart(statistics.len()).unwrap();
        let hint = |index| Hinted {
            index,
            priority: 0,
            bounds: Bounds::UNKNOWN,
        };
        let mut moves: Vec<_> = (0..statistics.len()).map(hint).collect();
        tree.expand(tree.root(), &mut moves, weights);
        let children = tree.children(tree.root());
        for (child, &(visits, mean)) in children.iter().zip(statistics) {
            tree.root().add_visits(visits, false);
            child.add_visits(visits, !weights.is_empty());
            child.add_results(visits, mean * visits as f32);
        }
        for &index in closed {
            children[index].close();
        }
        select(&tree, tree.root(), 1.0).map(Node::move_index)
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
