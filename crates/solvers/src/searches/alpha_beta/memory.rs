//! What a thread keeps between nodes, iterations and searches.

use game_core::{Bounds, Player};

use super::eval::Eval;
use super::history::{History, Killers, MoveId};
use super::selectivity::Volatility;
use crate::machinery::move_list::SpareLists;
use crate::machinery::table::TableKey;

/// A move, with the mover's bounds from its preview.
pub struct Child<M> {
    pub mv: M,
    pub bounds: Bounds,
    pub id: MoveId,
}

impl<M> Child<M> {
    /// A move that the history heuristic leaves alone.
    pub fn new(mv: M, bounds: Bounds) -> Self {
        let id = MoveId::NONE;
        Self { mv, bounds, id }
    }
}

/// A child's static evaluation and table key, for move ordering.
pub struct ChildEval {
    /// For the player who makes the move.
    pub eval: Eval,
    /// The position after it, and the player to move there.
    pub key: Option<(TableKey, Player)>,
}

impl ChildEval {
    pub const NONE: Self = Self {
        eval: Eval::DRAW,
        key: None,
    };
}

/// What the search knows of the position at one ply of the current line.
#[derive(Clone, Copy)]
pub struct Ply {
    pub follows_null_move: bool,
    /// For the first player.
    pub static_eval: Option<Eval>,
}

impl Ply {
    const UNVISITED: Self = Self {
        follows_null_move: false,
        static_eval: None,
    };

    #[inline]
    pub fn begin(&mut self, follows_null_move: bool) {
        *self = Self {
            follows_null_move,
            static_eval: None,
        };
    }
}

/// What searches have learnt about the game, which is worth keeping from move to move.
#[derive(Clone)]
pub struct Experience {
    pub history: History,
    pub volatility: Volatility,
}

impl Experience {
    pub const NONE: Self = Self {
        history: History::new(),
        volatility: Volatility::new(),
    };
}

/// What a thread keeps from one iteration to the next.
pub struct Memory<M> {
    pub killers: Killers<M>,
    pub experience: Experience,
    pub plies: Vec<Ply>,
    pub lists: SpareLists<Child<M>>,
    /// A buffer for the children of one node.
    pub child_evals: Vec<ChildEval>,
    /// The triangular table of principal variations: each ply's best line, last move first.
    pub lines: Vec<Vec<M>>,
}

impl<M: Clone + Eq> Memory<M> {
    pub const fn new(experience: Experience) -> Self {
        Self {
            killers: Killers::new(),
            experience,
            plies: Vec::new(),
            lists: SpareLists::new(),
            child_evals: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// Makes room for lines of this many plies.
    pub fn reserve(&mut self, plies: usize) {
        self.killers.reserve(plies + 1);
        self.plies.resize(plies + 1, Ply::UNVISITED);
        self.lines.resize_with(plies + 1, Vec::new);
    }

    /// Makes `mv`, and then the best line after it, the best line at `ply`.
    #[cold]
    pub fn extend_line(&mut self, ply: usize, mv: &M) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv.clone());
    }
}
