//! The laws, and the report of a broken one.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Something that solvers rely on. [`Failure`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// No method panics on a legal move or a reachable position.
    NoPanic,
    /// `unplay` restores everything.
    Unplay,
    /// `is_legal` and `outcome` agree with `moves` and `winner`.
    LegalMoves,
    /// No move is listed twice.
    DistinctMoves,
    /// The same position lists its moves in the same order.
    RepeatableOrder,
    /// Random games end.
    GamesEnd,
    /// Moves and positions round-trip through text.
    Text,
    /// Equal exact keys have the same player to move and equal futures. No key, not even a hash,
    /// leaves out history that the rules use.
    Key,
    /// Equal exact symmetric keys have the same player to move and equal scores.
    SymmetricKey,
    /// Equal stable ids have equal scores.
    StableId,
    /// The bounds hold.
    Bounds,
    /// Candidates are distinct legal moves, and keep a best one.
    Candidates,
    /// A candidate's preview is true of the position after it.
    Preview,
    /// Batched playouts match plain ones.
    Playouts,
    /// Move indices are below 65,536, differ within a position, and are given for all or none.
    MoveIndex,
    /// Noisy moves are distinct legal moves.
    NoisyMoves,
    /// `is_threatened` depends only on the position.
    Threatened,
    /// A null move changes the turn and the key, and `unplay` takes it back.
    NullMove,
    /// Random moves are legal, repeatable and uniform.
    RandomMove,
    /// A finished game's margin has the sign of its result.
    Margin,
    /// The bounds on the margin hold.
    MarginBounds,
    /// The candidates for the margin are distinct legal moves, and keep a best one.
    MarginCandidates,
    /// Positions with equal exact gain keys have the same future gain in margin for the mover.
    GainKey,
    /// An estimate of the margin is a finite number.
    MarginEstimate,
    /// The board keeps its size, each cell is below the number of states, and `write_cells` agrees.
    Cells,
    /// Each mirror image plays like the position itself.
    MirrorImages,
    /// A general game has a constant 1 to 8 players in constant teams, and each turn is a player's or chance's.
    Players,
    /// An unfinished general game has a move, or a chance outcome whose weight is not zero.
    Progress,
    /// A general game's payoffs, rewards and heuristic values are finite.
    Payoffs,
    /// A general game's random outcomes come in proportion to their weights.
    RandomOutcome,
    /// A move's clicks are cells of the diagram.
    Clicks,
    /// What the mover has seen decides their legal moves.
    CompleteView,
    /// Views and shown moves leave hidden what should be.
    Secrecy,
    /// `resample` keeps the mover's turn, view and legal moves.
    Resample,
}

impl Law {
    /// The law in words, and where to look when it is broken.
    #[expect(clippy::too_many_lines, reason = "it is one table")]
    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NoPanic => (
                "nothing panics",
                "the panic's location above; `moves` may list a move that `play` cannot make",
            ),
            Self::Unplay => (
                "`unplay` restores everything",
                "each field that `play` changes, and whether `Undo` holds enough \
                 to change it back",
            ),
            Self::LegalMoves => (
                "listed moves are legal",
                "your overrides of `is_legal` and `outcome`",
            ),
            Self::DistinctMoves => (
                "moves are distinct",
                "`moves`, and whether `Move`'s `Eq` tells all moves apart",
            ),
            Self::RepeatableOrder => (
                "moves come in a repeatable order",
                "`moves`, for a hash set, randomness or shared state",
            ),
            Self::GamesEnd => (
                "games end",
                "the rules that end the game, and whether it needs one for a draw; \
                 or if play may go on for ever, use `Checker::endless`",
            ),
            Self::Text => (
                "text reads back",
                "`move_text` beside `parse_move`, and `position_text` beside `parse_position`",
            ),
            Self::Key => (
                "equal keys have equal futures",
                "what `key` leaves out: the turn, a counter, history, or bits that overlap; \
                 a draw by repetition needs no rule, since solvers take endless play for a draw",
            ),
            Self::SymmetricKey => (
                "equal symmetric keys have equal scores",
                "whether `symmetric_key` keeps the turn, and uses only true symmetries",
            ),
            Self::StableId => (
                "equal stable ids have equal scores",
                "what `position_id` leaves out",
            ),
            Self::Bounds => (
                "bounds hold",
                "`bounds` and `settle`: they are for the player to move, \
                 and count the plies of both players",
            ),
            Self::Candidates => (
                "candidates keep a best move",
                "what `candidates` leaves out; a quicker win or a slower loss is a better move",
            ),
            Self::Preview => (
                "previews are true",
                "`with_preview`: its bounds are the mover's and count the move; \
                 its key is the `symmetric_key` after it",
            ),
            Self::Playouts => (
                "batched playouts match plain ones",
                "`playouts`: each legal move must be equally likely, \
                 and each game played to its end",
            ),
            Self::MoveIndex => (
                "move indices are small and distinct",
                "`move_index`, for rare moves such as passes and promotions",
            ),
            Self::NoisyMoves => (
                "noisy moves are distinct legal moves",
                "`noisy_moves`: it must apply every rule that `moves` does",
            ),
            Self::Threatened => (
                "a threat depends on the position alone",
                "`is_threatened`, for randomness or shared state",
            ),
            Self::NullMove => (
                "a null move hands the turn over, and can be taken back",
                "what `null_move` does to the turn, the key and cached state, \
                 and whether `unplay` can tell it from a move",
            ),
            Self::RandomMove => (
                "random moves are legal and uniform",
                "`random_move`: drawing a piece and then its move is not uniform, \
                 nor is taking the next free cell",
            ),
            Self::Margin => (
                "the margin agrees with the winner",
                "`margin`: it is the first player's, and includes what is counted at the end",
            ),
            Self::MarginBounds => (
                "bounds on the margin hold",
                "`margin_bounds` and `settle_margin`: they are for the first player, \
                 and for the end of the game",
            ),
            Self::MarginCandidates => (
                "candidates keep a move with the best margin",
                "what `margin_candidates` lists, and what it leaves out",
            ),
            Self::MarginEstimate => (
                "estimates are finite",
                "`margin_estimate`, for a division by zero",
            ),
            Self::Cells => (
                "cells keep to the size and the states",
                "`size`, `states` and `cell`; `write_cells` goes row by row, and writes every cell",
            ),
            Self::MirrorImages => (
                "mirror images play alike",
                "`mirror_images`, for a field that it leaves as it was, or a rule that is lopsided",
            ),
            Self::GainKey => (
                "equal gain keys have equal gains",
                "what `gain_key` leaves out, or `key` if there is none; gains are the mover's",
            ),
            Self::Players => (
                "each turn is that of a player who exists",
                "`players`, `team` and `turn`: players are counted from 0",
            ),
            Self::Progress => (
                "something can happen in a game that goes on",
                "`turn`, `moves` and `weight`: a forced pass is a move, \
                 and a game without one is `Turn::Over`",
            ),
            Self::Payoffs => (
                "payoffs are finite numbers",
                "`payoff`, `reward`, `endless_payoff` and `heuristic`, for a division by zero",
            ),
            Self::RandomOutcome => (
                "random outcomes come by their weights",
                "`random_move` beside `weight`: the sums of two dice are not equally likely",
            ),
            Self::Clicks => (
                "clicks are cells of the diagram",
                "`clicks`, which counts from the top left, and whether `diagram` draws its cells \
                 with a `Layout`, `Diagram::of_grid` or `Diagram::cell`",
            ),
            Self::CompleteView => (
                "views decide the legal moves",
                "what `view` leaves out: the player's own hand, or something that all can see",
            ),
            Self::Secrecy => (
                "views keep secrets",
                "whether `view` uses its `player` and not the mover, and whether it or `shows_move` \
                 gives away another hand, the deck or a move that is not yet revealed",
            ),
            Self::Resample => (
                "a resampled position agrees with the view",
                "`resample`: it may change only what the player cannot know",
            ),
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().0)
    }
}

/// A broken law, with the shortest move sequence found that reproduces it. It prints as advice.
///
/// ```
/// use game_check::game_core::{Game, Player};
/// use game_check::{Checker, Law};
///
/// /// Take one stone, until none is left.
/// #[derive(Clone)]
/// struct Pile(u32);
///
/// impl Game for Pile {
///     type Move = ();
///     type Undo = ();
///     fn turn(&self) -> Player { Player::First }
///     fn moves(&self) -> impl Iterator<Item = ()> { std::iter::once(()) }
///     fn play(&mut self, (): ()) { self.0 -= 1 }
///     fn unplay(&mut self, (): ()) {} // The bug: the stone is not put back.
///     fn winner(&self) -> Option<Player> { (self.0 == 0).then_some(Player::First) }
/// }
///
/// let failure = Checker::new(&Pile(3)).run().unwrap_err();
/// assert_eq!(failure.law, Law::Unplay);
/// ```
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure<M> {
    /// The law.
    pub law: Law,
    /// The moves from the start to the position that breaks it.
    pub moves: Vec<M>,
    /// For a law about two positions, the moves to the other one.
    pub other_moves: Option<Vec<M>>,
    /// What was seen there.
    pub detail: String,
}

impl<M: fmt::Debug> fmt::Display for Failure<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_OF_ENDLESS: usize = 20;
        writeln!(f, "broken law: {}", self.law)?;
        if self.law == Law::GamesEnd && self.moves.len() >= SHOWN_OF_ENDLESS {
            let first = &self.moves[..SHOWN_OF_ENDLESS];
            writeln!(f, "  after:   {first:?} and so on")?;
        } else {
            writeln!(f, "  after:   {:?}", self.moves)?;
        }
        if let Some(other) = &self.other_moves {
            writeln!(f, "  and:     {other:?}")?;
        }
        write!(
            f,
            "  seen:    {}\n  look at: {}",
            self.detail,
            self.law.words().1
        )
    }
}

/// The same as `Display`, so that `unwrap` and `?` in a test show the advice.
impl<M: fmt::Debug> fmt::Debug for Failure<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl<M: fmt::Debug> std::error::Error for Failure<M> {}

/// A broken law, before the moves that lead to it are attached.
pub struct Violation(pub Law, pub String);

pub type CheckResult = Result<(), Violation>;

/// A broken law, with the moves that lead to it.
pub fn failure<M: Clone>(Violation(law, detail): Violation, moves: &[M]) -> Failure<M> {
    Failure {
        law,
        moves: moves.to_vec(),
        other_moves: None,
        detail,
    }
}

/// Fails with `law` if a difference was `found`, which is told after `context`.
pub fn forbid(law: Law, context: impl fmt::Display, found: Option<String>) -> CheckResult {
    found.map_or(Ok(()), |it| Err(Violation(law, format!("{context} {it}"))))
}

/// Turns a panic in the game into a broken law.
pub fn catch_panic<T>(check: impl FnOnce() -> Result<T, Violation>) -> Result<T, Violation> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied())
            .unwrap_or("no message");
        let detail = format!("a panic here or a few moves on: {message}");
        Err(Violation(Law::NoPanic, detail))
    })
}

/// Fails with `law` and a formatted detail unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $law:ident, $($detail:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err($crate::failure::Violation($crate::Law::$law, format!($($detail)+)));
        }
    };
}

pub(crate) use ensure;
