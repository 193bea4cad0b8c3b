//! What a search found.

use std::fmt;
use std::time::Duration;

use game_core::{Bounds, Game, Guess, MarginBounds, Outcome, Player, Score};

use super::proof_error::ProofError;

/// What a position or a move is worth to the player to move: what is proven, and perhaps a guess.
///
/// It prints in words that name the player, since signs get misread.
///
/// ```
/// # use solvers::Value;
/// # use solvers::game_core::{Bounds, Outcome, Player, Score};
/// let value = Value::new(Player::Second, Bounds::exact(Score::loss_in(4)));
/// assert_eq!(value.outcome(), Some(Outcome::Win(Player::First)));
/// assert_eq!(value.to_string(), "the first player wins in 4 plies");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Value {
    /// The player to move, whose view the other fields take.
    pub player: Player,
    /// What is proven.
    pub bounds: Bounds,
    /// An opinion, where the outcome is not proven and the strategy has one.
    pub guess: Option<Guess>,
    /// What is proven of the final margin, from a strategy that plays for points.
    pub margin: Option<MarginBounds>,
}

impl Value {
    /// A value without a guess.
    pub const fn new(player: Player, bounds: Bounds) -> Self {
        Self {
            player,
            bounds,
            guess: None,
            margin: None,
        }
    }

    /// What `player`'s final `margin` proves. It says nothing of how long the game takes.
    pub fn of_margin(player: Player, margin: MarginBounds) -> Self {
        let least_score = |least: i32| match least {
            1.. => Score::SLOWEST_WIN,
            0 => Score::DRAW,
            _ => Bounds::UNKNOWN.lower(),
        };
        let bounds = Bounds::new(least_score(margin.lower()), -least_score(-margin.upper()));
        Self {
            margin: Some(margin),
            ..Self::new(player, bounds)
        }
    }

    /// Adds a guess, unless the outcome is proven.
    #[must_use]
    pub fn with_guess(self, guess: Guess) -> Self {
        Self {
            guess: (!self.is_proven()).then_some(guess),
            ..self
        }
    }

    /// How perfect play ends, if that is proven.
    pub fn outcome(&self) -> Option<Outcome> {
        self.bounds.outcome(self.player)
    }

    /// Whether the outcome is proven. Its distance may not be: see [`Self::score`].
    pub fn is_proven(&self) -> bool {
        self.outcome().is_some()
    }

    /// The outcome and its distance, if both are proven.
    pub fn score(&self) -> Option<Score> {
        self.bounds.score()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lower = self.bounds.lower();
        let upper = self.bounds.upper();
        match (self.outcome(), self.guess) {
            (Some(Outcome::Draw), _) => f.write_str("a draw"),
            (Some(outcome @ Outcome::Win(winner)), _) => {
                if let Some(margin) = self.margin {
                    let margin = if winner == self.player {
                        margin
                    } else {
                        -margin
                    };
                    return write!(f, "{outcome} by {margin}");
                }
                let slowest = if winner == self.player { lower } else { upper };
                let word = if lower == upper { "in" } else { "within" };
                match slowest.plies() {
                    None => write!(f, "{outcome}"),
                    Some(0) => write!(f, "the {winner} player has won"),
                    Some(1) => write!(f, "{outcome} in 1 ply"),
                    Some(plies) => write!(f, "{outcome} {word} {plies} plies"),
                }
            }
            (None, Some(guess)) => {
                let leader = if guess > Guess::EVEN {
                    self.player
                } else {
                    self.player.other()
                };
                match guess.expected().abs() {
                    ..0.05 => f.write_str("about even"),
                    lead @ ..0.25 => {
                        write!(f, "the {leader} player seems a little ahead, by {lead:.2}")
                    }
                    lead => write!(f, "the {leader} player seems well ahead, by {lead:.2}"),
                }
            }
            (None, None) if lower >= Score::DRAW => {
                write!(f, "unknown, but the {} player cannot lose", self.player)
            }
            (None, None) if upper <= Score::DRAW => {
                write!(f, "unknown, but the {} player cannot win", self.player)
            }
            (None, None) => f.write_str("unknown"),
        }
    }
}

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
            visits: Vec::new(),
            depth: 0,
            nodes: 0,
            time: Duration::ZERO,
            timed_out: false,
            error: None,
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
        Report {
            best_move: self.best_move.as_ref().map(&of_move),
            value: of_value(&self.value),
            known: self.known,
            line: self.line.iter().map(&of_move).collect(),
            moves: moves.map(|(mv, it)| (of_move(mv), of_value(it))).collect(),
            visits: visits.map(|(mv, it)| (of_move(mv), *it)).collect(),
            depth: self.depth,
            nodes: self.nodes,
            time: self.time,
            timed_out: self.timed_out,
            error: self.error,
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
        let mut values = self.moves.iter().map(|(_, value)| value);
        if is_impossible(&known) || is_impossible(&self.value) || values.any(is_impossible) {
            let values = self.moves.iter_mut().map(|(_, value)| value);
            for value in values.chain([&mut self.value]) {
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
