//! Lists a game's positions and their moves, breadth first.
//!
//! Most of the work is to *expand* a batch of waiting positions, which only reads, and so can run
//! on many threads. One thread then *absorbs* the batches in order. So no locks are needed, and the
//! numbering is the same on any number of threads.

use std::collections::VecDeque;
use std::ops::Range;

use game_core::{Candidate, Game, Outcome, Player};

use super::index::Index;
use super::moves::{Edge, Ending, Halt, Moves, Node};
use super::retrograde::BYTES_PER_POSITION;
use crate::machinery::budget::{Budget, NodeCounter};
use crate::machinery::cpu::with_cpu_features;
use crate::machinery::memory::{GrowthWatch, heap_bytes};
use crate::machinery::position::after;

/// A batch has about this many moves, so that it stays in the CPU's cache.
const BATCH_MOVES: usize = 8_192;
/// Positions in a batch until the branching factor has been measured.
const FIRST_BATCH: usize = 16;

/// Which positions a graph has, and how they are told apart.
pub struct Scope<G> {
    /// Positions may share an id if their movers have the same score.
    pub id: fn(&G) -> Option<u128>,
    /// Whether to follow every move, or only those that the start's score may depend on.
    pub is_complete: bool,
    pub max_bytes: usize,
}

/// The id of a game whose keys are exact.
pub fn exact_id<G: Game>(game: &G) -> Option<u128> {
    let key = game.symmetric_key()?;
    key.is_exact().then_some(key.bits())
}

pub struct Explorer<G> {
    scope: Scope<G>,
    pub index: Index,
    /// The moves of the expanded positions, which have the lowest numbers.
    pub moves: Moves,
    /// The rest of the positions, in the order of their numbers.
    waiting: VecDeque<G>,
    batch_len: usize,
    growth: GrowthWatch,
}

/// The moves of some waiting positions.
pub struct Batch<G> {
    /// Edges to positions that the index lacks have no number yet.
    moves: Moves,
    /// The ids of those new positions. `new_positions` has each one, with its edge's index if kept.
    new_ids: Vec<u128>,
    new_positions: Vec<(Option<usize>, G)>,
    moves_played: usize,
}

impl<G> Batch<G> {
    /// How many positions were expanded.
    pub fn len(&self) -> usize {
        self.moves.nodes.len()
    }
}

/// A move to an unfinished position.
struct Step<M> {
    parent: usize,
    mv: M,
    edge: Option<usize>,
}

impl<G: Game> Explorer<G> {
    pub fn new(scope: Scope<G>) -> Self {
        Self {
            scope,
            index: Index::EMPTY,
            moves: Moves::default(),
            waiting: VecDeque::new(),
            batch_len: FIRST_BATCH,
            growth: GrowthWatch::default(),
        }
    }

    /// Adds an unfinished position to explore from, unless the graph has it.
    pub fn add(&mut self, game: &G, budget: &Budget) -> Result<(), Halt> {
        let batch = Batch {
            moves: Moves::default(),
            new_ids: vec![(self.scope.id)(game).ok_or(Halt::NoId)?],
            new_positions: vec![(None, game.clone())],
            moves_played: 0,
        };
        self.absorb(batch, budget)
    }

    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Who moves in each of the waiting positions.
    pub fn waiting_movers(&self) -> impl Iterator<Item = Player> {
        self.waiting.iter().map(Game::turn)
    }

    /// The waiting positions, cut into batches.
    pub fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<G> {
        let waiting = self.waiting.len();
        let len = self.batch_len;
        (0..waiting)
            .step_by(len)
            .map(move |start| start..waiting.min(start + len))
    }

    /// Lists the moves of the waiting positions in `range`, or of as many as `counter` allows.
    pub fn expand(
        &self,
        range: Range<usize>,
        counter: &mut NodeCounter<'_>,
    ) -> Result<Batch<G>, Halt> {
        let mut batch = Batch {
            moves: Moves::default(),
            new_ids: Vec::new(),
            new_positions: Vec::new(),
            moves_played: 0,
        };
        let mut steps = Vec::new();
        let mut ids = Vec::new();
        let mut listed = Vec::new();

        // 1. Play every move, for its result or its id.
        let budget = counter.budget();
        with_cpu_features(
            #[inline(always)]
            || {
                for parent in range.take_while(|_| counter.count().is_ok()) {
                    let mut game = self.waiting[parent].clone();
                    let mover = game.turn();
                    if self.scope.is_complete {
                        listed.extend(game.moves());
                    } else {
                        listed.extend(game.candidates().map(Candidate::into_move));
                    }
                    batch.moves_played += listed.len();
                    let first_step = steps.len();
                    let first_edge = batch.moves.edges.len();
                    let mut ending = Ending::Loss;
                    for (count, mv) in listed.drain(..).enumerate() {
                        budget.poll(count)?;
                        let undo = game.play(mv.clone());
                        if let Some(outcome) = game.outcome() {
                            ending = ending.max(ending_for(mover, outcome));
                        } else {
                            ids.push((self.scope.id)(&game).ok_or(Halt::NoId)?);
                            let edge = Some(batch.moves.edges.len());
                            steps.push(Step { parent, mv, edge });
                            batch.moves.edges.push(Edge::from(game.turn() != mover));
                        }
                        game.unplay(undo);
                    }
                    if ending == Ending::Win {
                        batch.moves.edges.truncate(first_edge);
                        steps[first_step..].iter_mut().for_each(|it| it.edge = None);
                        if !self.scope.is_complete {
                            steps.truncate(first_step);
                            ids.truncate(first_step);
                        }
                    }
                    let degree = batch.moves.edges.len() - first_edge;
                    batch.moves.nodes.push(Node::new(ending, degree));
                }
                Ok::<_, Halt>(())
            },
        )?;

        // 2. Look the ids up, all together.
        let mut missing = Vec::new();
        self.index
            .find_all(&ids, |place, number| match (number, steps[place].edge) {
                (Some(number), Some(edge)) => batch.moves.edges[edge] |= number << 1,
                (Some(_), None) => {}
                (None, _) => missing.push(place),
            });

        // 3. Clone only the positions that are new.
        for (count, place) in missing.into_iter().enumerate() {
            budget.poll(count)?;
            let step = &steps[place];
            let child = after(&self.waiting[step.parent], step.mv.clone());
            batch.new_ids.push(ids[place]);
            batch.new_positions.push((step.edge, child));
        }
        Ok(batch)
    }

    /// Adds the batch of the first waiting positions. After [`Halt::Full`], nothing has changed.
    pub fn absorb(&mut self, mut batch: Batch<G>, budget: &Budget) -> Result<(), Halt> {
        let more = batch.new_ids.len();
        let wide = batch.new_ids.iter().any(|id| id >> 64 != 0);
        let bytes = self.bytes_with(more, wide);
        let bytes = bytes.saturating_add(batch.moves.bytes());
        if bytes > self.scope.max_bytes || !self.growth.allows(bytes) {
            return Err(Halt::Full);
        }
        self.waiting.try_reserve(more).map_err(|_| Halt::Full)?;
        self.moves.reserve_for(&batch.moves)?;
        self.index.reserve(more, wide, budget)?;

        let expanded = batch.len();
        let mut next = self.index.len() as u32;
        let numbers = self.index.insert_all(&batch.new_ids);
        for (number, (edge, position)) in numbers.into_iter().zip(batch.new_positions) {
            if let Some(edge) = edge {
                batch.moves.edges[edge] |= number << 1;
            }
            if number == next {
                self.waiting.push_back(position);
                next += 1;
            }
        }
        self.moves.nodes.append(&mut batch.moves.nodes);
        self.moves.edges.append(&mut batch.moves.edges);
        self.waiting.drain(..expanded);
        if self.waiting.len() < self.waiting.capacity() / 4 {
            self.waiting.shrink_to(2 * self.waiting.len() + BATCH_MOVES);
        }
        if let Some(len) = (BATCH_MOVES * expanded).checked_div(batch.moves_played) {
            self.batch_len = len.max(1);
        }
        Ok(())
    }

    /// The memory in use, with what solving will need.
    pub fn bytes(&self) -> usize {
        self.bytes_with(0, false)
    }

    /// The memory left under the cap.
    pub fn spare_bytes(&self) -> usize {
        self.scope.max_bytes.saturating_sub(self.bytes())
    }

    fn bytes_with(&self, more: usize, wide: bool) -> usize {
        let waiting = self.waiting.len() + more;
        let mut places = self.waiting.capacity();
        if waiting > places {
            places = waiting.max(2 * places);
        }
        // An incomplete graph is solved once for each player.
        let solutions = if self.scope.is_complete { 1 } else { 2 };
        [
            self.index.bytes_with(more, wide),
            self.moves.bytes(),
            places.saturating_mul(size_of::<G>()),
            waiting.saturating_mul(heap_bytes::<G>()),
            (self.index.len() + more).saturating_mul(solutions * BYTES_PER_POSITION),
        ]
        .into_iter()
        .fold(0, usize::saturating_add)
    }
}

#[inline]
fn ending_for(mover: Player, outcome: Outcome) -> Ending {
    match outcome {
        Outcome::Win(winner) if winner == mover => Ending::Win,
        Outcome::Win(_) => Ending::Loss,
        Outcome::Draw => Ending::Draw,
    }
}
