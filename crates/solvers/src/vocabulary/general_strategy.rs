//! The one interface to every solver of general games.

use game_core::Bounds;
use game_core::general::{GeneralGame, MAX_PLAYERS};
use thiserror::Error;

use super::limits::Limits;
use super::payoffs::Payoffs;
use super::report::Report;
use super::strategy::Request;

/// What a search of a general game gives.
pub type Searched<M> = Result<Report<M, Payoffs>, SearchError>;

/// A way to choose moves in a [`GeneralGame`], as [`Strategy`](crate::Strategy) is in a `Game`.
///
/// On chance's turn it gives the payoffs and no move.
///
/// ```
/// use sample_games::Pig;
/// use solvers::Limits;
/// use solvers::general::{Expectimax, GeneralStrategy, Mcts};
///
/// let players: [Box<dyn GeneralStrategy<Pig>>; 2] =
///     [Box::new(Expectimax::new()), Box::new(Mcts::new())];
/// for mut player in players {
///     let report = player.search(&Pig::default(), &Limits::new().nodes(1_000))?;
///     assert!(report.best_move.is_some());
/// }
/// # Ok::<(), solvers::general::SearchError>(())
/// ```
#[expect(clippy::missing_errors_doc, reason = "`run` lists them for all")]
pub trait GeneralStrategy<G: GeneralGame> {
    /// Searches `game` as `request` asks. The other methods are short forms of this one.
    ///
    /// # Errors
    /// If the search meets a broken rule, or has no limit and cannot finish.
    fn run(&mut self, game: &G, request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move>;

    /// Finds the best move within `limits`.
    fn search(&mut self, game: &G, limits: &Limits) -> Searched<G::Move> {
        self.run(game, Request::general(limits))
    }

    /// Finds the best move, and the payoffs after every move or outcome, within `limits`.
    fn analyze(&mut self, game: &G, limits: &Limits) -> Searched<G::Move> {
        self.run(game, Request::general(limits).all_moves())
    }

    /// Finds the mover's `count` best moves in order, as [`Report::lines`].
    fn best_moves(&mut self, game: &G, count: usize, limits: &Limits) -> Searched<G::Move> {
        self.run(game, Request::general(limits).best_moves(count))
    }
}

impl<G: GeneralGame, S: GeneralStrategy<G> + ?Sized> GeneralStrategy<G> for Box<S> {
    fn run(&mut self, game: &G, request: Request<'_, G::Move, Payoffs>) -> Searched<G::Move> {
        (**self).run(game, request)
    }
}

impl<M: Clone> Report<M, Payoffs> {
    /// A report of a move and the payoffs, with no work recorded. Your own strategies start from
    /// it.
    pub fn general(best_move: Option<M>, payoffs: Payoffs) -> Self {
        Self::without_work(best_move, payoffs, Bounds::UNKNOWN)
    }
}

/// Why a general game cannot be searched. Players are counted from 0, as in the game's code.
#[derive(Clone, Debug, PartialEq, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The number of players is out of range.
    #[error("the game has {0} players, but `players` must be from 1 to {MAX_PLAYERS}")]
    Players(usize),
    /// The number of players is not what it was.
    #[error("`players` has changed in the course of a game")]
    PlayersChanged,
    /// The turn is that of a player who does not exist.
    #[error(
        "`turn` names player {player}, who does not exist: the game has {players}, counted from 0"
    )]
    NoSuchPlayer {
        /// What the game said.
        player: usize,
        /// How many it has.
        players: usize,
    },
    /// A game that goes on has no move, or no outcome.
    #[error("`moves` lists no move, though `turn` says that the game is not over")]
    NoMove,
    /// The strategy cannot go on, for this reason, as when an outside program has crashed. In a
    /// game in progress that is no error: its player loses.
    #[error("{0}")]
    Forfeit(String),
    /// No outcome of chance can happen.
    #[error("the weights of chance's outcomes are all zero")]
    ZeroWeights,
    /// A payoff, a reward or an evaluation is infinite or NaN.
    #[error("`{method}` gives player {player} {payoff}, which is not a finite number")]
    Payoff {
        /// `payoff`, `reward`, `endless_payoff` or `heuristic`, which stands for any evaluator.
        method: &'static str,
        /// Whose it is.
        player: usize,
        /// What the game said.
        payoff: f64,
    },
    /// A line of play may be endless, and has no keys by which to notice a repetition.
    #[error(
        "play goes on for over {plies} plies without an exact key; if positions repeat, give \
         `key`, or else give the search a limit"
    )]
    NoKey {
        /// How far the line was followed.
        plies: u32,
    },
    /// Play can go round a cycle for ever, and each lap changes a player's points.
    #[error(
        "play can repeat for ever with a reward on each lap, so a result has no bound; end the \
         game after so many turns, or give the search a limit"
    )]
    EndlessRewards,
    /// A game with hidden information was given a move that cannot be played.
    #[error("the move at index {0} of those played is illegal, or follows the end of the game")]
    IllegalMove(usize),
    /// A player has different legal moves in positions that they cannot tell apart.
    #[error(
        "player {0} has different legal moves after the same views; let `view` show all that \
         decides their moves"
    )]
    IncompleteView(usize),
    /// An equilibrium was asked of a game for so many players, in so many teams.
    #[error("an equilibrium needs two players in two teams, but the game has {0} in {1}")]
    NotTwoPlayers(usize, usize),
    /// An equilibrium was asked of a game whose results have these two sums.
    #[error(
        "an equilibrium needs results with a constant sum, but they add up to {0} in one game and \
         to {1} in another"
    )]
    NotConstantSum(f64, f64),
    /// An equilibrium was asked of a game with a line of over this many plies.
    #[error("an equilibrium needs every game to end, but play goes on for over {0} plies")]
    Endless(u32),
    /// No search could reach this exploitability, and it has no other limit.
    #[error("the exploitability to reach must be above 0, but it is {0}")]
    Exploitability(f64),
    /// A policy was asked for a move after views that its game does not have.
    #[error("the policy is for another game, or for another start")]
    OtherGame,
    /// A limit was reached before an equilibrium's game had been listed.
    #[error("a limit ended the search before it had listed every position of the game")]
    Stopped,
    /// What an earlier search stored under a position's key cannot be true of it. The solver has
    /// forgotten all that it stored.
    #[error(
        "a stored result is impossible for this position, so two different positions share a key; \
         let `key` cover any variant of the rules, or use a new solver for each variant"
    )]
    KeyClash,
    /// The positions need more memory than the cap or the system allows.
    #[error(
        "the game has more positions than fit in the memory cap of {:.1} MiB, or than the system has \
         room for; the search stopped at {positions}",
        *bytes as f64 / f64::from(1 << 20)
    )]
    TooLarge {
        /// How many were found by then.
        positions: usize,
        /// The cap.
        bytes: usize,
    },
}
