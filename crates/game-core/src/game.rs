use alloc::format;
use core::fmt::Debug;

use crate::{Bounds, Candidate, Guess, Key, Outcome, PlayError, Player, Score, Tally};

/// A position of a two-player game without chance or hidden information.
///
/// The five required methods are the rules, and are enough for every solver. Turns need not
/// alternate. A game is over when it has a winner or no move; no move and no winner is a draw. A
/// forced pass is a move.
///
/// The methods from [`key`](Self::key) on are *hints*. They make solvers faster or stronger, and
/// each is optional. A wrong hint silently makes a wrong proof, so test yours with the `game-check`
/// crate.
///
/// The [crate's front page](crate) implements a game. Code that uses one looks like this:
///
/// ```
/// use game_core::{Game, Outcome};
///
/// /// Always plays the first legal move.
/// fn play_out<G: Game>(mut game: G) -> Outcome {
///     loop {
///         if let Some(outcome) = game.outcome() {
///             return outcome;
///         }
///         let mv = game.moves().next().unwrap();
///         game.play(mv);
///     }
/// }
/// ```
pub trait Game: Clone {
    /// What a player does in one turn.
    type Move: Clone + Eq + Debug;
    /// What `unplay` needs to take a move back: the move, a delta, or the whole old position.
    type Undo;

    /// The player to move.
    fn turn(&self) -> Player;

    /// The legal moves: each once, and always in the same order for the same position.
    ///
    /// The result is ignored once there is a winner.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a legal move. With an illegal one it may panic or corrupt the position: use
    /// [`try_play`](Self::try_play) on untrusted input.
    fn play(&mut self, mv: Self::Move) -> Self::Undo;

    /// Takes back the latest move, given what [`play`](Self::play) returned for it.
    fn unplay(&mut self, undo: Self::Undo);

    /// Who has won, if anybody has.
    fn winner(&self) -> Option<Player>;

    /// How the game ended, or `None` while it goes on.
    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        match self.winner() {
            Some(player) => Some(Outcome::Win(player)),
            None => self.moves().next().is_none().then_some(Outcome::Draw),
        }
    }

    /// Whether `mv` may be played now. Always false once the game is over.
    fn is_legal(&self, mv: &Self::Move) -> bool {
        self.winner().is_none() && self.moves().any(|legal| legal == *mv)
    }

    /// Explains why `mv` is illegal. Only called on unfinished games, with a move that is not
    /// listed.
    ///
    /// Override it to give players a better reason than "not a legal move".
    fn why_illegal(&self, mv: &Self::Move) -> PlayError {
        PlayError::Illegal(format!("{mv:?}"))
    }

    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// If it is not, the error says why and the position is unchanged.
    fn try_play(&mut self, mv: Self::Move) -> Result<Self::Undo, PlayError> {
        if self.is_legal(&mv) {
            Ok(self.play(mv))
        } else if self.outcome().is_some() {
            Err(PlayError::GameOver)
        } else {
            Err(self.why_illegal(&mv))
        }
    }

    /// Hint: identifies the position, so that solvers search it only once.
    ///
    /// Positions with equal exact keys have the same player to move, the same
    /// moves in the same order, and the same futures.
    #[inline]
    fn key(&self) -> Option<Key> {
        None
    }

    /// Hint: like [`key`](Self::key), but positions may share it whenever they have the
    /// same player to move and the same score, as mirror images do.
    #[inline]
    fn symmetric_key(&self) -> Option<Key> {
        self.key()
    }

    /// Hint: bounds on the score of the player to move, proven without search.
    ///
    /// Only called on unfinished games.
    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    /// Hint: like [`bounds`](Self::bounds), but for proofs too costly to try at every node.
    ///
    /// The exact solver calls it just before a null-window search of `score >= goal`, and skips
    /// that search if `lower >= goal` or `upper < goal`. Use it for a fast endgame solver, and use
    /// `goal` to skip proofs that could give no cutoff. The bounds must hold for any `goal`. Only
    /// called on unfinished games.
    #[inline]
    fn settle(&self, goal: Score) -> Bounds {
        let _ = goal;
        Bounds::UNKNOWN
    }

    /// Hint: the moves worth searching, with priorities.
    ///
    /// It may leave moves out as long as it keeps an optimal one: the fastest win, or the slowest
    /// loss. Only called on unfinished games.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<Self::Move>> {
        self.moves().map(Candidate::new)
    }

    /// Hint: a static evaluation for the player to move.
    ///
    /// Only called on games without a winner. As a rule they have a move too. But until it meets a
    /// game's first draw, a selective alpha-beta search saves listing the moves of its leaves, and
    /// so may ask about a drawn position. Any answer will do there.
    #[inline]
    fn heuristic(&self) -> Option<Guess> {
        None
    }

    /// Hint: plays `games` games of uniformly random moves from here, faster than one by one.
    ///
    /// The same seed gives the same tally. Only called on unfinished games.
    #[inline]
    fn playouts(&self, games: u32, seed: u64) -> Option<Tally> {
        let _ = (games, seed);
        None
    }

    /// Hint: a small number that names the same move in every position, for history tables, RAVE
    /// and policy vectors. Examples are the cell that a move fills, and `64 * from + to`.
    ///
    /// The legal moves of one position have different indices. The two players may share them,
    /// since solvers keep their statistics apart. Indices are below 65,536: small ones are faster,
    /// and solvers ignore larger ones. Either every move of a game has an index, or none has.
    ///
    /// Only called with a legal move of an unfinished game, before the move is played.
    #[inline]
    fn move_index(&self, mv: &Self::Move) -> Option<usize> {
        let _ = mv;
        None
    }

    /// Hint: the moves, such as captures, that must be played out before the
    /// [`heuristic`](Self::heuristic) is reliable. Quiescence search tries only these.
    ///
    /// They are legal moves: each once, and always in the same order for the same position.
    /// Priorities are used, and previews are ignored. Every sequence of noisy moves should be
    /// short. Only called on unfinished games.
    #[inline]
    fn noisy_moves(&self) -> impl Iterator<Item = Candidate<Self::Move>> {
        core::iter::empty()
    }

    /// Hint: whether the mover must answer a threat, as when in check or forced to capture.
    ///
    /// A search then neither stands pat on the heuristic nor tries a null move, and may extend the
    /// depth, so it should rarely be true. The same position always gives the same answer, and no
    /// proof depends on it. Only called on unfinished games.
    #[inline]
    fn is_threatened(&self) -> bool {
        false
    }

    /// Hint: passes the turn, for null-move pruning.
    ///
    /// It changes [`turn`](Self::turn) and the [`key`](Self::key), and [`unplay`](Self::unplay)
    /// takes it back. The position after it need not be reachable by the rules, and may be over,
    /// but every method must keep its contract there.
    ///
    /// Return `None`, and change nothing, wherever zugzwang is likely. No proof depends on a null
    /// move. Only called on unfinished games in which the mover is not
    /// [threatened](Self::is_threatened).
    #[inline]
    fn null_move(&mut self) -> Option<Self::Undo> {
        None
    }

    /// Hint: a uniformly random legal move, drawn without listing them all, for quick playouts.
    ///
    /// `bits` are 64 uniformly random bits, and its only source of randomness, so that seeded
    /// searches are reproducible. `None` makes the solver list the moves instead, and is always
    /// allowed: return it when there is no move, or when rejection sampling gives up. Otherwise
    /// each legal move must be equally likely, apart from modulo bias.
    ///
    /// Only called on games without a winner, including drawn ones.
    #[inline]
    fn random_move(&self, bits: u64) -> Option<Self::Move> {
        let _ = bits;
        None
    }
}
