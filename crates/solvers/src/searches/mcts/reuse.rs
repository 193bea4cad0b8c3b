//! Finds a new search's position in the tree of the last one.

use game_core::{Game, Key};

use super::cursor::play_nth;
use super::parameters::MAX_NODES_TO_FIND_ROOT;
use super::tree::Tree;
use crate::machinery::budget::Budget;
use crate::machinery::position::{Position, legal_moves};

/// The address of the shallowest expanded node whose position is `new`, which has `key`. The root
/// is at `old`.
pub fn find<G: Game>(tree: &Tree, old: G, new: &G, key: Key, budget: &Budget) -> Option<u32> {
    let mut position = Position::new(old);
    let mut has_key = |line: &[usize]| {
        position.unplay_to(0);
        for &index in line {
            if play_nth(&mut position, index).is_none() {
                return false;
            }
        }
        // Nodes store moves by index, so compare the moves too: two variants may share a key.
        let game = position.game();
        game.key() == Some(key)
            && game.turn() == new.turn()
            && legal_moves(game) == legal_moves(new)
    };
    breadth_first(tree, budget, &mut has_key)
}

/// The first expanded node whose line of move indices `is_wanted`.
fn breadth_first(
    tree: &Tree,
    budget: &Budget,
    is_wanted: &mut dyn FnMut(&[usize]) -> bool,
) -> Option<u32> {
    // Each node's address, with its parent's place in this list.
    let mut queue = vec![(tree.root, 0)];
    let mut line = Vec::new();
    for next in (0..MAX_NODES_TO_FIND_ROOT).take_while(|_| !budget.is_interrupted()) {
        let (address, _) = *queue.get(next)?;
        let children = tree.node(address).children()?;
        line.clear();
        let mut place = next;
        while place > 0 {
            line.push(tree.node(queue[place].0).move_index());
            place = queue[place].1;
        }
        line.reverse();
        if is_wanted(&line) {
            return Some(address);
        }
        for (address, child) in (children.first..).zip(tree.nodes(children)) {
            if child.children().is_some() {
                queue.push((address, next));
            }
        }
    }
    None
}
