//! One call for each common question. Values are absolute: 1 favours the first player, -1 the second.

use game_core::{Game, Outcome, PlayError, Player};

use crate::monte_carlo::sample_move;
use crate::playout::{Roller, rng_for};
use crate::{Exact, Limits, MonteCarlo, Random, Request, Strategy};

/// The best move, and the value under perfect play: 1 if the first player wins, -1 if the second does, 0 for a draw.
///
/// Among equal moves it takes the quickest win or the slowest loss. A finished
/// game has no move, and its result as the value. In a game that can go on for
/// ever, the value is also 0 if no forced win is found: see [`Exact`], which
/// takes limits too. This function runs for as long as the proof takes.
///
/// ```
/// let board: tictactoe::TicTacToe = "xx./oo./...:o".parse()?;
/// assert_eq!(solvers::minimax(&board), (Some((2, 1)), -1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimax<G: Game>(game: &G) -> (Option<G::Move>, i8) {
    let report = Exact::new().search(game, &Limits::new());
    (
        report.best_move,
        report.value.outcome().map_or(0, Outcome::value),
    )
}

/// The move that [`minimax`] finds.
pub fn best_move<G: Game>(game: &G) -> Option<G::Move> {
    minimax(game).0
}

/// A legal move, each equally likely; `None` if the game is over.
pub fn random_move<G: Game>(game: &G, seed: u64) -> Option<G::Move> {
    Random::new()
        .seed(seed)
        .search(game, &Limits::new())
        .best_move
}

/// Plays uniformly random moves to the end of the game.
///
/// A game that lasts [`PLAYOUT_PLY_LIMIT`](crate::PLAYOUT_PLY_LIMIT) plies counts as a draw.
///
/// ```
/// let outcome = solvers::random_playout(&tictactoe::TicTacToe::new(), 7);
/// assert!([1, 0, -1].contains(&outcome.value()));
/// ```
pub fn random_playout<G: Game>(game: &G, seed: u64) -> Outcome {
    game.outcome().unwrap_or_else(|| {
        let tally =
            Roller::new(None).play_many(&mut game.clone(), 1, &mut rng_for(seed, 0), || false);
        let winner = [Player::First, Player::Second]
            .into_iter()
            .find(|&player| tally.wins(player) > 0);
        winner.map_or(Outcome::Draw, Outcome::Win)
    })
}

/// The mean result, from -1 to 1, of `iterations` playouts after `mv`; 0 for none.
///
/// A move that ends the game scores its result at once.
///
/// # Errors
/// If `mv` is illegal.
///
/// ```
/// let score = solvers::monte_carlo_score_move(&connect4::Connect4::new(), 3, 10_000, 7)?;
/// assert!(0.2 < score && score < 0.35);
/// # Ok::<(), solvers::game_core::PlayError>(())
/// ```
pub fn monte_carlo_score_move<G: Game>(
    game: &G,
    mv: G::Move,
    iterations: u32,
    seed: u64,
) -> Result<f64, PlayError> {
    let place = game.moves().take_while(|legal| *legal != mv).count();
    let mut child = game.clone();
    child.try_play(mv)?;
    Ok(child.outcome().map_or_else(
        || sample_move(game, place, iterations, seed).mean(),
        |outcome| outcome.value().into(),
    ))
}

/// The best move for the player to move by at most `iterations` playouts for each move, and its score.
///
/// The score is absolute, like [`monte_carlo_score_move`]'s. A finished game has no move, and its result as the score.
pub fn monte_carlo_eval<G: Game>(game: &G, iterations: u32, seed: u64) -> (Option<G::Move>, f64) {
    if let Some(outcome) = game.outcome() {
        return (None, outcome.value().into());
    }
    let (arm, _) = MonteCarlo::new()
        .iterations(iterations)
        .seed(seed)
        .choose(game, Request::new(&Limits::new()));
    let score = arm.mean(game.turn());
    (Some(arm.mv), score)
}

/// A good move by [`MonteCarlo`]'s default budget: 200,000 playouts in all, or as many as a second allows.
///
/// It never overlooks a win in one, nor allows one that it could prevent.
///
/// ```
/// assert_eq!(solvers::best_move_monte_carlo(&connect4::Connect4::new()), Some(3));
/// ```
pub fn best_move_monte_carlo<G: Game>(game: &G) -> Option<G::Move> {
    MonteCarlo::new().search(game, &Limits::new()).best_move
}
