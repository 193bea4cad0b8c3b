//! Retrograde analysis (Thompson, "Retrograde analysis of certain endgames", 1986).
//!
//! Round `n` finds the positions that are won or lost in `n` plies. A position is won once one of
//! its moves wins, and lost once the last of them loses. What is never decided is drawn.
//!
//! Each round propagates the last round's results to the undecided (*open*) positions. A *sweep*
//! does so by scanning all their edges, which needs no extra memory and runs on every thread. When
//! sweeps stop deciding much, the remaining edges are reversed into predecessor lists, and a round
//! then costs only what it decides.

use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering::Relaxed};

use game_core::Score;
use game_support::pool::Workers;

use super::index::allocate;
use super::moves::{Edge, Ending, Halt, Moves};
use super::parameters::{BLOCK, POOR_SWEEPS, POOR_YIELD};
use super::store::Graph;
use crate::machinery::budget::Budget;
use crate::machinery::memory::ZeroedArray;

/// A [`Score`] that can count any distance, so that the best move always makes progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i32);

impl Rank {
    pub fn of_finished(score: Score) -> Self {
        Self(i32::from(score.rank().signum()) * i32::MAX)
    }

    /// The same result seen from one move earlier.
    pub fn delayed(self) -> Self {
        Self(self.0 - self.0.signum())
    }

    pub fn score(self) -> Score {
        let plies = (i32::MAX - self.0.abs()) as u32;
        match self.0 {
            0 => Score::DRAW,
            1.. => Score::win_in(plies),
            _ => Score::loss_in(plies),
        }
    }
}

impl std::ops::Neg for Rank {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// For each position, its mover's [`Rank`] once it is decided. Until then, and for a draw, it holds
/// the number of moves that are not known to lose.
#[derive(Clone)]
pub struct Solution(ZeroedArray<AtomicU32>);

impl Solution {
    pub fn rank(&self, number: usize) -> Rank {
        let state = self.0[number].load(Relaxed);
        Rank(if is_open(state) { 0 } else { state as i32 })
    }

    #[inline]
    fn open_moves(&self, number: usize) -> Option<u32> {
        Some(self.0[number].load(Relaxed)).filter(|&state| is_open(state))
    }

    /// Records that a move `wins`, or else that `open` moves are not yet known to lose. If that
    /// decides the position, returns the edge into it that is now a winning move.
    #[inline]
    fn update(&self, number: usize, wins: bool, open: u32, plies: u32) -> Option<Edge> {
        let won = i32::MAX as u32 - plies;
        let state = match (wins, open) {
            (true, _) => won,
            (false, 0) => won.wrapping_neg(),
            (false, _) => open,
        };
        self.0[number].store(state, Relaxed);
        (wins || open == 0).then_some((number as u32) << 1 | Edge::from(!wins))
    }
}

#[inline]
fn is_open(state: u32) -> bool {
    state < 1 << 30
}

/// A bitset of the edges that the last round made winning. The other edge to the same position,
/// `edge ^ 1`, has become losing.
struct WinningEdges(ZeroedArray<AtomicU64>);

impl WinningEdges {
    #[inline]
    fn has(&self, edge: Edge) -> bool {
        self.0[edge as usize / 64].load(Relaxed) >> (edge % 64) & 1 == 1
    }

    /// Threads write to different blocks, and so to different words.
    #[inline]
    fn add(&self, edge: Edge) {
        let word = &self.0[edge as usize / 64];
        word.store(word.load(Relaxed) | 1 << (edge % 64), Relaxed);
    }

    fn clear(&self) {
        self.0.iter().for_each(|word| word.store(0, Relaxed));
    }
}

/// Solves a graph, and calls `on_round` with the plies reached and the positions decided.
///
/// `frontier` has a flag for each unexpanded position, in the order of their numbers: whether to
/// take it as won in one ply, or as lost. Memory left under the cap may be used to go faster.
pub fn solve(
    graph: &Graph,
    frontier: &[bool],
    workers: &Workers,
    budget: &Budget,
    on_round: &mut dyn FnMut(u32, usize),
) -> Result<Solution, Halt> {
    let moves = &graph.moves;
    let len = moves.nodes.len() + frontier.len();
    let mut analysis = Analysis {
        moves,
        budget,
        solution: Solution(allocate(len)?),
        block_starts: Vec::new(),
        plies: 1,
    };
    let mut won = WinningEdges(allocate(len.div_ceil(32))?);
    let mut next_won = WinningEdges(allocate(len.div_ceil(32))?);

    // 1. Decide the positions that are won or lost in one ply.
    let mut decided = analysis.begin(frontier, &won)?;
    let mut newly_decided = decided;
    let mut poor_sweeps = 0;
    while newly_decided > 0 {
        // 2. Sweep the open positions for those that are decided one ply later.
        on_round(analysis.plies, decided);
        let open_edges;
        (newly_decided, open_edges) = analysis.sweep(&won, &next_won, workers)?;
        std::mem::swap(&mut won, &mut next_won);
        next_won.clear();
        decided += newly_decided;

        // 3. Once sweeps decide little, finish with predecessor lists if they fit.
        poor_sweeps += usize::from(newly_decided < (len - decided) / POOR_YIELD);
        let reversed_bytes = (open_edges + 2 * len - decided).saturating_mul(size_of::<Edge>());
        if poor_sweeps >= POOR_SWEEPS
            && reversed_bytes <= graph.spare_bytes()
            && let Some(parents) = analysis.reverse(&won, open_edges)
        {
            analysis.follow_parents(&parents, &won, decided, on_round)?;
            return Ok(analysis.solution);
        }
    }
    on_round(analysis.plies - 1, decided);
    Ok(analysis.solution)
}

struct Analysis<'a> {
    moves: &'a Moves,
    budget: &'a Budget,
    solution: Solution,
    /// Where the edges of each block begin.
    block_starts: Vec<usize>,
    /// The number of the latest round.
    plies: u32,
}

/// The edges of the open positions, each from its child back to its parent.
struct Parents {
    /// Where each child's edges begin, and last where they all end.
    starts: ZeroedArray<AtomicU32>,
    edges: ZeroedArray<AtomicU32>,
}

impl Analysis<'_> {
    /// The first round. Returns how many positions it decides.
    fn begin(&mut self, frontier: &[bool], won: &WinningEdges) -> Result<usize, Halt> {
        let mut start = 0;
        for block in self.moves.nodes.chunks(BLOCK) {
            self.block_starts.push(start);
            start += block.iter().map(|node| node.degree()).sum::<usize>();
        }
        // A draw at once is a move that never loses.
        let expanded = self.moves.nodes.iter().map(|node| {
            let open = node.degree() as u32 + u32::from(node.ends_in(Ending::Draw));
            (node.ends_in(Ending::Win), open)
        });
        let assumed = frontier.iter().map(|&wins| (wins, 0));
        let mut decided = 0;
        for (number, (wins, open)) in expanded.chain(assumed).enumerate() {
            self.budget.poll_every(BLOCK, number)?;
            if let Some(edge) = self.solution.update(number, wins, open, 1) {
                won.add(edge);
                decided += 1;
            }
        }
        Ok(decided)
    }

    /// Calls `visit` with each open position of a block, its open moves and its edges.
    #[inline]
    fn for_open_in(&self, block: usize, mut visit: impl FnMut(usize, u32, &[Edge])) {
        let mut start = self.block_starts[block];
        let nodes = self.moves.nodes[block * BLOCK..].iter().take(BLOCK);
        for (number, node) in (block * BLOCK..).zip(nodes) {
            if let Some(open) = self.solution.open_moves(number) {
                visit(number, open, &self.moves.edges[start..][..node.degree()]);
            }
            start += node.degree();
        }
    }

    /// One round. Returns how many positions it decides, and the edges of those left open.
    fn sweep(
        &mut self,
        won: &WinningEdges,
        next: &WinningEdges,
        workers: &Workers,
    ) -> Result<(usize, usize), Halt> {
        self.plies += 1;
        let all_decided = AtomicUsize::new(0);
        let all_open_edges = AtomicUsize::new(0);
        workers.for_each(self.block_starts.len(), &|block| {
            if self.budget.is_interrupted() {
                return;
            }
            let mut decided = 0;
            let mut open_edges = 0;
            self.for_open_in(block, |number, mut open, edges| {
                let mut wins = false;
                for &edge in edges {
                    wins |= won.has(edge);
                    open -= u32::from(won.has(edge ^ 1));
                }
                if let Some(edge) = self.solution.update(number, wins, open, self.plies) {
                    next.add(edge);
                    decided += 1;
                } else {
                    open_edges += edges.len();
                }
            });
            all_decided.fetch_add(decided, Relaxed);
            all_open_edges.fetch_add(open_edges, Relaxed);
        });
        self.budget.check()?;
        Ok((all_decided.into_inner(), all_open_edges.into_inner()))
    }

    /// A counting sort of the open positions' edges by child. `None` without the memory or time.
    fn reverse(&self, won: &WinningEdges, open_edges: usize) -> Option<Parents> {
        u32::try_from(open_edges).ok()?;
        let starts: ZeroedArray<AtomicU32> = allocate(self.solution.0.len() + 1).ok()?;
        let edges: ZeroedArray<AtomicU32> = allocate(open_edges).ok()?;
        let add = |child: Edge, step: i32| {
            let start = &starts[child as usize / 2];
            start.store(start.load(Relaxed).wrapping_add_signed(step), Relaxed);
            start.load(Relaxed)
        };
        self.for_each_live_edge(won, |_, edge| _ = add(edge, 1))?;
        let mut end = 0;
        for start in starts.iter() {
            end += start.load(Relaxed);
            start.store(end, Relaxed);
        }
        self.for_each_live_edge(won, |parent, edge| {
            edges[add(edge, -1) as usize].store(parent << 1 | edge & 1, Relaxed);
        })?;
        Some(Parents { starts, edges })
    }

    /// Calls `visit(parent, edge)` for each edge of an open position whose child is open or was
    /// decided in the last round.
    fn for_each_live_edge(
        &self,
        won: &WinningEdges,
        mut visit: impl FnMut(u32, Edge),
    ) -> Option<()> {
        for block in 0..self.block_starts.len() {
            self.budget.check().ok()?;
            self.for_open_in(block, |parent, _, edges| {
                for &edge in edges {
                    let is_open = self.solution.open_moves(edge as usize / 2).is_some();
                    if is_open || won.has(edge) || won.has(edge ^ 1) {
                        visit(parent as u32, edge);
                    }
                }
            });
        }
        Some(())
    }

    /// All the remaining rounds.
    fn follow_parents(
        &mut self,
        parents: &Parents,
        won: &WinningEdges,
        mut decided: usize,
        on_round: &mut dyn FnMut(u32, usize),
    ) -> Result<(), Halt> {
        let all_edges = 0..2 * self.solution.0.len() as Edge;
        let mut winning: Vec<_> = all_edges.filter(|&edge| won.has(edge)).collect();
        while !winning.is_empty() {
            on_round(self.plies, decided);
            self.plies += 1;
            for (count, edge) in std::mem::take(&mut winning).into_iter().enumerate() {
                self.budget.poll_every(BLOCK, count)?;
                let [start, end] = [0, 1].map(|next| &parents.starts[edge as usize / 2 + next]);
                let range = start.load(Relaxed) as usize..end.load(Relaxed) as usize;
                for back in parents.edges[range].iter().map(|it| it.load(Relaxed)) {
                    let parent = back as usize / 2;
                    if let Some(open) = self.solution.open_moves(parent) {
                        let wins = back & 1 == edge & 1;
                        winning.extend(self.solution.update(parent, wins, open - 1, self.plies));
                    }
                }
            }
            decided += winning.len();
        }
        Ok(())
    }
}
