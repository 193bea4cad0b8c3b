//! How alpha-beta uses the transposition table.

use game_core::Game;

use super::eval::Eval;
use super::iteration::Iteration;
use super::parameters::{SHALLOW_DEPTH, SHALLOW_DEPTH_AMONG_THREADS};
use crate::machinery::hints::may_have_noisy_moves;
use crate::machinery::table::{Entry, Table, TableKey, TableView};

/// The stored depth of a solved result, which holds at any depth.
const SOLVED: u32 = 255;
/// The stored index for no move, or for one whose index does not fit in 13 bits.
const NO_MOVE: u32 = (1 << 13) - 1;

/// Searches from this depth on use the table. A last ply costs less than a probe, unless a
/// quiescence search follows it.
#[inline(always)]
pub fn table_depth<G: Game>() -> u32 {
    if may_have_noisy_moves::<G>() { 1 } else { 2 }
}

/// The result of searching one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    pub eval: Eval,
    /// The search did not fail low, so the true evaluation is no less.
    pub is_lower_bound: bool,
    /// The search did not fail high, so the true evaluation is no more.
    pub is_upper_bound: bool,
    pub depth: u32,
    /// Whether no guess went into it, so that it holds at any depth.
    pub is_solved: bool,
    /// The best move's index among the game's candidates.
    pub best_index: Option<u32>,
}

impl Stored {
    /// Whether this says all that a search to `depth` within the window would.
    #[inline]
    pub fn cuts_off(&self, depth: u32, alpha: Eval, beta: Eval) -> bool {
        let is_exact = self.is_lower_bound && self.is_upper_bound;
        let fails_high = self.is_lower_bound && self.eval >= beta;
        let fails_low = self.is_upper_bound && self.eval <= alpha;
        self.reaches(depth) && (is_exact || fails_high || fails_low)
    }

    #[inline]
    pub fn reaches(&self, depth: u32) -> bool {
        self.is_solved || self.depth >= depth
    }
}

/// One thread's access to the table. An entry's work is its depth, and its data are:
///
/// ```text
/// 31         19     18        17      16    15    0
/// | best index | selective | upper | lower | eval |
/// ```
pub struct Transpositions<'a> {
    table: &'a Table,
    /// The shallow table, then the main one.
    views: [TableView<'a>; 2],
    shallow_depth: u32,
    /// Whether proofs may rest on the game's keys.
    trusts_keys: bool,
    /// Whether this search may look at some lines less deeply.
    is_selective: bool,
}

impl<'a> Transpositions<'a> {
    pub fn new(iteration: &Iteration<'a>, thread: usize) -> Self {
        let table = iteration.table;
        Self {
            table,
            views: [table.shallow(thread), table.main()],
            shallow_depth: if iteration.in_progress.is_enabled() {
                SHALLOW_DEPTH_AMONG_THREADS
            } else {
                SHALLOW_DEPTH
            },
            trusts_keys: iteration.trusts_keys,
            is_selective: iteration.is_selective,
        }
    }

    /// Notes that results from now on may have missed a line, as after a draw by repetition.
    pub fn mark_selective(&mut self) {
        self.is_selective = true;
    }

    /// Whether a win or loss within the depth can have been missed.
    pub fn may_hide_wins(&self) -> bool {
        // Another position's guess, under a colliding hash, could hide one too.
        self.is_selective || !self.trusts_keys
    }

    /// The position's key, if a search of it to `depth` uses the table.
    #[inline(always)]
    pub fn key<G: Game>(&self, game: &G, depth: u32) -> Option<TableKey> {
        if depth < table_depth::<G>() {
            return None;
        }
        self.table.key(game.key()?)
    }

    #[inline]
    fn view(&self, depth: u32) -> &TableView<'a> {
        &self.views[usize::from(depth > self.shallow_depth)]
    }

    #[inline]
    pub fn prefetch(&self, key: TableKey, depth: u32) {
        self.view(depth).prefetch(key);
    }

    /// Looks up a position at `ply` that is to be searched to `depth`.
    #[inline(always)]
    pub fn probe(&self, key: TableKey, depth: u32, ply: usize) -> Option<Stored> {
        let Entry { data, work } = self.view(depth).probe(key)?;
        let eval = Eval((data as i16).into()).counted_from_root(ply);
        let is_solved = u32::from(work) == SOLVED;

        // Use only the move, not the bounds, of a proof under an untrusted hash, or of a selective
        // result in a full-width search.
        let is_unsafe = (is_solved || eval.is_decisive()) && !self.trusts_keys;
        let is_too_narrow = data >> 18 & 1 == 1 && !self.is_selective;
        let is_usable = !is_unsafe && !is_too_narrow;
        Some(Stored {
            eval,
            is_lower_bound: data >> 16 & 1 == 1 && is_usable,
            is_upper_bound: data >> 17 & 1 == 1 && is_usable,
            depth: work.into(),
            is_solved,
            best_index: Some(data >> 19).filter(|&index| index != NO_MOVE),
        })
    }

    pub fn store(&self, key: TableKey, stored: Stored, ply: usize) {
        let data = u32::from(stored.eval.counted_from(ply).0 as u16)
            | u32::from(stored.is_lower_bound) << 16
            | u32::from(stored.is_upper_bound) << 17
            | u32::from(self.is_selective && !stored.is_solved) << 18
            | stored.best_index.unwrap_or(NO_MOVE).min(NO_MOVE) << 19;
        let depth = if stored.is_solved {
            SOLVED
        } else {
            stored.depth.min(SOLVED - 1)
        };
        let entry = Entry {
            data,
            work: depth as u8,
        };
        // At the shallow table's greatest depth, store in the main one too, for the next iteration.
        self.view(stored.depth).store(key, entry);
        if stored.depth == self.shallow_depth {
            self.view(self.shallow_depth + 1).store(key, entry);
        }
    }
}
