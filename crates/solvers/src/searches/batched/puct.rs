//! PUCT: the child with the greatest `Q + c P sqrt(N) / (1 + n)` gets the next visit.
//!
//! `Q` is its mean result, `P` its prior, `n` its visits and `N` its parent's. A simulation in
//! flight counts as a lost visit (virtual loss). An unvisited child takes its parent's mean as `Q`.

use super::tree::{Node, arg_max};
use crate::machinery::score::seen_by;

pub fn select(parent: &Node, children: &[Node], weight: f32) -> Option<usize> {
    let first_play = seen_by(children[0].chooser, parent.chooser, parent.mean()?);
    let weight = weight * (parent.virtual_visits() as f32).sqrt();
    let score = |child: &Node| {
        let visits = child.virtual_visits() as f32;
        let mean = match child.virtual_visits() {
            0 => first_play,
            _ => (child.total as f32 - child.in_flight as f32) / visits,
        };
        mean + weight * child.prior / (1.0 + visits)
    };
    let open = children
        .iter()
        .enumerate()
        .filter(|(_, it)| it.is_selectable());
    arg_max(open.map(|(index, child)| (index, score(child))))
}
