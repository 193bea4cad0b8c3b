//! Lists a game's positions and their moves, breadth first.
//!
//! Most of the work is to *expand* a batch of waiting positions, which only reads, and so can run
//! on many threads. One thread then *merges* the batches in order. So no locks are needed, and the
//! numbering is the same on any number of threads.

use std::collections::VecDeque;
use std::ops::Range;

use game_core::{Game, Player};

use super::batch::Expansion;
use super::moves::Halt;
use super::parameters::BATCH_MOVES;
use super::store::{Graph, Queue, Scope};
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::memory::heap_bytes;
use crate::machinery::position::after;

/// The id of a game whose keys are exact.
pub fn exact_id<G: Game>(game: &G) -> Option<u128> {
    let key = game.symmetric_key()?;
    key.is_exact().then_some(key.bits())
}

pub struct Explorer<G> {
    pub graph: Graph,
    /// Positions may share an id if their movers have the same score.
    id: fn(&G) -> Option<u128>,
    /// The positions that have not been expanded, in the order of their numbers.
    waiting: VecDeque<G>,
}

/// The moves of some waiting positions, and the positions that they lead to which the graph lacks.
pub struct Batch<G> {
    expansion: Expansion,
    positions: Vec<G>,
}

impl<G> Batch<G> {
    /// How many positions were expanded.
    pub fn len(&self) -> usize {
        self.expansion.len()
    }
}

impl<G: Game> Explorer<G> {
    pub fn new(id: fn(&G) -> Option<u128>, scope: Scope) -> Self {
        let queue = Queue {
            capacity: 0,
            inline_bytes: size_of::<G>(),
            heap_bytes: heap_bytes::<G>(),
        };
        Self {
            graph: Graph::new(scope, queue),
            id,
            waiting: VecDeque::new(),
        }
    }

    /// Adds an unfinished position to explore from, unless the graph has it.
    pub fn add(&mut self, game: &G, budget: &Budget) -> Result<(), Halt> {
        let batch = Batch {
            expansion: Expansion::of_root((self.id)(game).ok_or(Halt::NoId)?),
            positions: vec![game.clone()],
        };
        self.merge(batch, budget)
    }

    /// Who moves in a waiting position.
    pub fn waiting_mover(&self, index: usize) -> Player {
        self.waiting[index].turn()
    }

    /// Lists the moves of the waiting positions in `range`, or of as many as `counter` allows.
    pub fn expand(
        &self,
        range: Range<usize>,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Batch<G>, Halt> {
        let budget = counter.budget();
        let is_complete = self.graph.scope.is_complete;
        let mut expansion = Expansion::default();
        let mut moves = Vec::new();

        // 1. Play every move, for its result or its id.
        with_cpu_features!(|| {
            for parent in range {
                if counter.count().is_err() {
                    break;
                }
                let mut game = self.waiting[parent].clone();
                let mover = game.turn();
                let first_move = moves.len();
                if is_complete {
                    for mv in game.moves() {
                        moves.push(mv);
                    }
                } else {
                    for candidate in game.candidates() {
                        moves.push(candidate.into_move());
                    }
                }
                for (count, mv) in moves[first_move..].iter().enumerate() {
                    budget.poll(count)?;
                    let undo = game.play(mv.clone());
                    if let Some(outcome) = game.outcome() {
                        expansion.add_ending(mover, outcome);
                    } else {
                        let id = (self.id)(&game).ok_or(Halt::NoId)?;
                        expansion.add_link(parent, id, game.turn() != mover);
                    }
                    game.unplay(undo);
                }
                expansion.end_position(is_complete);
            }
            Ok::<_, Halt>(())
        })?;

        // 2. Look the ids up, all together.
        expansion.look_up(&self.graph.index);

        // 3. Clone only the positions that are new.
        let mut positions = Vec::with_capacity(expansion.links.len());
        for link in &expansion.links {
            budget.poll(positions.len())?;
            positions.push(after(&self.waiting[link.parent], moves[link.mv].clone()));
        }
        Ok(Batch {
            expansion,
            positions,
        })
    }

    /// Adds the batch of the first waiting positions. After [`Halt::Full`], nothing has changed.
    pub fn merge(&mut self, batch: Batch<G>, budget: &Budget) -> Result<(), Halt> {
        let expanded = batch.len();
        self.graph.check_room_for(&batch.expansion)?;
        let reserved = self.waiting.try_reserve(batch.positions.len());
        reserved.map_err(|_| Halt::Full)?;
        self.graph.queue.capacity = self.waiting.capacity();

        let is_new = self.graph.append(batch.expansion, budget)?;
        let mut is_new = is_new.iter();
        for position in batch.positions {
            if is_new.next() == Some(&true) {
                self.waiting.push_back(position);
            }
        }
        for _ in 0..expanded {
            self.waiting.pop_front();
        }
        if self.waiting.len() < self.waiting.capacity() / 4 {
            self.waiting.shrink_to(2 * self.waiting.len() + BATCH_MOVES);
            self.graph.queue.capacity = self.waiting.capacity();
        }
        Ok(())
    }
}
