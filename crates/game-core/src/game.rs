use alloc::format;
use core::fmt::Debug;

use crate::{Bounds, Candidate, Guess, Key, Outcome, PlayError, Player, Tally};

/// A position of a two-player game without chance or hidden information.
///
/// The five required methods are the rules, and get you every solver. Turns
/// need not alternate. A game is over when it has a winner or no move; no move
/// and no winner is a draw. A forced pass is a move.
///
/// The methods from [`key`](Self::key) on are *hints*. They make solvers faster
/// or stronger, and any subset will do. A wrong hint silently makes a wrong
/// proof, so test yours with the `game-check` crate.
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
    /// Whatever takes a move back: the move, a delta, or the whole old position.
    type Undo;

    /// The player to move.
    fn turn(&self) -> Player;

    /// The legal moves: each once, and always in the same order for the same position.
    ///
    /// What this lists once there is a winner does not matter.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Plays a legal move. With any other it may panic or corrupt the position:
    /// use [`try_play`](Self::try_play) on moves from outside.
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

    /// Whether `mv` may be played now. No move may once the game is over.
    fn is_legal(&self, mv: &Self::Move) -> bool {
        self.winner().is_none() && self.moves().any(|legal| legal == *mv)
    }

    /// Says why `mv`, which is not among the moves of this unfinished game, is illegal.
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

    /// Hint: what is proven without search about the score of the player to move.
    ///
    /// Only asked of unfinished games.
    #[inline]
    fn bounds(&self) -> Bounds {
        Bounds::UNKNOWN
    }

    /// Hint: the moves worth searching, with priorities.
    ///
    /// It may leave moves out as long as it keeps a best one, distance
    /// included. Only asked of unfinished games.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = Candidate<Self::Move>> {
        self.moves().map(Candidate::new)
    }

    /// Hint: a guess at how well the player to move stands. Only asked of unfinished games.
    #[inline]
    fn heuristic(&self) -> Option<Guess> {
        None
    }

    /// Hint: plays `games` games of uniformly random moves from here, faster than one by one.
    ///
    /// The same seed gives the same tally. Only asked of unfinished games.
    #[inline]
    fn playouts(&self, games: u32, seed: u64) -> Option<Tally> {
        let _ = (games, seed);
        None
    }
}
