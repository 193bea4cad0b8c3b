//! What a search found.

use std::time::Duration;

use game_core::{Bounds, Game, MarginBounds, Score};

use super::proof_error::ProofError;
use super::value::Value;
use super::warning::Warning;

/// The result of a search, or of the part of it done so far.
///
/// Under any limits, `best_move` achieves the lower bound in `value`, and no move of `line` lets
/// the true score leave those bounds. For a [general game](crate::general), each value is the
/// players' [`Payoffs`](crate::general::Payoffs).
///
/// ```
/// use solvers::{Exact, Limits, Strategy};
///
/// let board: tictactoe::TicTacToe = "xx./oo./...:x".parse()?;
/// let report = Exact::new().analyze(&board, &Limits::new());
/// assert_eq!(report.best_move, Some((2, 0)));
/// assert_eq!(report.value.to_string(), "the first player wins in 1 ply");
/// assert_eq!(report.moves.len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report<M, V = Value> {
    /// A legal move, the best found. `None` only if the game is over, or it is chance's turn.
    pub best_move: Option<M>,
    /// What the position is worth to a player who makes `best_move`.
    pub value: V,
    /// All that is proven about the position, with or without a move that achieves it.
    ///
    /// It says more than `value` where a book or a hint gave a score, and the search for its move
    /// was cut short or not needed. Never show it beside `best_move`. A general game has no bounds.
    pub known: Bounds,
    /// The principal variation, starting with the best move, as far as the search can vouch for it.
    pub line: Vec<M>,
    /// Every legal move with its value, in the game's order. Empty unless asked for.
    pub moves: Vec<(M, V)>,
    /// The best few moves, each with its line and value. Empty unless
    /// [asked for](crate::Request::best_moves).
    ///
    /// The first begins with `best_move`, and the others follow as the search prefers them. MCTS
    /// prefers by visits, so its guesses need not fall in order.
    pub lines: Vec<Line<M, V>>,
    /// From MCTS, every legal move with the simulations that began with it, in the game's order.
    /// Empty from other searches, and where there was no search.
    pub visits: Vec<(M, u32)>,
    /// How many plies deep the search got; for MCTS, the length of `line`.
    pub depth: u32,
    /// The work done, in the units of [`Limits::nodes`](crate::Limits::nodes).
    pub nodes: u64,
    /// The wall-clock time taken.
    pub time: Duration,
    /// Whether the clock ended the search, so that the same seed may give another result.
    ///
    /// A default budget has a clock too, which a slow game or a busy machine can run into.
    pub timed_out: bool,
    /// Why no more can be proven, if the cause is not a limit. The rest of the report is still
    /// true.
    pub error: Option<ProofError>,
    /// Why the guess is worth little, and the cure. Show it to the game's author.
    pub warning: Option<Warning>,
}

/// One of the best few moves, with the play that is expected to follow.
///
/// No move of the line lets the true score leave the bounds in `value`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line<M, V = Value> {
    /// The move, and the play after it as far as the search can vouch for that. Never empty.
    pub moves: Vec<M>,
    /// What the first move is worth to the player who makes it.
    pub value: V,
}

impl<M, V> Line<M, V> {
    /// A line for the report of a strategy of your own.
    pub const fn new(moves: Vec<M>, value: V) -> Self {
        Self { moves, value }
    }
}

impl<M: Clone, V> Report<M, V> {
    pub(crate) fn without_work(best_move: Option<M>, value: V, known: Bounds) -> Self {
        let line = best_move.iter().cloned().collect();
        Self {
            best_move,
            value,
            known,
            line,
            moves: Vec::new(),
            lines: Vec::new(),
            visits: Vec::new(),
            depth: 0,
            nodes: 0,
            time: Duration::ZERO,
            timed_out: false,
            error: None,
            warning: None,
        }
    }

    /// The same report with its moves as another type, as for a game that wraps another.
    pub fn map_moves<N>(&self, convert: impl Fn(&M) -> N) -> Report<N, V>
    where
        V: Copy,
    {
        self.map(convert, |&value| value)
    }

    /// The same report with its moves and its values as other types.
    pub fn map<N, W>(&self, of_move: impl Fn(&M) -> N, of_value: impl Fn(&V) -> W) -> Report<N, W> {
        let moves = self.moves.iter();
        let visits = self.visits.iter();
        let of_moves = |moves: &[M]| moves.iter().map(&of_move).collect();
        let of_line = |it: &Line<M, V>| Line::new(of_moves(&it.moves), of_value(&it.value));
        Report {
            best_move: self.best_move.as_ref().map(&of_move),
            value: of_value(&self.value),
            known: self.known,
            line: of_moves(&self.line),
            moves: moves.map(|(mv, it)| (of_move(mv), of_value(it))).collect(),
            lines: self.lines.iter().map(of_line).collect(),
            visits: visits.map(|(mv, it)| (of_move(mv), *it)).collect(),
            depth: self.depth,
            nodes: self.nodes,
            time: self.time,
            timed_out: self.timed_out,
            error: self.error,
            warning: self.warning,
        }
    }
}

impl<M: Clone> Report<M> {
    /// A report of a move and a value, with no work recorded. Your own strategies start from it.
    pub fn new(best_move: Option<M>, value: Value) -> Self {
        Self::without_work(best_move, value, value.bounds)
    }

    /// If any bounds contradict each other, resets all to unknown and sets the error.
    pub(crate) fn check_consistency(&mut self) {
        let is_impossible = |value: &Value| {
            let margin = value.margin.unwrap_or(MarginBounds::UNKNOWN);
            value.bounds.lower() > value.bounds.upper() || margin.lower() > margin.upper()
        };
        let known = Value::new(self.value.player, self.known);
        let of_lines = self.lines.iter().map(|line| &line.value);
        let mut values = self.moves.iter().map(|(_, value)| value).chain(of_lines);
        if is_impossible(&known) || is_impossible(&self.value) || values.any(is_impossible) {
            let values = self.moves.iter_mut().map(|(_, value)| value);
            let of_lines = self.lines.iter_mut().map(|line| {
                line.moves.truncate(1);
                &mut line.value
            });
            for value in values.chain(of_lines).chain([&mut self.value]) {
                value.bounds = Bounds::UNKNOWN;
                value.margin = value.margin.and(Some(MarginBounds::UNKNOWN));
            }
            self.known = Bounds::UNKNOWN;
            self.line.truncate(1);
            self.error = Some(ProofError::Contradiction);
        }
    }

    /// The report that every strategy gives for a finished game; `None` if `game` goes on.
    pub fn of_finished<G: Game<Move = M>>(game: &G) -> Option<Self> {
        let score = Score::of(game.outcome()?, game.turn());
        Some(Self::new(
            None,
            Value::new(game.turn(), Bounds::exact(score)),
        ))
    }
}
