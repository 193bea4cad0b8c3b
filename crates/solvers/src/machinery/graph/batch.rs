//! Turns the moves of a batch of positions into edges.

use game_core::{Outcome, Player};

use super::index::Index;
use super::moves::{Edge, Ending, Moves, Node};

/// A move to an unfinished position.
#[derive(Clone, Copy)]
pub struct Link {
    /// The parent's index among the waiting positions.
    pub parent: usize,
    /// The move's index among all those of the batch.
    pub mv: usize,
    /// The index of its edge; `None` if the parent is won at once, and so keeps no edges.
    pub edge: Option<usize>,
}

/// The part of a batch that holds no position.
#[derive(Default)]
pub struct Expansion {
    pub moves: Moves,
    pub moves_played: usize,
    /// The moves whose edges have no position number yet, and the ids that they lead to.
    pub links: Vec<Link>,
    pub ids: Vec<u128>,
    /// For the current position: its first link, and its best move that ends the game.
    first_link: usize,
    ending: Ending,
}

impl Expansion {
    /// A position that no move leads to.
    pub fn of_root(id: u128) -> Self {
        Self {
            ids: vec![id],
            ..Self::default()
        }
    }

    /// How many positions were expanded.
    pub fn len(&self) -> usize {
        self.moves.nodes.len()
    }

    /// Adds a move of the current position that ends the game.
    #[inline]
    pub fn add_ending(&mut self, mover: Player, outcome: Outcome) {
        self.moves_played += 1;
        self.ending = self.ending.max(match outcome {
            Outcome::Win(winner) if winner == mover => Ending::Win,
            Outcome::Win(_) => Ending::Loss,
            Outcome::Draw => Ending::Draw,
        });
    }

    /// Adds a move of the current position to the unfinished position `id`.
    pub fn add_link(&mut self, parent: usize, id: u128, turn_changes: bool) {
        self.links.push(Link {
            parent,
            mv: self.moves_played,
            edge: Some(self.moves.edges.len()),
        });
        self.moves_played += 1;
        self.ids.push(id);
        self.moves.edges.push(Edge::from(turn_changes));
    }

    /// Ends the current position. If it is won at once, only a complete graph needs its children.
    pub fn end_position(&mut self, is_complete: bool) {
        let ending = std::mem::take(&mut self.ending);
        let links = &mut self.links[self.first_link..];
        let mut degree = links.len();
        if ending == Ending::Win {
            self.moves.edges.truncate(self.moves.edges.len() - degree);
            degree = 0;
            for link in links {
                link.edge = None;
            }
            if !is_complete {
                self.links.truncate(self.first_link);
                self.ids.truncate(self.first_link);
            }
        }
        self.moves.nodes.push(Node::new(ending, degree));
        self.first_link = self.links.len();
    }

    /// Numbers the edges to positions that `index` has, and keeps the links of the rest.
    pub fn look_up(&mut self, index: &Index) {
        let links = std::mem::take(&mut self.links);
        let ids = std::mem::take(&mut self.ids);
        index.find_all(&ids, |place, number| {
            if let Some(number) = number {
                self.moves.set_target(links[place].edge, number);
            } else {
                self.links.push(links[place]);
                self.ids.push(ids[place]);
            }
        });
    }
}
